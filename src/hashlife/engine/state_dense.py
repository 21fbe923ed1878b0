"""The dense engine for Generations, History and Super rules: a bitmap for each plane."""

from hashlife import _native
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import level_for
from hashlife.configuration import Configuration
from hashlife.engine import dense, state_planes
from hashlife.engine.protocol import Budget, Stretch
from hashlife.engine.seams import seams_of
from hashlife.support.control import Control


def fits(start: Configuration) -> bool:
    return dense.fits(start, state_planes.native_rule(start).planes)


def bytes_needed(start: Configuration) -> float:
    return dense.bytes_needed(start) * state_planes.native_rule(start).planes


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by `count`, or until the cells repeat."""
    board = start.rule.board
    assert board
    planes, done, period = _native.run_state_board(
        state_planes.to_trees(start, *board.corner, level_for(max(board.width, board.height))),
        _native.Board(board.width, board.height, seams_of(board)),
        state_planes.native_rule(start),
        min(count, dense.MOST_GENERATIONS),
        control.native_run(start.generation),
    )
    later = start.with_states(state_planes.from_trees(planes, *board.corner), after=done)
    return Stretch(later, cycle=Cycle(period) if period else None)
