"""A board whose edges are joined, as the plane tiled with copies of it.

A torus is tiled by shifted copies. On a Klein bottle and a cross-surface some copies are mirrored,
and on a sphere they are turned. Every cell of the board then has the neighbours that the joins give
it. If the rule treats mirrored and turned copies alike, they all go on matching, so any engine of
the plane can run the board.
"""

from __future__ import annotations

from math import gcd

from hashlife.cells.box import Box, Cell, moved
from hashlife.cells.plane import Plane
from hashlife.rules.board import Board, Topology
from hashlife.rules.rule import Rule
from hashlife.rules.symmetries import SQUARE_SYMMETRIES

_FEW_COPIES = 4
"""Up to this many copies in a row are made one by one. More are made by doubling."""


def copies_stay_alike(rule: Rule) -> bool:
    """Whether the tiling of the rule's board is good for more than one generation."""
    assert rule.board
    if rule.board.topology is Topology.PLANE:
        return False
    return rule.board.topology is Topology.TORUS or set(SQUARE_SYMMETRIES) <= set(rule.symmetries)


def tiled(cells: Plane, board: Board, margin: int) -> Plane:
    """The cells and their copies, on the board and for that far around it."""
    if board.topology is Topology.PLANE:
        return cells
    x, y = board.corner
    area = Box(0, 0, board.width, board.height).grown(margin, margin)
    motif = _motif(cells.translate(-x, -y), board)
    east, south = _lattice(board)
    # The step that is slanted goes first, so that the other cannot undo its cropping.
    rows = [(east, 0), (south, 1)] if board.down.shift else [(south, 1), (east, 0)]
    parts = []
    for part in motif:
        for step, axis in rows:
            if step[axis]:
                part = _repeated(part, step, axis, area[axis], area[axis + 2])
        parts.append(part)
    return Plane.union_of(filter(None, parts)).translate(x, y)


def laps_to_close(board: Board, step: Cell) -> int:
    """How often cells on a torus must take a step to be back, but for moving along a strip."""
    dx, dy = step
    # The step is this many of each lattice vector, over `area`.
    width, height = board.width or 1, board.height or 1
    area = width * height
    across = dx * height + dy * board.across.shift
    down = dy * width + dx * board.down.shift
    return area // gcd(area, across, down)


def _motif(cells: Plane, board: Board) -> list[Plane]:
    """One copy in each orientation that the tiling has. The board's corner is (0, 0)."""
    width, height = board.width, board.height
    if board.topology is Topology.SPHERE:
        return [
            cells,
            cells.orient(transpose=True, flip_x=True).translate(-1, 0),
            cells.orient(flip_x=True, flip_y=True).translate(-1, -1),
            cells.orient(transpose=True, flip_y=True).translate(0, -1),
        ]
    is_cross = board.topology is Topology.CROSS_SURFACE
    copies = [cells]
    if board.across.twisted or is_cross:
        copies.append(cells.orient(flip_x=True).translate(width - 1 - board.across.shift, height))
    if board.down.twisted or is_cross:
        copies.append(cells.orient(flip_y=True).translate(width, height - 1 - board.down.shift))
    if is_cross:
        copies.append(cells.orient(flip_x=True, flip_y=True).translate(-1, -1))
    return copies


def _lattice(board: Board) -> tuple[Cell, Cell]:
    """The steps from the motif to its next copy in the east, and in the south."""
    width, height = board.width, board.height
    if board.topology is Topology.TORUS:
        return (width, -board.down.shift), (-board.across.shift, height)
    if board.across.twisted:
        return (width, 0), (0, 2 * height)
    if board.down.twisted:
        return (2 * width, 0), (0, height)
    return (2 * width, 0), (0, 2 * height)


def _repeated(cells: Plane, step: Cell, axis: int, begin: int, length: int) -> Plane:
    """Copies of the cells a step apart, cut to a band that is `length` wide along that axis."""
    box = cells.box
    if box is None:
        return cells
    first = -((box[axis] + box[axis + 2] - 1 - begin) // step[axis])
    last = (begin + length - 1 - box[axis]) // step[axis]

    def cut(part: Plane) -> Plane:
        if axis == 0:
            return part.crop(Box(begin, part.y, length, part.side))
        return part.crop(Box(part.x, begin, part.side, length))

    def copy(part: Plane, steps: int) -> Plane:
        return part.translate(*moved((0, 0), step, steps))

    if last - first < _FEW_COPIES:
        copies = (cut(copy(cells, steps)) for steps in range(first, last + 1))
        return Plane.union_of(filter(None, copies))
    row = copy(cells, first)
    for power in range((last - first).bit_length()):
        row |= copy(row, 1 << power)
    return cut(row)
