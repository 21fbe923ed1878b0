"""The arithmetic of a box's patterns.

An *arrangement* is a way to fill the box, as a number whose bit x + width * y is the cell (x, y). A
pattern's index is the least arrangement that shows it, in any position or orientation.
"""

from __future__ import annotations

from fractions import Fraction
from itertools import compress, product
from math import comb

from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.rules.symmetries import SQUARE_SYMMETRIES, Symmetry
from hashlife.search.plan import BoxPlan


def cells_of(plan: BoxPlan, arrangement: int) -> Plane:
    bits = range(arrangement.bit_length())
    return Plane.of((bit % plan.width, bit // plan.width) for bit in bits if arrangement >> bit & 1)


def arrangement_at(plan: BoxPlan, position: int) -> int:
    """The arrangement that so many of the plan's come before."""
    if plan.cells is None:
        return position
    arrangement = 0
    for bit in reversed(range(plan.width * plan.height)):
        without_this_bit = comb(bit, plan.cells - arrangement.bit_count())
        if position >= without_this_bit:
            position -= without_this_bit
            arrangement |= 1 << bit
    return arrangement


def pattern_count(plan: BoxPlan) -> int:
    """How many patterns the plan has, by Burnside's lemma for each size of bounding box.

    Only the symmetries of the square grid are counted, so under a hexagonal rule it is too many.
    """
    square = [one for one in plan.parsed_rule.symmetries if one in SQUARE_SYMMETRIES]
    total = Fraction()
    for width, height in product(range(1, plan.width + 1), range(1, plan.height + 1)):
        upright = [one for one in square if one.east[0]]
        fits_sideways = height <= plan.width and width <= plan.height
        group = square if fits_sideways else upright
        keeping_size = group if width == height else upright
        unchanged = sum(_unchanged_by(one, width, height, plan.cells) for one in keeping_size)
        total += Fraction(unchanged, len(group))
    return int(total)


def _unchanged_by(symmetry: Symmetry, width: int, height: int, population: int | None) -> int:
    """How many patterns have just that bounding box, and are their own images."""
    # Cells are placed in half-cells from the middle, about which the symmetry turns.
    cells = product(range(1 - width, width, 2), range(1 - height, height, 2))
    orbits = {_orbit(symmetry, cell) for cell in cells}
    edges = [
        {orbit for orbit in orbits if any(cell[axis] == place for cell in orbit)}
        for axis, place in ((0, 1 - width), (0, width - 1), (1, 1 - height), (1, height - 1))
    ]
    # Those that miss an edge are taken out by inclusion and exclusion.
    total = 0
    for is_empty in product((False, True), repeat=len(edges)):
        allowed = orbits.difference(*compress(edges, is_empty))
        ways = _selections([len(orbit) for orbit in allowed], population)
        total += -ways if sum(is_empty) % 2 else ways
    return total


def _orbit(symmetry: Symmetry, cell: Cell) -> frozenset[Cell]:
    images = [cell]
    for _ in range(3):
        images += symmetry.apply(images[-1:])
    return frozenset(images)


def _selections(sizes: list[int], total: int | None) -> int:
    """In how many ways some of the sizes can be chosen, to make that total if one is given."""
    if total is None:
        return 1 << len(sizes)
    ways = [1] + [0] * total
    for size in sizes:
        for reached in range(total, size - 1, -1):
            ways[reached] += ways[reached - size]
    return ways[total]
