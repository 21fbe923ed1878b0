"""Runs cells on the plane, handing them between HashLife and the tiles.

HashLife has the first try at all that is left, since only it can be faster than linear. If it meets
chaos it gives up early, and the tiles take over for a while. But anything looks like chaos to an
empty cache, so the longer the tiles would take, the more patient the next try is.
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

# Patience is counted in kernel squares.
_LEAST_PATIENCE, _WARM_PATIENCE = 10_000, 50_000
_PATIENCE_PER_LEAF = 2
"""That costs about as much as making the tiles and then a tree again."""

_STAKE = 0.06
"""The share of the time that the tiles still need which may be bet on a try of HashLife."""
_TILES_SHARE = 8
"""They run for this many times as long as a failed try took."""

_SECONDS_PER_LEAF = 5e-9
"""A guess at one generation on the tiles, until they have been timed."""
_VAST = 2**100
"""Larger numbers are cut down to this before they meet a float."""


def advance(cells: Plane, count: int, clock: Clock) -> Plane:
    """On the engine that the settings ask for."""
    engines = {"auto": hand_over, "hashlife": hashing.advance, "tiles": tiles.advance}
    return engines[settings.engine()](cells, count, clock) if count else cells


def hand_over(cells: Plane, count: int, clock: Clock) -> Plane:
    end, patience, chaos = clock.done + count, _LEAST_PATIENCE, _CHAOS
    pace = on_tiles = 0.0  # the tiles' seconds for a generation, and in all
    while clock.done < end:
        start = perf_counter()
        reached = hashing.attempt(cells, end - clock.done, clock, patience, chaos)
        if isinstance(reached, Plane):
            return reached
        spent = perf_counter() - start
        squares_a_second, leaves = patience / spent, min(cells.leaves, _VAST)

        # If HashLife was well ahead of the tiles even so, keep what is surely in its cache.
        if reached > 4 * spent / (pace or _SECONDS_PER_LEAF * leaves):
            stride = 1 << (3 * reached // 8).bit_length()
            if isinstance(later := hashing.attempt(cells, stride, clock, patience, chaos), Plane):
                cells, patience = later, patience + patience // 8
                continue

        left = min(end - clock.done, _VAST)
        stake = _STAKE * left * (pace or _SECONDS_PER_LEAF * leaves) * squares_a_second
        is_cold = patience == _LEAST_PATIENCE and not on_tiles
        due = max(_PATIENCE_PER_LEAF * leaves, int(min(stake, _WARM_PATIENCE)) if is_cold else 0)
        if due <= 1.5 * patience and tiles.fit(cells):
            start, before = perf_counter(), clock.done
            with suppress(MemoryLimitError):
                cells = tiles.run(cells, left, clock, max(_TILES_SHARE * spent, on_tiles))
                on_tiles += (elapsed := perf_counter() - start)
                pace, chaos = elapsed / (clock.done - before), _LINGERING_CHAOS
                bet = min(_STAKE * min(end - clock.done, _VAST) * pace, on_tiles)
                patience = max(
                    _LEAST_PATIENCE, _PATIENCE_PER_LEAF * leaves, int(bet * squares_a_second)
                )
                continue
        patience = max(2 * patience, due)
    return cells
