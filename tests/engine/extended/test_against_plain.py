"""Seeded random rules give the plain stepper's cells, in the same states and places."""

import itertools
import random

import pytest

import hashlife
from hashlife.engine import statistics
from hashlife.engine.algorithms import dense
from tests.engine.extended.cases import BASES, MAPS, listed, pattern_of, random_rule
from tests.support import extended_reference as plain
from tests.support import reference
from tests.support.random_rules import BOARDS

# Each number of planes has its own code, and a power of two is the edge of one.
KINDS = ["History", "Super", 3, 4, 5, 16, 17, 40, 128, 129, 256]


def random_case(places, kind, base, board, count, rng):
    """A pattern, and what the plain stepper makes of it, which still has live cells."""
    for _ in range(50):
        rule, states = random_rule(kind, base, rng)
        cells = plain.scatter(places, states, rng.random())
        expected = plain.run(cells, count, rule + board)
        if 1 in expected.values():
            return pattern_of(cells, rule + board), expected
    raise AssertionError("every soup died")


def assert_both_engines_give(start, count, expected):
    for engine in ["tiles", "hashlife"]:
        hashlife.configure(engine=engine)
        hashlife._native.forget_results()
        meter = statistics.Meter()
        assert listed(start.advance(count)) == expected, (start.rule, engine)
        assert meter.read().engines == {engine: count}


@pytest.mark.parametrize("kind", KINDS)
def test_the_plane(kernel, kind, request):
    rng = random.Random(request.node.name)
    places = plain.rectangle(10, 9, rng.randrange(-(10**30), 10**30), rng.randrange(-99, 99))
    count = rng.randrange(7, 14)
    start, expected = random_case(places, kind, rng.choice(BASES), "", count, rng)
    assert_both_engines_give(start, count, expected)


@pytest.mark.parametrize("base", [*BASES, *MAPS, "Wolfram", "B0 with S8"])
@pytest.mark.parametrize("kind", ["History", "Super"])
def test_markings_after_each_family(kind, base):
    rng = random.Random(kind + base)
    start, expected = random_case(plain.rectangle(70, 12), kind, base, "", 3, rng)
    assert_both_engines_give(start, 3, expected)


@pytest.mark.parametrize("base", MAPS)
@pytest.mark.parametrize("board", ["", ":K9*,8", ":S8"])
def test_generations_after_a_map(base, board):
    rng = random.Random(base + board)
    start, expected = random_case(plain.rectangle(8, 8, -4, -4), 5, base, board, 4, rng)
    assert listed(start.advance(4)) == expected, start.rule


@pytest.mark.parametrize("base", MAPS)
def test_dropping_the_markings_leaves_the_live_cells_to_act_the_same(base):
    rng = random.Random(base)
    rule, _ = random_rule("History", base, rng)
    marked = pattern_of(plain.scatter(plain.rectangle(9, 9), range(6), 1), rule)
    unmarked = hashlife.loads(marked.dumps(), markings=False)
    live = {cell for cell, state in listed(marked.advance(5)).items() if state % 2}
    assert set(unmarked.advance(5)) == live


def test_each_super_state_among_each_pair_of_others():
    """In this rule a cell with two live neighbours is born or survives, and with one does not."""
    cells = {}
    for left, right in itertools.combinations_with_replacement(range(26), 2):
        for middle in range(26):
            x, y = 4 * middle, 2 * (26 * left + right)
            cells |= {(x, y): left, (x + 1, y): middle, (x + 2, y): right}
    rule, next_state = plain.read_rule("B2/S2VSuper")
    later = pattern_of(cells, "B2/S2VSuper").advance(1)
    states = listed(later)
    for (x, y), state in cells.items():
        if x % 4 == 1:
            neighbours = {(dx, dy): cells.get((x + dx, y + dy), 0) for dx, dy in rule.neighbours}
            assert states.get((x, y), 0) == next_state(state, neighbours), (state, neighbours)


def test_super_with_only_the_states_of_history():
    cells = plain.scatter(plain.rectangle(14, 14), [0, 0, 1, 1, 2, 3, 4, 5] * 3 + [6], 1)
    assert_both_engines_give(pattern_of(cells, "LifeSuper"), 9, plain.run(cells, 9, "LifeSuper"))


@pytest.mark.parametrize("board", BOARDS)
def test_boards_and_strips(board, monkeypatch):
    rng = random.Random(board)
    shape = reference.read_board(board[1:])
    width, height = shape.width or 8, shape.height or 8
    places = plain.rectangle(width, height, -(width // 2), -(height // 2))
    kinds = ["History", "Super", rng.choice(KINDS[2:])]
    for kind, base in zip(kinds, rng.sample(BASES, 3), strict=True):
        start, expected = random_case(places, kind, base, board, 3, rng)
        assert listed(start.advance(3)) == expected, start.rule
        with monkeypatch.context() as patch:
            patch.setattr(dense, "fits", lambda *_: False)
            assert listed(start.advance(3)) == expected, start.rule


@pytest.mark.parametrize("board", [":P1000000,999999", ":T1000000+3,999999", ":S1000000"])
@pytest.mark.parametrize("kind", ["History", "Super", 8, 9, 256])
def test_the_corners_of_vast_boards(kind, board):
    shape = reference.read_board(board[1:])
    left, top = -(shape.width // 2), -(shape.height // 2)
    corners = itertools.product([left, left + shape.width - 4], [top, top + shape.height - 4])
    places = set().union(*(plain.rectangle(4, 4, x, y) for x, y in corners))
    rng = random.Random(f"{kind}{board}")
    start, expected = random_case(places, kind, "isotropic", board, 4, rng)
    assert listed(start.advance(4)) == expected, start.rule
