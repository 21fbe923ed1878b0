"""Turns and reflects cells in the ways that a rule does not notice, and picks a canonical one."""

from __future__ import annotations

from functools import reduce
from itertools import zip_longest

from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.rules.rule import Rule
from hashlife.rules.symmetries import SQUARE_SYMMETRIES, Symmetry
from hashlife.support import limits
from hashlife.support.errors import LimitError

NAMES = {
    Symmetry((1, 0), (0, 1)): "identity",
    Symmetry((1, 1), (-1, 0)): "rotate_60",
    Symmetry((0, 1), (-1, 0)): "rotate_90",
    Symmetry((0, 1), (-1, -1)): "rotate_120",
    Symmetry((-1, 0), (0, -1)): "rotate_180",
    Symmetry((-1, -1), (1, 0)): "rotate_240",
    Symmetry((0, -1), (1, 0)): "rotate_270",
    Symmetry((0, -1), (1, 1)): "rotate_300",
    Symmetry((-1, 0), (0, 1)): "flip_x",
    Symmetry((1, 0), (0, -1)): "flip_y",
    Symmetry((0, 1), (1, 0)): "transpose",
    Symmetry((0, -1), (-1, 0)): "anti_transpose",
    Symmetry((1, 1), (0, -1)): "rotate_60_transpose",
    Symmetry((1, 0), (-1, -1)): "rotate_120_transpose",
    Symmetry((-1, -1), (0, 1)): "rotate_240_transpose",
    Symmetry((-1, 0), (1, 1)): "rotate_300_transpose",
}
"""The symmetries of the square and the hexagonal grid, with the simplest first."""


def orientations(rule: Rule) -> list[Symmetry]:
    """The rule's symmetries, with the simplest first."""
    return [symmetry for symmetry in NAMES if symmetry in rule.symmetries]


def oriented(states: States, symmetry: Symmetry) -> States:
    """The image of the cells under a symmetry."""
    (east_x, east_y), (south_x, south_y) = symmetry
    if symmetry not in SQUARE_SYMMETRIES:
        return states.map(lambda plane: _sheared(plane, symmetry))
    return states.orient(
        transpose=east_x == 0, flip_x=east_x + south_x < 0, flip_y=east_y + south_y < 0
    )


def _sheared(cells: Plane, symmetry: Symmetry) -> Plane:
    """A quadtree's squares are not squares after a sixth of a turn, so this goes cell by cell."""
    if cells.population > limits.SPLIT_CELLS:
        raise LimitError(f"at most {limits.SPLIT_CELLS:,} cells can be turned on a hexagonal grid")
    return Plane.of(symmetry.apply(cells))


def canonical(states: States, rule: Rule) -> States:
    """The first of the cells' images under the rule's symmetries, with its corner at (0, 0).

    People store these, so the order in `_first_of` must never change.
    """
    images = [oriented(states, symmetry).cornered() for symmetry in rule.symmetries]
    least_size = min(map(_size, images))
    return reduce(_first_of, (image for image in images if _size(image) == least_size))


def _size(states: States) -> tuple[int, int]:
    """The flattest image comes first, and of those the narrowest."""
    _, _, width, height = states.cells.box or (0, 0, 0, 0)
    return height, width


def _first_of(one: States, other: States) -> States:
    """The one that has the first cell at which they differ. Earlier planes count for more."""
    planes = zip_longest([one.cells, *one.bits], [other.cells, *other.bits], fillvalue=Plane.of([]))
    for own, others in planes:
        if difference := own ^ others:
            return one if difference.first_cell in own else other
    return one
