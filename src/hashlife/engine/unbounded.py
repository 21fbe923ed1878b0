"""HashLife on the unbounded plane."""

from hashlife import _native
from hashlife.engine.clock import Clock
from hashlife.plane import Plane, level_for


def advance(cells: Plane, count: int, clock: Clock) -> Plane:
    if count == 0:
        return cells
    # The result is the middle half of the padded square. With the cells in its middle quarter,
    # they can spread an eighth of its side, at one cell a generation, and still be in the result.
    level = level_for(max(4 * cells.side, 8 * count))
    padded = _native.pad(cells.tree, level)
    middle = _native.evolve_middle(padded, clock.native_rule, count, clock.native_run())
    clock.tick(count)
    margin = ((1 << middle.level) - cells.side) // 2
    return Plane(middle, cells.x - margin, cells.y - margin).trim()
