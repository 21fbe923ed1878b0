"""The dense engine, which runs a finite board as a whole and notices when it repeats.

The board is one bitmap for each plane of the states: see native/engines/dense/board.hpp. A range
kernel has no bitmap, but its tiles can stop at dead edges, or wrap round a torus without a shift.
"""

from __future__ import annotations

from hashlife import _native
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane, level_for
from hashlife.configuration import Configuration
from hashlife.engine.algorithms import tiles
from hashlife.engine.algorithms.seams import seams_of
from hashlife.engine.protocol import Budget, Stretch
from hashlife.rules.board import Board, Topology
from hashlife.support import settings
from hashlife.support.control import UNWATCHED, Control

_LONGEST_SIDE = 2**31 - 1
_MOST_GENERATIONS = 2**62
_SHARE_OF_MEMORY = 0.7

_LONGEST_RANGE_SIDE = 1 << tiles.HIGHEST_LEVEL - 2
_RANGE_BYTES_PER_LEAF = 2048

runs = tiles.runs


def fits(start: Configuration) -> bool:
    board = start.rule.board
    if board is None or not (board.width and board.height):
        return False
    side = max(board.width, board.height)
    if start.rule.has_range_kernel:
        has_simple_edges = board.topology is Topology.PLANE or board.is_unshifted_torus
        return has_simple_edges and side <= _LONGEST_RANGE_SIDE
    return side <= _LONGEST_SIDE and bytes_needed(start) < _SHARE_OF_MEMORY * settings.memory()


def bytes_needed(start: Configuration) -> float:
    """The memory that the board takes, to which the time for a generation is in proportion."""
    board = start.rule.board
    assert board
    if start.rule.has_range_kernel:
        return _RANGE_BYTES_PER_LEAF * start.cells.leaves  # The empty parts take none.
    return tiles.planes_needed(start) * _native.board_bytes(board.width, board.height)


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by `count`, or until the cells repeat or it is time to look whether they do."""
    board = start.rule.board
    assert board
    if start.rule.has_range_kernel:
        return Stretch(_run_range(start, board, count, control))
    if not start.rule.is_plain:
        return _run_states(start, board, count, control)
    outcome = _run_plain(start, count, control, find_peak=False)
    later = Plane(outcome.tree, *board.corner).trim()
    cycle = Cycle(outcome.period) if outcome.period else None
    return Stretch(start.with_cells(later, after=outcome.generations), cycle=cycle)


def peak(start: Configuration, count: int) -> tuple[int, int]:
    """The highest population within `count` generations, and after how many it is first reached."""
    outcome = _run_plain(start, count, UNWATCHED, find_peak=True)
    return outcome.peak_population, outcome.peak_generation


def _run_plain(
    start: Configuration, count: int, control: Control, *, find_peak: bool
) -> _native.BoardOutcome:
    board = start.rule.board
    assert board
    framed = start.cells.reframe(*board.corner, level_for(max(board.width, board.height)))
    return _native.run_board(
        framed.tree,
        _native.Board(board.width, board.height, seams_of(board)),
        start.rule.compiled(start.parity),
        min(count, _MOST_GENERATIONS),
        find_peak,
        control.native_run(start.generation),
    )


def _run_states(start: Configuration, board: Board, count: int, control: Control) -> Stretch:
    planes, done, period = _native.run_state_board(
        tiles.binary_trees(start, *board.corner, level_for(max(board.width, board.height))),
        _native.Board(board.width, board.height, seams_of(board)),
        start.rule.state_kernel(start.states),
        min(count, _MOST_GENERATIONS),
        control.native_run(start.generation),
    )
    later = start.with_states(tiles.from_binary_trees(planes, *board.corner), after=done)
    return Stretch(later, cycle=Cycle(period) if period else None)


def _run_range(start: Configuration, board: Board, count: int, control: Control) -> Configuration:
    start = start.with_states(start.states.map(lambda plane: plane.trim()))
    left, top = board.corner
    wraps = board.topology is Topology.TORUS
    across = (left - start.cells.x, board.width, wraps)
    down = (top - start.cells.y, board.height, wraps)
    return tiles.run_range(start, count, control, across, down)
