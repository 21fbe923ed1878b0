"""The building tools on boards whose edges are joined, against the plain stepper."""

import random

import pytest

from hashlife import Match, Pattern, find, load, rewind
from tests.support import reference

GLIDER = load("glider")
NOTHING = Pattern.from_cells([])
BOARDS = [
    "T16,16",
    "T15+4,12",
    "T13,18-5",
    "T0,11",
    "K16*,13",
    "K13,16*",
    "K16*+1,13",
    "C17,24",
    "S21",
]


def flight(board):
    """Each generation of a glider that crosses the edges, and keeps away from the corners."""
    rule = f"B3/S23:{board}"
    x, y = {"S": (-6, 0), "C": (0, -9)}.get(board[0], (-2, -1))
    cells = set(GLIDER.translate(x, y))
    for _ in range(60):
        yield Pattern.from_cells(cells, rule)
        cells = reference.run_rule(cells, 1, rule)


@pytest.mark.parametrize("board", BOARDS)
def test_a_glider_is_one_object_wherever_it_is(board):
    generations = list(flight(board))
    assert any(max(now.bounding_box[2:]) > 4 for now in generations)
    for now, later in zip(generations, generations[4:], strict=False):
        matches = find(now, GLIDER)
        assert matches.count == 1
        assert matches.pattern == now
        assert not matches.replace(NOTHING)
        assert matches.replace(GLIDER.translate(1, 1)) == later
        assert now.components(2) == [now]


@pytest.mark.parametrize("board", BOARDS)
def test_a_glider_is_rewound_across_the_edges(board):
    generations = list(flight(board))
    for count in range(1, 60, 3):
        assert rewind(generations[count], count) == generations[0]


def test_objects_are_rewound_on_a_torus_too_large_to_repeat_soon():
    start = (GLIDER | load("pulsar").translate(40, 0)).with_rule("B3/S23:T1000,1001")
    for count in (1995, 2000, 2005):
        assert rewind(start[count], count) == start


def test_a_copy_across_a_torus_has_its_corner_on_the_board():
    corners = Pattern.from_cells([(x, y) for x in (-8, 7) for y in (-8, 7)], "B3/S23:T16,16")
    assert list(find(corners, load("block"))) == [Match(7, 7, "identity", 0)]


@pytest.mark.parametrize("board", ["T16,16", "K16*,16"])
def test_a_cell_beyond_an_edge_touches_a_copy(board):
    block = [(6, 0), (7, 0), (6, 1), (7, 1)]
    assert find(Pattern.from_cells(block, f"B3/S23:{board}"), load("block"))
    assert not find(Pattern.from_cells([*block, (-8, 0)], f"B3/S23:{board}"), load("block"))


def test_one_object_is_not_taken_for_two_that_are_a_lap_apart():
    block = load("block")
    assert not find(block.with_rule("B3/S23:T16,16"), block | block.translate(16, 0))


def plain_components(cells, board):
    left = set(cells)
    groups = []
    while left:
        group = [min(left, key=lambda cell: cell[::-1])]
        left.remove(group[0])
        for x, y in group:
            near = {reference.locate(board, x + dx, y + dy) for dx, dy in reference.MOORE} & left
            left -= near
            group += near
        groups.append(set(group))
    return groups


@pytest.mark.parametrize("text", BOARDS)
def test_components_are_joined_where_the_edges_are(text):
    rng = random.Random(text)
    board = reference.read_board(text)
    width, height = board.width or 20, board.height
    for density in (0.1, 0.2, 0.3, 0.4):
        cells = reference.soup(width, height, rng.random(), -(width // 2), -(height // 2), density)
        groups = Pattern.from_cells(cells, f"B3/S23:{text}").components()
        assert list(map(set, groups)) == plain_components(cells, board)
