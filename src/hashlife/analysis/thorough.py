"""Finds the fate of one pattern of any size, with tests that would be wasted on a soup.

It tries the whole pattern for a period before anything is split, and it looks for growth as soon as
the populations have repeated once.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter

from hashlife.analysis import growth
from hashlife.analysis.ash import Ash
from hashlife.analysis.fate import LEAST_JUMP, Fate, FateFinder
from hashlife.analysis.growth import Growth, RegularUntil
from hashlife.analysis.periods import Repetition, cycle_between, first_to_repeat, least_cycle
from hashlife.analysis.trend import (
    changes_in,
    has_fallen,
    is_rising,
    lag_of_last_changes,
    lag_of_lines,
)
from hashlife.configuration import Configuration
from hashlife.engine.running import leap, leap_if_regular
from hashlife.engine.watching import COMMON_PERIOD
from hashlife.support.control import UNWATCHED, Control

_LEAST_OVERLAP = 8
"""A period is tried once this many populations have come round again."""
_LEAST_MATCH = 48
"""Growth is examined once this many changes of population have come round again."""
_DEAR_TO_WATCH = 10_000
"""Up to this population, a second search for a period is not worth its cost."""
_LAGS_IN_WINDOW = 4
"""Ash may take this many periods of its population to come back, as a glider does."""
_WATCHED_GENERATIONS = 4096
"""However large the pattern is, about this many generations are counted before any is jumped."""
_GENERATIONS_PER_TILE = 6
_STRETCH_WORK = 2**25
"""A stretch has at most this many generations times leaves, unless that makes it very short."""
_LEAST_STRETCH = 64
_STRIDE = 1024
"""Once generations are jumped, the population is sampled at intervals of this many."""
_MORE_SAMPLES = 16
_MOST_SAMPLES = 512
_FEW_CELLS = 1000
"""The population of larger ash seldom swings widely."""
_DOUBLINGS_PAST_LIMIT = 3
_VAST_PERIOD = 120
"""A pattern that is too large to watch is tried for the divisors of this."""
_DOUBLINGS_TO_SETTLE = 8
_MOST_SQUARES = 2**20


class ThoroughFinder(FateFinder):
    """A `FateFinder` that may also find a `Repetition`, whose cycle is then the least."""

    _proves_growth = True

    def __init__(
        self, start: Configuration, limit: int | None, control: Control = UNWATCHED
    ) -> None:
        super().__init__(start, limit, control)
        self._work_left += start.cells.leaves * _WATCHED_GENERATIONS // _GENERATIONS_PER_TILE
        self._samples = 2 * _MORE_SAMPLES
        self._last_tried = start
        """The latest generation that was compared with the start."""
        self._series = self.history.populations
        self._changes = changes_in([])
        """The changes in that series, which a jump replaces."""
        self.growth_has_ended = False
        """Whether the pattern has grown regularly for a long time, and then stopped doing so."""

    @property
    def _age(self) -> int:
        """What follows a proved jump is as young as it would be if the way had been short."""
        return self.history.now - self._proved_generations

    def find(self) -> Fate | None:
        if self.is_too_large and self._limit >= _VAST_PERIOD:
            return self._repetition_at(self.history.start, _VAST_PERIOD)
        return super().find() or self._late_growth()

    def _run_and_explain(self) -> tuple[Fate | RegularUntil | None, bool]:
        stretch = self._stretch_length()
        if self._must_jump(stretch):
            self._samples = min(self._samples + _MORE_SAMPLES, _MOST_SAMPLES)
            left = self._limit - self.history.now
            before_jump = self.history.latest.cells.population
            self._jump_by(min(2 * stretch, max(left - self._samples * _STRIDE, left % _STRIDE)))
            series = self._sample()
            if is_rising(series):
                return self._checked_for_end(self._sampled_growth(series)), False
            lately = [before_jump, *series]
            if has_fallen(lately) and max(lately) > _FEW_CELLS:
                # It is neither ash nor steady growth yet, so a short look is enough.
                stretch = _LEAST_STRETCH
                self._samples = 0
        affordable = _STRETCH_WORK // (self.history.latest.cells.leaves + 1)
        if self._work_left < 0:
            stretch = stretch // 8 + _LEAST_STRETCH
        return self._watch_and_explain(min(stretch, max(affordable, _LEAST_STRETCH)))

    def _sample(self) -> list[int]:
        """Run on in strides, which HashLife may do far faster than single generations."""
        history = self.history
        now = history.latest
        series = [now.cells.population]
        room = min(self._limit - history.now, history.now) // _STRIDE
        while len(series) <= min(self._samples, room) and series[-1] <= self._most_cells:
            now = leap(now, _STRIDE, self._control)
            series.append(now.cells.population)
            if has_fallen((max(series), series[-1])):
                break
        history.jump_to(now)
        return series

    def _sampled_growth(self, series: list[int]) -> Growth | RegularUntil | None:
        lag = lag_of_last_changes(changes_in(series), _LEAST_OVERLAP)
        if lag is None or series[-1] <= series[-1 - lag]:
            return None
        return growth.examine(self.history.latest, lag * _STRIDE, self._generations_left)

    def _late_growth(self) -> Growth | None:
        """Growth that sets in after the default limit, if HashLife gets there with little work."""
        if not self._jumps_extend_limit or self.growth_has_ended:
            return None
        history = self.history
        for _ in range(_DOUBLINGS_PAST_LIMIT):
            population = history.latest.cells.population
            if self.is_too_large:
                break
            later = leap_if_regular(history.latest, 1 << history.now.bit_length(), _MOST_SQUARES)
            if later is None or later.cells.population <= population:
                break
            history.jump_to(later)
            self._limit = 2 * history.now
            finding = self._sampled_growth(self._sample())
            if isinstance(finding, Growth):
                return finding
        return None

    def _explain(self, is_calm: bool) -> Fate | RegularUntil | None:
        finding = self._return_to_start() or super()._explain(is_calm) or self._early_growth()
        return self._checked_for_end(finding)

    def _checked_for_end(self, finding: Fate | RegularUntil | None) -> Fate | RegularUntil | None:
        if isinstance(finding, RegularUntil):
            return self._after_growth(finding) or finding
        return finding

    def _return_to_start(self) -> Repetition | None:
        history = self.history
        if history.has_jumped or not history.start.cells:
            return None
        for period in _likely_periods(history.populations):
            generation = history.start.generation + period
            if generation > self._last_tried.generation:
                nearest = max(
                    self._last_tried, history.latest_by(period), key=attrgetter("generation")
                )
                self._last_tried = leap(nearest, generation - nearest.generation)
                if cycle := cycle_between(history.start, self._last_tried):
                    return Repetition(history.start, cycle)
        return None

    def _early_growth(self) -> Fate | RegularUntil | None:
        latest = self.history.latest
        series = self.history.populations
        lag = lag_of_last_changes(self._changes_so_far(), _LEAST_MATCH)
        if lag is None and series[-1] > _DEAR_TO_WATCH:
            lag = lag_of_lines(series, _LEAST_MATCH)
        if lag is None:
            return None
        if series[-1] > series[-1 - lag]:
            return growth.examine(latest, lag, self._generations_left)
        # One repeat may be chance, and splitting the pattern costs far more than running on.
        now = latest
        for _ in range(_LAGS_IN_WINDOW):
            now = leap(now, lag)
            if now.cells.population != series[-1]:
                return None
        return Ash.of(latest, max(_LAGS_IN_WINDOW * lag, COMMON_PERIOD))

    def _changes_so_far(self) -> array[int]:
        """The changes in the history's populations. Only those that are new are worked out."""
        series = self.history.populations
        if series is not self._series:
            self._series = series
            self._changes = changes_in([])
        self._changes += changes_in(series[len(self._changes) :])
        return self._changes

    def _after_growth(self, ended: RegularUntil) -> Repetition | None:
        """What a long growth has turned into, if it soon repeats. It may be too large to watch."""
        now = ended.last
        if now.generation - self.history.latest.generation <= LEAST_JUMP:
            return None
        self.growth_has_ended = True
        left = self._generations_left
        for doublings in range(_DOUBLINGS_TO_SETTLE):
            later = leap_if_regular(now, ended.period << doublings, _MOST_SQUARES)
            if later is None:
                break
            now = later
            if left is not None and now.generation - self.history.latest.generation > left:
                break
            if repetition := self._repetition_at(now, ended.period):
                self.history.jump_to(now)
                return repetition
        return None

    def _repetition_at(self, now: Configuration, period: int) -> Repetition | None:
        """How the pattern comes to repeat, if by that configuration it has such a period."""
        later = leap_if_regular(now, period, _MOST_SQUARES)
        cycle = later and cycle_between(now, later)
        least = cycle and least_cycle(now, cycle)
        if least is None:
            return None
        return Repetition(first_to_repeat(self.history.latest, now.generation, period), least)


def _likely_periods(series: list[int]) -> Iterator[int]:
    """The periods that all the populations have, up to a small multiple of the least."""
    longest = len(series) - _LEAST_OVERLAP
    head = series[:_LEAST_OVERLAP]
    tail = series[-_LEAST_OVERLAP:]
    period = 0
    with suppress(ValueError):
        while True:
            period = series.index(series[0], period + 1, longest + 1)
            ends_agree = (
                series[period : period + _LEAST_OVERLAP] == head
                and series[-period - _LEAST_OVERLAP : -period] == tail
            )
            if ends_agree and series[period:] == series[:-period]:
                longest = min(longest, COMMON_PERIOD * period)
                yield period
