"""Decides how to cut a run into strides. It runs nothing and reads no clock.

A run can be saved only between two calls of an engine, and HashLife does a whole count in one call.
So a run that must be saved goes in strides. Their lengths are powers of two, for which HashLife's
cached results serve again, and each is as long as the last one's pace allows in the time wanted.

That alone would spoil the runs in which 2^1000 generations cost little more than 2^10. So the first
stride is a try at the whole count, which is given up if it does not end at once. There is another
try whenever the pace has risen a lot, and now and then if the run would otherwise never end: a
board is seen to repeat only within one call. Little is lost when HashLife is stopped, since its
cache keeps the work, but the other engines lose all of it. A try is therefore short, unless the
last one led to a great gain.
"""

from __future__ import annotations

import math
from typing import NamedTuple

_SHORTEST_STRIDE_SECONDS = 1.0
_LONGEST_STRIDE_SECONDS = 60.0
_STRIDE_SHARE = 1 / 4
"""Between those two, a stride should take this share of the time that the run has had so far."""
_STRIDE_SECONDS_PER_SAVE_SECOND = 8
"""A pattern that is slow to save is large, so each stride has a high cost whatever its length."""

_SHORTEST_TRY_SECONDS = 0.1
_TRY_SHARE = 1 / 8
"""A try may take this share of the time that the run has had so far."""
_GAIN_FOR_A_TRY = 4
"""The pace must have doubled this many times since the last try."""
_ENDLESS_SECONDS = 365 * 24 * 3600
_AGEING_FOR_A_TRY = 4
"""A run that seems endless must be this many times as old as it was at the last try."""

_PATIENCE = 3
"""A stride is late when it has taken this many times as long as it should."""
_PATIENCE_WHEN_UNDER_WAY = 8
"""A late stride that is a quarter done may go on until it has taken this many times as long."""

_CLOCK_TICK = 1e-6


class Stride(NamedTuple):
    generations: int
    seconds: float
    """After this long, it is late."""

    @property
    def seconds_when_under_way(self) -> float:
        """How long it may go on once a quarter is done. A try gets what an ordinary stride has."""
        return max(_PATIENCE_WHEN_UNDER_WAY * self.seconds, _PATIENCE * _SHORTEST_STRIDE_SECONDS)

    def is_hopeless(self, done: int, seconds: float) -> bool:
        """Whether to give it up, when that many of its generations have taken that long."""
        is_under_way = 4 * done >= self.generations
        return seconds > (self.seconds_when_under_way if is_under_way else self.seconds)


class Planner:
    """Plans one run. It must be told how each stride went, and how long each save took.

    Lengths and paces are kept as logarithms to base 2, since counts are too large for floats.
    """

    def __init__(self, save_seconds: float) -> None:
        """`save_seconds` is a guess at how long a save will take."""
        self._save_seconds = save_seconds
        self._elapsed = 0.0
        """The time spent in strides that finished."""
        self._exponent = 0
        """An ordinary stride is two to this power generations."""
        self._try_seconds: float | None = _SHORTEST_TRY_SECONDS
        """The time allowed for a try at all that is left, if that is what comes next."""
        self._pace = math.inf
        self._pace_after_try = math.inf
        self._elapsed_at_try = _SHORTEST_STRIDE_SECONDS
        self._failures = 0
        self._failed_seconds = 0.0
        """These two are of the strides that have been given up since the last one finished."""

    def next(self, left: int) -> Stride:
        """The stride to take when the next stop is that many generations away."""
        length = 1 << self._exponent
        is_near = left <= length + length // 4
        if self._try_seconds is None and self._is_time_for_a_long_try(left):
            self._try_seconds = _TRY_SHARE * self._elapsed
            self._elapsed_at_try = self._elapsed
        if self._try_seconds is not None and not is_near:
            return Stride(left, self._try_seconds)
        generations = left if is_near else length
        if generations == 1:
            return Stride(1, math.inf)
        return Stride(generations, _PATIENCE * self._wanted_seconds())

    def finished(self, stride: Stride, seconds: float) -> None:
        self._elapsed += seconds
        # The work of the strides that were given up may have been what made this one quick.
        cost = max(seconds + self._failed_seconds, _CLOCK_TICK)
        self._pace = math.log2(stride.generations) - math.log2(cost)
        wanted = self._wanted_seconds()
        fitting = max(math.floor(self._pace + math.log2(wanted)), 0)
        if fitting > self._exponent or seconds > 2 * wanted:
            self._exponent = fitting
        self._consider_a_try()
        self._failures = 0
        self._failed_seconds = 0.0

    def gave_up(self, stride: Stride, done: int, seconds: float) -> None:
        """Note a stride that was hopeless when `done` of its generations were over."""
        self._failed_seconds += seconds
        reached = done.bit_length() - 1
        if self._try_seconds is not None:
            # It was only a try, so the ordinary stride is still good.
            reached = max(reached, self._exponent)
        # `done` may be true of only some of the cells, so back off faster at each failure in a row.
        shorter = stride.generations.bit_length() - 1 - (1 << self._failures)
        self._exponent = max(min(reached, shorter), 0)
        self._failures += 1
        self._try_seconds = None

    def saved(self, seconds: float) -> None:
        self._save_seconds = seconds

    def _wanted_seconds(self) -> float:
        """How long a stride should take now."""
        share = min(_STRIDE_SHARE * self._elapsed, _LONGEST_STRIDE_SECONDS)
        for_size = _STRIDE_SECONDS_PER_SAVE_SECOND * self._save_seconds
        return max(_SHORTEST_STRIDE_SECONDS, share, for_size)

    def _is_time_for_a_long_try(self, left: int) -> bool:
        seems_endless = math.log2(left) - self._pace > math.log2(_ENDLESS_SECONDS)
        return seems_endless and self._elapsed >= _AGEING_FOR_A_TRY * self._elapsed_at_try

    def _consider_a_try(self) -> None:
        has_gained = self._pace >= self._pace_after_try + _GAIN_FOR_A_TRY
        if has_gained or self._failures or self._try_seconds is not None:
            self._pace_after_try = self._pace
        if not has_gained:
            self._try_seconds = None
        elif self._failures:
            self._try_seconds = self._wanted_seconds()
        else:
            share = min(_TRY_SHARE * self._elapsed, _LONGEST_STRIDE_SECONDS)
            self._try_seconds = max(_SHORTEST_TRY_SECONDS, share)
