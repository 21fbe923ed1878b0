"""The dense engine, which runs a finite board as one bitmap and notices when it repeats."""

from __future__ import annotations

from hashlife import _native
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane, level_for
from hashlife.configuration import Configuration
from hashlife.engine.protocol import Budget, Stretch
from hashlife.engine.seams import seams_of
from hashlife.support import settings
from hashlife.support.control import UNWATCHED, Control

_LONGEST_SIDE = 2**31 - 1
MOST_GENERATIONS = 2**62
_SHARE_OF_MEMORY = 0.7


def fits(start: Configuration, planes: int = 1) -> bool:
    board = start.rule.board
    return (
        board is not None
        and 0 < board.width <= _LONGEST_SIDE
        and 0 < board.height <= _LONGEST_SIDE
        and planes * bytes_needed(start) < _SHARE_OF_MEMORY * settings.memory()
    )


def bytes_needed(start: Configuration) -> float:
    """The memory that the board takes, to which the time for a generation is in proportion."""
    assert start.rule.board
    return _native.board_bytes(start.rule.board.width, start.rule.board.height)


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by `count`, or until the cells repeat."""
    assert start.rule.board
    outcome = _run_natively(start, count, control, find_peak=False)
    later = Plane(outcome.tree, *start.rule.board.corner).trim()
    cycle = Cycle(outcome.period) if outcome.period else None
    return Stretch(start.with_cells(later, after=outcome.generations), cycle=cycle)


def peak(start: Configuration, count: int) -> tuple[int, int]:
    """The highest population within `count` generations, and after how many it is first reached."""
    outcome = _run_natively(start, count, UNWATCHED, find_peak=True)
    return outcome.peak_population, outcome.peak_generation


def _run_natively(
    start: Configuration, count: int, control: Control, *, find_peak: bool
) -> _native.BoardOutcome:
    board = start.rule.board
    assert board
    framed = start.cells.reframe(*board.corner, level_for(max(board.width, board.height)))
    return _native.run_board(
        framed.tree,
        _native.Board(board.width, board.height, seams_of(board)),
        start.rule.compiled(start.parity),
        min(count, MOST_GENERATIONS),
        find_peak,
        control.native_run(start.generation),
    )
