"""Seeded random rules of every family, on every kind of board, against the plain stepper."""

import itertools
import random

import pytest

import hashlife
from hashlife import Pattern, _native
from tests.support import reference
from tests.support.random_rules import BOARDS, FAMILIES

ENGINES = ["auto", "hashlife", "tiles", "streams"]

# These are too large for a bitmap, so the engines of the plane run them.
VAST_BOARDS = [
    ":P1000000,999999",
    ":T1000000,999999",
    ":T1000000+3,999999",
    ":T1000000,999999-2",
    ":K1000000*,999999",
    ":K1000000*+1,999999",
    ":K999999,1000000*",
    ":K999999,1000000*+1",
    ":C1000000,999999",
    ":S1000000",
]

TINY_BOARDS = [":P1,1", ":T1,1", ":T2,1", ":T3+1,2", ":K2*,3", ":K3,2*+1", ":C2,2", ":C3,2", ":S2"]

each_family = pytest.mark.parametrize("family", FAMILIES)


def filled(board, rng):
    """A soup that reaches every edge of a board. An infinite size gets 12 cells."""
    shape = reference.read_board(board[1:])
    width = shape.width or 12
    height = shape.height or 12
    return reference.soup(width, height, rng.random(), -(width // 2), -(height // 2))


def in_the_corners(board, rng):
    shape = reference.read_board(board[1:])
    left = -(shape.width // 2)
    top = -(shape.height // 2)
    corners = itertools.product([left, left + shape.width - 5], [top, top + shape.height - 5])
    return set().union(*(reference.soup(5, 5, rng.random(), x, y) for x, y in corners))


def assert_engines_agree(cells, family, board, count, rng):
    """Runs in one call and in two, of which the second starts at an odd generation."""
    # Many random rules kill every cell, and an empty result would show little.
    for _ in range(50):
        rule = FAMILIES[family](rng) + board
        expected = reference.run_rule(cells, count, rule)
        if expected:
            break
    assert expected

    start = Pattern.from_cells(cells, rule)
    for engine in ENGINES:
        hashlife.configure(engine=engine)
        assert set(start.advance(count)) == expected, (rule, engine)
        assert set(start.advance(1).advance(count - 1)) == expected, (rule, engine)


@each_family
def test_the_plane(kernel, family, request):
    rng = random.Random(request.node.name)
    x = rng.randrange(-(10**12), 10**12)
    y = rng.randrange(-100, 100)
    cells = reference.soup(14, 14, rng.random(), x, y)
    assert_engines_agree(cells, family, "", rng.randrange(13, 21), rng)


@pytest.mark.parametrize("board", BOARDS)
@each_family
def test_boards_and_strips(family, board):
    rng = random.Random(family + board)
    assert_engines_agree(filled(board, rng), family, board, rng.randrange(3, 9), rng)


@pytest.mark.parametrize("board", VAST_BOARDS)
@pytest.mark.parametrize("family", ["hexagonal", "isotropic", "B0 isotropic"])
def test_the_corners_of_vast_boards(family, board):
    rng = random.Random(family + board)
    assert_engines_agree(in_the_corners(board, rng), family, board, rng.randrange(3, 6), rng)


@pytest.mark.parametrize("board", TINY_BOARDS)
def test_every_start_on_a_board_where_a_cell_sees_itself(board):
    rule = FAMILIES["isotropic"](random.Random(board)) + "8" + board
    shape = reference.read_board(board[1:])
    xs = [i - shape.width // 2 for i in range(shape.width)]
    ys = [j - shape.height // 2 for j in range(shape.height)]
    places = list(itertools.product(xs, ys))
    for states in itertools.product([False, True], repeat=len(places)):
        cells = set(itertools.compress(places, states))
        later = Pattern.from_cells(cells, rule).advance(1)
        assert set(later) == reference.run_rule(cells, 1, rule), (rule, cells)


@pytest.mark.parametrize("count", range(1, 8))
def test_each_of_hensels_letters_alone(count):
    """The cells hold all 512 squares of three by three, set apart from each other."""
    cells = {
        (5 * (square % 32) + bit % 3, 5 * (square // 32) + bit // 3)
        for square in range(512)
        for bit in range(9)
        if square >> bit & 1
    }
    for letter in reference.hensel_letters(count):
        rule = f"B{count}{letter}/S{count}-{letter}"
        later = Pattern.from_cells(cells, rule).advance(1)
        assert set(later) == reference.run_rule(cells, 1, rule), rule


def test_the_two_plain_steppers_agree():
    cells = reference.soup(12, 12, 1)
    assert reference.run_rule(cells, 20, "B3/S23") == reference.run(cells, 20)
    assert reference.run_rule(cells, 20, "B0123478/S01234678") == reference.run(cells, 20)


COMPILED_IN = [
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B2/S",
    "B34/S34",
    "B3/S012345678",
    "B36/S125",
    "B368/S245",
    "B35678/S5678",
    "B1357/S1357",
    "B3/S12345",
    "B37/S23",
    "B38/S23",
    "B3/S238",
    "B38/S238",
    "B357/S238",
    "B3/S45678",
    "B4678/S35678",
]

EVERY_NEIGHBOURHOOD = {
    (3 * (square % 16) + place % 3 - 24, 3 * (square // 16) + place // 3 - 48)
    for square in range(512)
    for place in range(9)
    if square >> place & 1
}


@pytest.mark.parametrize("rule", COMPILED_IN)
def test_each_compiled_in_rule_on_every_neighbourhood(monkeypatch, rule):
    """Rows are worked out in twos and fours, so the boards have some left over."""
    for board in ("", ":T48,97", ":T48,98", ":T48,99"):
        hashlife.configure(engine="auto" if board else "tiles")
        start = Pattern.from_cells(EVERY_NEIGHBOURHOOD, rule + board)
        expected = reference.run_rule(EVERY_NEIGHBOURHOOD, 1, rule + board)
        for kernel in _native.kernels():
            monkeypatch.setenv("HASHLIFE_KERNEL", kernel)
            assert set(start.advance(1)) == expected, (board, kernel)
