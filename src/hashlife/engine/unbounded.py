"""Runs cells on the plane, handing them between HashLife and the tiles.

HashLife always has the first try at all that is left: only it can be faster than linear. If it
meets chaos it gives up early, and the tiles take over for several times as long as that try took.
"""

from contextlib import suppress
from time import perf_counter

from hashlife import settings
from hashlife.engine import hashing, tiles
from hashlife.engine.clock import Clock
from hashlife.errors import MemoryLimitError
from hashlife.plane import Plane

# Kernel squares for each lookup. A young soup has 0.5, and even the Caterpillar under 0.35.
_CHAOS = 0.4
_LINGERING_CHAOS = 0.15
"""Enough to go back to the tiles, once they have been used."""

_PATIENCE = 10_000
"""Kernel squares: a few milliseconds' worth."""
_PATIENCE_PER_LEAF = 2
"""That costs about as much as making the tiles and then a tree again."""
_TILES_SHARE = 10
_SECONDS_PER_LEAF = 5e-9
"""A guess at one generation on the tiles, until they have been timed."""


def advance(cells: Plane, count: int, clock: Clock) -> Plane:
    """On the engine that the settings ask for."""
    engines = {"auto": hand_over, "hashlife": hashing.advance, "tiles": tiles.advance}
    return engines[settings.engine()](cells, count, clock) if count else cells


def hand_over(cells: Plane, count: int, clock: Clock) -> Plane:
    end, patience, chaos = clock.done + count, _PATIENCE, _CHAOS
    pace = on_tiles = 0.0  # the tiles' seconds for a generation, and in all
    while clock.done < end:
        start = perf_counter()
        reached = hashing.attempt(cells, end - clock.done, clock, patience, chaos)
        if isinstance(reached, Plane):
            return reached
        spent = perf_counter() - start

        # If HashLife was well ahead of the tiles even so, keep what is surely in its cache.
        if reached > 4 * spent / (pace or _SECONDS_PER_LEAF * min(cells.leaves, 2**64)):
            stride = 1 << (3 * reached // 8).bit_length()
            if isinstance(later := hashing.attempt(cells, stride, clock, patience, chaos), Plane):
                cells, patience = later, patience + patience // 8
                continue

        if tiles.fit(cells) and patience >= _PATIENCE_PER_LEAF * cells.leaves:
            start, before = perf_counter(), clock.done
            with suppress(MemoryLimitError):
                seconds = max(_TILES_SHARE * spent, on_tiles)
                cells = tiles.run(cells, end - clock.done, clock, seconds)
                on_tiles += (elapsed := perf_counter() - start)
                pace, chaos = elapsed / (clock.done - before), _LINGERING_CHAOS
                continue
        patience = max(2 * patience, _PATIENCE_PER_LEAF * min(cells.leaves, 2**64))
    return cells
