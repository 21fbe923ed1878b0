"""Larger than Life on a finite board with dead edges, or on a torus without a shift."""

from __future__ import annotations

from hashlife.configuration import Configuration
from hashlife.engine import range_tiles
from hashlife.engine.protocol import Budget, Stretch
from hashlife.rules.board import Topology
from hashlife.support.control import Control

_LONGEST_SIDE = 1 << range_tiles.HIGHEST_LEVEL - 2
_BYTES_PER_LEAF = 2048


def fits(start: Configuration) -> bool:
    board = start.rule.board
    return (
        board is not None
        and board.topology in (Topology.PLANE, Topology.TORUS)
        and all(0 < side.size <= _LONGEST_SIDE for side in (board.across, board.down))
        and not (board.across.shift or board.down.shift)
    )


def bytes_needed(start: Configuration) -> float:
    """Roughly the memory that the cells take. The empty parts of a board take none."""
    return _BYTES_PER_LEAF * start.cells.leaves


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by `count`, or by a stride after which the caller can look for a cycle."""
    board = start.rule.board
    assert board
    start = start.with_states(start.states.map(lambda plane: plane.trim()))
    left, top = board.corner
    wraps = board.topology is Topology.TORUS
    across = (left - start.cells.x, board.width, wraps)
    down = (top - start.cells.y, board.height, wraps)
    return Stretch(range_tiles.take_stride(start, count, control, across, down))
