"""Finds the generation from which a pattern's growth is regular.

The regular pattern is taken back in time, and the onset is where the real one begins to equal it.
Cells cannot be run backwards, but their fingerprint can. It is a sum of one term for each cell, and
a move multiplies every term by the same factor. So from period to period it is a sum of geometric
series, one for each step of the growth, and a few late values tell all the earlier ones.
"""

from __future__ import annotations

from bisect import bisect_left
from itertools import pairwise
from math import prod

from hashlife._native import FINGERPRINT_MODULUS as MODULUS
from hashlife.analysis.growth.regularity import Growth
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.running import leap


class _Extrapolation:
    """The fingerprints that the pattern would have had if it had always been regular."""

    def __init__(self, growth: Growth) -> None:
        self._late = growth.late
        self._period = growth.period
        self._factors = [hash(Plane.of([step])) for step in growth.steps]
        self._weights_by_phase: dict[int, list[int]] = {}

    def matches(self, real: Configuration) -> bool:
        laps, phase = divmod(real.generation - self._late.generation, self._period)
        if phase not in self._weights_by_phase:
            self._weights_by_phase[phase] = self._weights(leap(self._late, phase))
        series = zip(self._weights_by_phase[phase], self._factors, strict=True)
        expected = sum(weight * pow(factor, laps, MODULUS) for weight, factor in series)
        return hash(real.cells) == expected % MODULUS

    def _weights(self, now: Configuration) -> list[int]:
        """The value of each series at that configuration."""
        fingerprints = [hash(now.cells)]
        for _ in self._factors[1:]:
            now = leap(now, self._period)
            fingerprints.append(hash(now.cells))
        weights = []
        for factor in self._factors:
            # Cancel every other series, which scales this one by a known amount.
            others = [other for other in self._factors if other != factor]
            values = fingerprints
            for other in others:
                values = [later - other * earlier for earlier, later in pairwise(values)]
            scale = prod(factor - other for other in others)
            weights.append(values[0] * pow(scale, -1, MODULUS) % MODULUS)
        return weights


def regular_from(saved: list[Configuration], growth: Growth) -> int | None:
    """The first time from which the pattern has that growth, or None if it cannot be told.

    `saved` is some generations of its run, in order. Time counts from the first of them.
    """
    start = saved[0]
    regular = _Extrapolation(growth)
    period = growth.period
    late = growth.late
    if not regular.matches(leap(late, len(growth.steps) * period)):
        return None

    def in_phase(now: Configuration) -> Configuration:
        """Each new phase costs several leaps, so the search keeps to one for as long as it can."""
        return leap(now, (late.generation - now.generation) % period)

    if regular.matches(start):
        return 0
    index = bisect_left(saved, True, key=lambda each: regular.matches(in_phase(each)))
    before = in_phase(saved[index - 1]) if index else start
    after = in_phase(saved[index]).generation if index < len(saved) else late.generation
    while (gap := after - before.generation) > 1:
        unit = period if gap > period else 1
        middle = leap(before, unit << (gap // unit - 1).bit_length() - 1)
        if regular.matches(middle):
            after = middle.generation
        else:
            before = middle
    return after - start.generation
