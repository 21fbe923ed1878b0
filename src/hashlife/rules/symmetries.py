"""Rotations and reflections of the plane about the cell (0, 0)."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hashlife.cells.box import Cell


class Symmetry(NamedTuple):
    """The map that takes the cells (1, 0) and (0, 1) to these two."""

    east: Cell
    south: Cell

    def apply(self, cells: Iterable[Cell]) -> list[Cell]:
        (east_x, east_y), (south_x, south_y) = self
        return [(x * east_x + y * south_x, x * east_y + y * south_y) for x, y in cells]


IDENTITY = Symmetry((1, 0), (0, 1))


def _turns_and_reflections(turn: Symmetry, count: int) -> tuple[Symmetry, ...]:
    """The `count` multiples of a turn, each alone and followed by swapping x and y."""
    symmetries = []
    turned = IDENTITY
    for _ in range(count):
        swapped = Symmetry(*[(y, x) for x, y in turned])
        symmetries += [turned, swapped]
        turned = Symmetry(*turn.apply(turned))
    return tuple(symmetries)


SQUARE_SYMMETRIES = _turns_and_reflections(Symmetry((0, 1), (-1, 0)), 4)

HEXAGONAL_SYMMETRIES = _turns_and_reflections(Symmetry((1, 1), (-1, 0)), 6)
"""A hexagonal grid is stored sheared, so a sixth of a turn takes (x, y) to (x - y, x)."""

THIRD_OF_A_TURN = Symmetry((0, 1), (-1, -1))


def largest_group(is_kept: Callable[[Symmetry], bool]) -> tuple[Symmetry, ...]:
    """The symmetries that a rule keeps, of the square grid or else, if more, the hexagonal one."""
    groups = (SQUARE_SYMMETRIES, HEXAGONAL_SYMMETRIES)
    return max((tuple(filter(is_kept, group)) for group in groups), key=len)
