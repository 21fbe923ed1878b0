import copy
import operator
import pickle
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hashlife
from hashlife import Pattern
from tests.support import DATA, reference

near = st.integers(-70, 70)
coordinates = near | near.map(lambda n: n + 2**57) | st.integers(-(2**90), 2**90)
cell_sets = st.sets(st.tuples(near, near), max_size=200) | st.sets(
    st.tuples(coordinates, coordinates)
)


@given(cell_sets)
def test_cells_come_back_in_reading_order(cells):
    pattern = Pattern.from_cells([*cells, *cells])
    assert list(pattern.cells()) == list(pattern) == sorted(cells, key=lambda cell: cell[::-1])
    assert (pattern.population, pattern.bounding_box) == (len(cells), reference.box(cells))
    assert bool(pattern) == bool(cells)
    for x, y in cells:
        assert (x, y) in pattern
        assert ((x + 1, y) in pattern) == ((x + 1, y) in cells)


@pytest.mark.parametrize("operation", [operator.or_, operator.and_, operator.sub, operator.xor])
@given(cell_sets, cell_sets)
def test_set_operations(operation, first, second):
    second |= set(sorted(first)[::2])
    result = operation(Pattern.from_cells(first), Pattern.from_cells(second))
    assert set(result.cells()) == operation(first, second)


@given(cell_sets, coordinates, coordinates)
def test_transformations(cells, dx, dy):
    pattern = Pattern.from_cells(cells)
    assert set(pattern.translate(dx, dy)) == {(x + dx, y + dy) for x, y in cells}
    assert set(pattern.flip("x")) == {(-x, y) for x, y in cells}
    assert set(pattern.flip("y")) == {(x, -y) for x, y in cells}
    assert set(pattern.rotate(90)) == {(-y, x) for x, y in cells}
    assert set(pattern.rotate(180)) == {(-x, -y) for x, y in cells}
    assert set(pattern.rotate(-90)) == {(y, -x) for x, y in cells}
    assert pattern.rotate(360) == pattern


@given(near, near, st.integers(0, 150), st.integers(0, 150))
def test_crop(x, y, width, height):
    cells = reference.soup(100, 100, 1, -50, -50)
    inside = {(i, j) for i, j in cells if x <= i < x + width and y <= j < y + height}
    assert set(Pattern.from_cells(cells).crop(x, y, width, height)) == inside


def test_equality_is_by_rule_and_cells_alone():
    glider = hashlife.load("glider")
    same = glider[4].translate(-1, -1).with_notes(name="other")
    assert (same, hash(same)) == (glider, hash(glider))
    assert len({glider, glider.translate(1, 0), glider.with_rule("HighLife"), glider[2]}) == 4
    assert Pattern.from_cells([]) == hashlife.load("diehard")[130]
    assert glider != "glider"


def test_cells_are_found_lazily():
    far = hashlife.load("gosper-glider-gun")[30 * 2**100]
    assert list(islice(far.cells(), 3)) == [(24, 0), (22, 1), (24, 1)]
    assert list(islice(hashlife.loads("1000000000000o!"), 2)) == [(0, 0), (1, 0)]


def test_numpy():
    array = np.random.default_rng(1).random((70, 45)) < 0.5
    pattern = Pattern.from_numpy(array)
    assert set(pattern) == {(x, y) for y, x in np.argwhere(array)}
    assert np.array_equal(pattern.translate(-7, 9).to_numpy(), array)
    assert Pattern.from_cells(np.argwhere(array.T)) == pattern
    assert Pattern.from_numpy(Pattern.from_cells([]).to_numpy()).population == 0
    with pytest.raises(hashlife.LimitError, match="crop it"):
        hashlife.load("acorn")[2**40].to_numpy()


def everything_about(pattern):
    return pattern, pattern.generation, pattern.name, pattern.author, pattern.comments


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda p: pickle.loads(pickle.dumps(p))])
@pytest.mark.parametrize("source", ["gosper-glider-gun", "diehard"])
def test_pickles(duplicate, source):
    pattern = hashlife.load(source)[2**100]
    assert everything_about(duplicate(pattern)) == everything_about(pattern)


def test_a_stored_pickle_of_version_1_opens():
    pattern = pickle.loads((DATA / "pattern-v1.pickle").read_bytes())
    far = 2**70
    cells = [
        (far + 1, far),
        (far + 2, far + 1),
        (far, far + 2),
        (far + 1, far + 2),
        (far + 2, far + 2),
    ]
    expected = Pattern.from_cells(cells, "B36/S23"), 4 * far, "Name", "Author", ("One", "Two")
    assert everything_about(pattern) == expected


def test_errors_can_be_pickled():
    with pytest.raises(hashlife.ParseError) as caught:
        hashlife.loads("3o$k!")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_repr_survives_huge_numbers():
    far = hashlife.load("glider")[4 * 10**5000]
    assert "generation 400000000000...000000000000 (5,001 digits), population 5" in repr(far)
    assert repr(far.bounding_box).startswith("Box(x=1" + "0" * 5000)


def test_patterns_are_immutable():
    with pytest.raises(AttributeError):
        hashlife.load("glider").generation = 3


@pytest.mark.parametrize(
    "misuse",
    [
        lambda p: p.advance(-1),
        lambda p: p.advance(1e18),
        lambda p: p.rotate(45),
        lambda p: p.flip("z"),
        lambda p: p.translate(0.5, 0),
        lambda p: p.crop(0, 0, -1, 1),
        lambda p: p.dumps("gif"),
        lambda p: p.save("glider.gif"),
        lambda p: p.on_board(0, 5),
        lambda p: p.with_rule("B9/S"),
        lambda p: p | p.with_rule("Seeds"),
        lambda p: p.from_cells([(1, 2, 3)]),
        lambda p: p.from_numpy([1, 2, 3]),
        lambda p: p.from_numpy([[1, 2], [3]]),
    ],
)
def test_misuse_raises_our_errors(misuse):
    with pytest.raises(hashlife.HashlifeError):
        misuse(hashlife.load("glider"))


@pytest.mark.parametrize("operation", [operator.or_, operator.and_, operator.sub, operator.xor])
def test_set_operations_refuse_patterns_whose_backgrounds_differ(operation):
    even = hashlife.load("glider", rule="B017/S1")
    for first, second in [(even, even[1]), (even[3], even[2])]:
        with pytest.raises(hashlife.RuleError, match="an odd and an even generation"):
            operation(first, second)


@pytest.mark.parametrize(
    ("rule", "generations"),
    [("B017/S1", (1, 3)), ("B017/S1", (0, 2)), ("B3/S23", (0, 1)), ("B0123478/S01234678", (0, 1))],
)
def test_a_union_of_patterns_on_one_background_runs_as_its_parts_do(rule, generations):
    glider = hashlife.load("glider", rule=rule)
    near = glider[generations[0]]
    far = glider[generations[1]].translate(100, 0)
    assert set((near | far)[1]) == set((far | near)[1]) == {*near[1], *far[1]}
