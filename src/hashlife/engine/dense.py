"""Runs a finite board as one bitmap."""

from __future__ import annotations

from hashlife import _native, settings
from hashlife.board import Board
from hashlife.engine.clock import Clock
from hashlife.engine.seams import seams_of
from hashlife.plane import Plane, level_for

_SMALL_AREA = 2**25
_AREA_PER_CELL = 2000
"""On a large board with fewer live cells than this allows, it is faster to follow the cells."""
_MOST_GENERATIONS = 2**62


def suits(cells: Plane, board: Board) -> bool:
    """Whether a bitmap is the way to run these cells."""
    width, height = board.width, board.height
    return (
        0 < width < 2**31
        and 0 < height < 2**31
        and _native.board_bytes(width, height) < 0.7 * settings.memory()
        and (width * height <= _SMALL_AREA or width * height <= _AREA_PER_CELL * cells.population)
    )


def run(
    cells: Plane, board: Board, count: int, clock: Clock, *, find_peak: bool = False
) -> tuple[Plane, _native.BoardOutcome]:
    """Run for `count` generations, or until the cells repeat."""
    x, y = board.corner
    outcome = _native.run_board(
        cells.reframe(x, y, level_for(max(board.width, board.height))).tree,
        _native.Board(board.width, board.height, seams_of(board)),
        clock.native_rule,
        min(count, _MOST_GENERATIONS),
        find_peak,
        clock.native_run(),
    )
    clock.tick(outcome.generations, "dense")
    return Plane(outcome.tree, x, y).trim(), outcome
