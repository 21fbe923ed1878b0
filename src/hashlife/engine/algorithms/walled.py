"""The HashLife engine for a board or strip whose edges are dead. It suits a sparse board.

The two-state engine is told where the edges are. With more states, they are one more plane to pack.
"""

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane, level_for
from hashlife.configuration import Configuration
from hashlife.engine.algorithms import hashing
from hashlife.engine.protocol import UNLIMITED, Budget, Stretch
from hashlife.rules.board import Topology
from hashlife.support.control import Control

runs = hashing.runs


def fits(start: Configuration) -> bool:
    board = start.rule.board
    return board is not None and board.topology is Topology.PLANE


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by all of `count`."""
    if not start.rule.is_plain:
        return hashing.run_packed(start, count, UNLIMITED, control, _ring_of_walls(start, count))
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


def _ring_of_walls(start: Configuration, count: int) -> Plane:
    """The ring of places just off a board, as far as its cells could get in `count` generations."""
    assert start.rule.board
    assert start.cells.box
    cells = start.cells
    within_reach = start.cells.box.grown(count + 1, count + 1)
    x, y, width, height = start.rule.board.box
    if width == 0:
        x, width = within_reach.x, within_reach.width
    if height == 0:
        y, height = within_reach.y, within_reach.height
    inside = Box(x, y, width, height)
    outside = inside.grown(1, 1)
    # A solid square that covers the ring and keeps to the grid of the cells.
    left = cells.x + (outside.x - cells.x & -cells.side)
    top = cells.y + (outside.y - cells.y & -cells.side)
    level = level_for(max(outside.width, outside.height) + cells.side)
    solid = Plane(_native.solid(level), left, top)
    return solid.crop(outside) - solid.crop(inside)
