"""The part of a board that is worth running as a bitmap."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from hashlife.configuration import Configuration
from hashlife.rules.board import Board, Side, Topology

_LEAST_MARGIN = 256


class Window(NamedTuple):
    """A smaller board on which the cells act the same, for a while."""

    start: Configuration
    """The cells on that board."""
    dx: int
    dy: int
    """How far they were moved to be on it."""
    generations: int | None
    """How long it is good for, or None if it is the whole board."""

    def restore(self, later: Configuration, board: Board | None) -> Configuration:
        """A later state of the window, back in its place on the board."""
        if self.generations is None:
            return later
        return later.with_states(later.states.translate(-self.dx, -self.dy)).on(board)


def window_on(start: Configuration) -> Window:
    """A window with room for the cells to spread in. There must be some cells."""
    board = start.rule.board
    box = start.cells.box
    assert board
    assert box
    whole = Window(start, 0, 0, None)
    if 0 < board.width * board.height <= _LEAST_MARGIN**2:
        return whole
    has_walls = board.topology is Topology.PLANE
    if not has_walls and not board.is_unshifted_torus:
        return whole

    generations = max(_LEAST_MARGIN, max(box.width, box.height) // 4)
    margin = generations * start.rule.reach + 1
    reach = box.grown(margin, margin)
    x, width = _span(reach.x, reach.width, board.box.x, board.width, has_walls)
    y, height = _span(reach.y, reach.height, board.box.y, board.height, has_walls)
    if 0 < board.width * board.height <= 2 * width * height:
        return whole
    smaller = replace(board, across=Side(width), down=Side(height))
    dx = smaller.corner[0] - x
    dy = smaller.corner[1] - y
    inside = start.with_states(start.states.translate(dx, dy)).on(smaller)
    return Window(inside, dx, dy, generations)


def _span(
    begin: int, length: int, board_begin: int, board_length: int, has_walls: bool
) -> tuple[int, int]:
    """Along one axis, where a window that has to cover a span begins, and how long it is."""
    if board_length == 0:
        return begin, length
    first = max(begin, board_begin)
    kept = min(begin + length, board_begin + board_length) - first
    if has_walls or kept == length:
        return first, kept
    return board_begin, board_length  # the cells may cross the join
