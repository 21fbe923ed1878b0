"""Runs cells on the plane tile by tile, which suits chaos."""

import math

from hashlife import _native, settings
from hashlife.engine.clock import Clock
from hashlife.errors import LimitError
from hashlife.plane import Plane

HIGHEST_LEVEL = 60
_MOST_GENERATIONS = 2**58
_BYTES_PER_LEAF = 3000
"""Tiles are made where there are leaves and around them, and may have half of the memory."""


def fit(cells: Plane) -> bool:
    return cells.tree.level <= HIGHEST_LEVEL and cells.leaves * _BYTES_PER_LEAF < settings.memory()


def advance(cells: Plane, count: int, clock: Clock) -> Plane:
    end = clock.done + count
    while clock.done < end:
        cells = run(cells, end - clock.done, clock, math.inf)
    return cells


def run(cells: Plane, count: int, clock: Clock, seconds: float) -> Plane:
    """Run for `count` generations, or for about `seconds` if the end is far off by then."""
    if cells.tree.level > HIGHEST_LEVEL:
        raise LimitError(f"the tile engine runs patterns of up to 2^{HIGHEST_LEVEL} cells across")
    tree, dx, dy, done = _native.run_tiles(
        cells.tree, clock.native_rule, min(count, _MOST_GENERATIONS), seconds, clock.native_run()
    )
    clock.tick(done, "tiles")
    return Plane(tree, cells.x + dx, cells.y + dy)
