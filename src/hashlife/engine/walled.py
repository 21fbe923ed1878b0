"""The HashLife engine for a board or strip whose edges are dead. It suits a sparse board."""

from hashlife import _native
from hashlife.configuration import Configuration
from hashlife.engine import hashing
from hashlife.engine.protocol import Budget, Stretch
from hashlife.rules.board import Topology
from hashlife.support.control import Control


def fits(start: Configuration) -> bool:
    board = start.rule.board
    return board is not None and board.topology is Topology.PLANE


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by all of `count`."""
    board = start.rule.board
    assert board
    padded = hashing.padded(start, count)
    left, right = _walls(board.box.x - padded.x, board.width, padded.side)
    top, bottom = _walls(board.box.y - padded.y, board.height, padded.side)
    middle = _native.evolve_walled(
        padded.tree,
        (left, top, right, bottom),
        start.rule.compiled(start.parity),
        count,
        control.native_run(start.generation),
    )
    return Stretch(start.with_cells(hashing.placed(middle, padded), after=count))


def _walls(begin: int, length: int, side: int) -> tuple[int, int]:
    """Where the board begins and ends along one axis of a tree. A length of 0 is infinite."""
    if length == 0:
        return 0, side
    return max(begin, 0), min(begin + length, side)
