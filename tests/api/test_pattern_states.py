"""A Pattern with more than two states, against a plain dictionary."""

import pickle
import random

import numpy as np
import pytest

import hashlife
from hashlife import ArgumentError, HashlifeError, HashlifeWarning, Pattern, RuleError
from tests.support import DATA

RULE = "345/2/7"


def scatter(seed, highest=6):
    generator = random.Random(seed)
    return {
        (generator.randrange(-40, 40), generator.randrange(-5, 5)): generator.randint(1, highest)
        for _ in range(300)
    }


def pattern_of(cells, rule=RULE):
    return Pattern.from_cells([(x, y, state) for (x, y), state in cells.items()], rule)


def cells_of(pattern):
    return {(x, y): state for x, y, state in pattern.cells_with_states()}


CELLS = scatter(1)


def test_measures_are_of_the_cells_above_state_0():
    pattern = Pattern.from_cells([(0, 0, 3), (5, 1), (9, 9, 0), np.array([2, 1, 6])], RULE)
    assert (pattern.states, pattern.population, pattern.bounding_box) == (7, 3, (0, 0, 6, 2))
    assert list(pattern) == [(0, 0), (2, 1), (5, 1)]
    assert [pattern.state_at(x, 1) for x in range(6)] == [0, 0, 6, 0, 0, 1]


def test_two_states():
    glider = hashlife.load("glider")
    assert (glider.states, glider.state_at(1, 0), glider.state_at(0, 0)) == (2, 1, 0)
    assert glider.layer(1) == glider == Pattern.from_cells(glider.cells_with_states())
    assert glider.to_numpy().dtype == bool


@pytest.mark.parametrize(
    ("change", "move"),
    [
        (lambda p: p.translate(2**80, -3), lambda x, y: (x + 2**80, y - 3)),
        (lambda p: p.rotate(90), lambda x, y: (-y, x)),
        (lambda p: p.rotate(180), lambda x, y: (-x, -y)),
        (lambda p: p.flip("x"), lambda x, y: (-x, y)),
        (lambda p: p.flip("y"), lambda x, y: (x, -y)),
        (lambda p: p.transpose(), lambda x, y: (y, x)),
        (lambda p: p.translate(7, 7).on_board(80, 10), lambda x, y: (x, y)),
        (lambda p: p.with_notes(name="N").with_rule("23/3/9"), lambda x, y: (x, y)),
    ],
)
def test_geometry_keeps_states(change, move):
    changed = change(pattern_of(CELLS))
    assert cells_of(changed) == {move(*cell): state for cell, state in CELLS.items()}
    assert pickle.loads(pickle.dumps(changed)) == changed


def test_cropping():
    inside = {(x, y): state for (x, y), state in CELLS.items() if -3 <= x < 33 and 0 <= y < 2}
    pattern = pattern_of(CELLS)
    assert cells_of(pattern.crop(-3, 0, 36, 2)) == inside
    assert pattern.crop(hashlife.Box(-3, 0, 36, 2)) == pattern_of(inside)
    with pytest.raises(ArgumentError, match="four numbers"):
        pattern.crop((1, 2, 3))


@pytest.mark.parametrize(("highest", "other_highest"), [(6, 6), (1, 6), (6, 1), (2, 5)])
def test_set_operations_go_by_position(highest, other_highest):
    one, other = scatter(2, highest), scatter(3, other_highest)
    p, q = pattern_of(one), pattern_of(other)
    assert cells_of(p | q) == one | other
    assert cells_of(p & q) == {cell: one[cell] for cell in one.keys() & other.keys()}
    assert cells_of(p - q) == {cell: one[cell] for cell in one.keys() - other.keys()}
    assert cells_of(p ^ q) == {cell: (one | other)[cell] for cell in one.keys() ^ other.keys()}
    assert q <= p | q
    assert p >= p & q
    assert not p <= p | q


def test_equality_and_hashing_see_states():
    pattern = pattern_of(CELLS)
    rebuilt = pattern.translate(13, 5).rotate(90).rotate(270).translate(-13, -5)
    assert (rebuilt, hash(rebuilt)) == (pattern, hash(pattern))
    assert len({pattern, *(pattern.with_state(state) for state in range(1, 7))}) == 7


def test_the_layers_make_the_whole():
    pattern = pattern_of(CELLS)
    whole = pattern.crop(0, 0, 0, 0)
    for state in range(1, 7):
        assert cells_of(pattern.layer(state)) == {c: s for c, s in CELLS.items() if s == state}
        whole |= pattern.layer(state)
    assert whole == pattern


def test_numpy():
    array = np.array([[0, 1, 2], [6, 0, 3]])
    pattern = Pattern.from_numpy(array, RULE)
    assert cells_of(pattern) == {(1, 0): 1, (2, 0): 2, (0, 1): 6, (2, 1): 3}
    assert pattern.to_numpy().tolist() == array.tolist()
    assert pattern.to_numpy().dtype == pattern.layer(1).to_numpy().dtype == np.uint8
    assert Pattern.from_numpy(array).population == 4
    with pytest.raises(RuleError, match="state 7"):
        Pattern.from_numpy([[7]], RULE)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda p: p.layer(0),
        lambda p: p.layer(7),
        lambda p: p.layer("1"),
        lambda p: p.with_state(7),
        lambda p: p.state_at(1.5, 0),
        lambda p: Pattern.from_cells([(0, 0, 7)], p.rule),
        lambda p: Pattern.from_cells([(0, 0, -1)], p.rule),
        lambda p: Pattern.from_cells([(0, 0, 2)]),
        lambda p: Pattern.from_cells([(0, 0, 1, 1)], p.rule),
        lambda p: Pattern.from_cells([5], p.rule),
    ],
)
def test_a_state_must_be_one_of_the_rules(mistake):
    with pytest.raises(ArgumentError):
        mistake(pattern_of(CELLS))


def test_a_new_rule_must_have_the_states():
    pattern = pattern_of(CELLS)
    for rule in ("Life", "345/2/6"):
        with pytest.raises(RuleError, match="cells in state 6, but the highest state"):
            pattern.with_rule(rule)
    assert set(pattern.layer(2).with_state(1).with_rule("Life")) == set(pattern.layer(2))


def test_markings_go_only_to_rules_that_have_them():
    marked = pattern_of(CELLS, "LifeHistory")
    assert cells_of(marked.with_rule("B36/S23Super")) == CELLS
    for rule in ("Life", RULE):
        with pytest.warns(HashlifeWarning, match="markings of LifeHistory are dropped"):
            assert cells_of(marked.with_rule(rule)) == {c: 1 for c, s in CELLS.items() if s % 2}


def test_a_board_that_is_too_small_is_refused():
    with pytest.raises(ArgumentError, match="do not fit the board"):
        pattern_of(CELLS).with_rule(RULE + ":T4,4")


def test_stored_pickles_of_version_2_open():
    generations, table = pickle.loads((DATA / "patterns-v2.pickle").read_bytes())
    assert cells_of(generations) == {(2**70, -1): 1, (2**70 + 1, -1): 2, (2**70, 0): 29}
    assert (generations.states, generations.generation, generations.name) == (30, 5, "Three cells")
    assert (table.rule, cells_of(table[1])) == ("Swap-of-version-2", {(0, 0): 2, (1, 0): 1})


def test_a_pickle_with_a_state_beyond_its_rule_is_damaged():
    restore, fields = pattern_of(CELLS).__reduce__()
    rule = pattern_of({}).rule
    with pytest.raises(HashlifeError, match="damaged"):
        restore(*("/2/3" if field == rule else field for field in fields))
