"""Runs cells on the plane by HashLife, which suits patterns that repeat in space or time."""

import math

from hashlife import _native
from hashlife.engine.clock import Clock
from hashlife.plane import Plane, level_for


def advance(cells: Plane, count: int, clock: Clock) -> Plane:
    later = attempt(cells, count, clock, math.inf, 1)
    assert isinstance(later, Plane)
    return later


def attempt(cells: Plane, count: int, clock: Clock, patience: float, chaos: float) -> Plane | int:
    """The cells after `count` generations; or, in chaos, how far some part of them had got.

    Chaos is when the kernel has run over `patience` squares, and over `chaos` for each lookup.
    """
    # The result is the middle half of the padded square. With the cells in its middle quarter,
    # they can spread an eighth of its side, at one cell a generation, and still be in the result.
    padded = _native.pad(cells.tree, level_for(max(4 * cells.side, 8 * count)))
    middle = _native.evolve_middle(
        padded, clock.native_rule, count, patience, chaos, clock.native_run()
    )
    if isinstance(middle, int):
        return middle
    clock.tick(count, "hashlife")
    margin = ((1 << middle.level) - cells.side) // 2
    return Plane(middle, cells.x - margin, cells.y - margin).trim()
