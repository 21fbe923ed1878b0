"""One position and orientation for all the patterns that differ only by those."""

from __future__ import annotations

from functools import reduce
from itertools import zip_longest

from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.rules.orientations import oriented
from hashlife.rules.rule import Rule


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
