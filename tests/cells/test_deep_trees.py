"""Small files that stand for vast patterns, which may lie off the grid of their trees."""

import itertools
import random

import pytest

import hashlife
from hashlife import Pattern
from hashlife.cells import plane
from tests.support import reference


@pytest.fixture(scope="module")
def varied():
    """A tree with 300 random squares at each level. On any other grid, it would have billions."""
    rng = random.Random(1)
    kinds = 300
    lines = ["[M2]"]
    for _ in range(kinds):
        lines.append("".join("".join(rng.choices(".*", k=7)) + "*$" for _ in range(8)))
    for level in range(4, 41):
        for _ in range(kinds if level < 40 else 1):
            children = [(level - 4) * kinds + rng.randint(1, kinds) for _ in range(4)]
            lines.append(" ".join(map(str, [level, *children])))
    whole = hashlife.loads("\n".join(lines))
    return whole.crop(-(2**39) + 12345, -(2**39) + 777, 2**40, 2**40)


def test_a_varied_tree_is_compared_and_hashed_where_it_lies(varied):
    copy = hashlife.loads(varied.dumps("macrocell"))
    assert varied == copy
    assert hash(varied) == hash(copy)
    assert varied != varied ^ Pattern.from_cells([(5, 5)])
    assert varied != varied.translate(1, 0)


def test_unequal_trees_on_different_grids_are_told_apart(varied):
    corners = Pattern.from_cells([(-(2**41), -(2**41)), (2**41, 2**41)])
    one = varied | corners
    other = (varied | corners.translate(-1, -1)).translate(1, 1)
    assert (one.bounding_box, one.population) == (other.bounding_box, other.population)
    assert one != other


def test_what_would_be_inherently_huge_is_refused(varied):
    with pytest.raises(hashlife.LimitError, match="too many different squares"):
        varied.translate(12345, 777).dumps("macrocell")


@pytest.mark.parametrize("seed", range(10))
def test_equal_cells_have_equal_hashes_on_any_grid(seed):
    rng = random.Random(seed)
    cells = set()
    for _ in range(3):
        cells |= reference.soup(40, 40, rng.random(), *rng.sample(range(-(10**6), 10**6), 2))
    dx, dy = rng.randrange(10**30), rng.randrange(99)
    direct = Pattern.from_cells(cells)
    moved = Pattern.from_cells((x - dx, y - dy) for x, y in cells).translate(dx, dy)
    assert (moved, hash(moved)) == (direct, hash(direct))
    assert hash(direct) != hash(Pattern.from_cells(cells - {min(cells)}))


def test_the_first_cells_of_a_very_deep_tree_come_at_once():
    nodes = "".join(f"{level} {level - 3} 0 0 {level - 3}\n" for level in range(4, 25_001))
    diagonal = hashlife.loads("[M2]\n.**$.**$\n" + nodes)
    x, y, _, _ = diagonal.bounding_box
    first = [(cell_x - x, cell_y - y) for cell_x, cell_y in itertools.islice(diagonal, 6)]
    assert first == [(0, 0), (1, 0), (0, 1), (1, 1), (8, 8), (9, 8)]


def test_the_first_cells_of_a_very_long_row_come_at_once():
    row = Pattern.from_cells([(0, 0)])
    for power in range(1, 300):
        row |= row.translate(2**power, 0)
    assert list(itertools.islice(row, 3)) == [(0, 0), (2, 0), (4, 0)]


@pytest.mark.parametrize("seed", range(5))
def test_cells_come_in_reading_order_however_they_are_cut_up(monkeypatch, seed):
    monkeypatch.setattr(plane, "_CELLS_AT_A_TIME", 7)
    rng = random.Random(seed)
    cells = set()
    for _ in range(4):
        corner = rng.choice([0, 50, 2**70]), rng.choice([0, 3, -(2**80)])
        cells |= reference.soup(30, 9, rng.random(), *corner)
    assert list(Pattern.from_cells(cells)) == sorted(cells, key=lambda cell: cell[::-1])
