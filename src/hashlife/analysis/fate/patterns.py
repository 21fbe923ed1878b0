"""Finds the fate of one pattern of any size, with tests that would be wasted on a soup.

It tries the whole pattern for a period before anything is split, and it looks for growth as soon as
the populations have repeated once.
"""

from __future__ import annotations

from array import array
from operator import attrgetter

from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.fate.populations import (
    LEAST_OVERLAP,
    changes_in,
    has_fallen,
    is_rising,
    lag_of_last_changes,
    lag_of_lines,
    likely_periods,
)
from hashlife.analysis.fate.run import LEAST_JUMP, Explanation, Fate, Look, Run
from hashlife.analysis.growth.regularity import Growth, RegularUntil, examine
from hashlife.analysis.periods.cycles import Repetition, cycle_between, first_to_repeat, least_cycle
from hashlife.configuration import Configuration
from hashlife.engine.populations import COMMON_PERIOD
from hashlife.engine.running import leap, leap_if_regular
from hashlife.support.control import UNWATCHED, Control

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


class PatternFateFinder:
    """Finds out whether a pattern settles, grows or repeats. Its `history` records the run."""

    def __init__(
        self, start: Configuration, limit: int | None, control: Control = UNWATCHED
    ) -> None:
        extra_work = start.cells.leaves * _WATCHED_GENERATIONS // _GENERATIONS_PER_TILE
        self._run = Run(start, limit, control, extra_work=extra_work, stays_young=True)
        self.history = self._run.history
        self._samples = 2 * _MORE_SAMPLES
        self._last_tried = start
        """The latest generation that was compared with the start."""
        self._series = self.history.populations
        self._changes = changes_in([])
        """The changes in that series, which a jump replaces."""
        self.growth_has_ended = False
        """Whether the pattern has grown regularly for a long time, and then stopped doing so."""

    @property
    def is_too_large(self) -> bool:
        return self._run.is_too_large

    def find(self) -> Fate | None:
        """The fate, or None at a limit. The cycle of a `Repetition` is the least."""
        if self._run.is_too_large and self._run.time_to_limit >= _VAST_PERIOD:
            return self._repetition_at(self.history.start, _VAST_PERIOD)
        return self._run.until_explained(self._look_further) or self._late_growth()

    def _look_further(self) -> Look:
        stretch = self._run.stretch_length()
        if self._run.must_jump(stretch):
            self._samples = min(self._samples + _MORE_SAMPLES, _MOST_SAMPLES)
            left = self._run.time_to_limit
            before_jump = self.history.latest.cells.population
            self._run.jump_by(min(2 * stretch, max(left - self._samples * _STRIDE, left % _STRIDE)))
            series = self._run.sample(self._samples, _STRIDE)
            if is_rising(series):
                return Look(self._checked_for_end(self._sampled_growth(series)), is_calm=False)
            lately = [before_jump, *series]
            if has_fallen(lately) and max(lately) > _FEW_CELLS:
                # It is neither ash nor steady growth yet, so a short look is enough.
                stretch = _LEAST_STRETCH
                self._samples = 0
        affordable = _STRETCH_WORK // (self.history.latest.cells.leaves + 1)
        if self._run.has_used_up_work:
            stretch = stretch // 8 + _LEAST_STRETCH
        is_calm = self._run.watch(min(stretch, max(affordable, _LEAST_STRETCH)))
        if self._run.is_too_large:
            return Look(None, is_calm)
        explanation = (
            self._return_to_start()
            or self._run.explain(is_calm, prove_growth=True)
            or self._early_growth()
        )
        return Look(self._checked_for_end(explanation), is_calm)

    def _sampled_growth(self, series: list[int]) -> Growth | RegularUntil | None:
        lag = lag_of_last_changes(changes_in(series), LEAST_OVERLAP)
        if lag is None or series[-1] <= series[-1 - lag]:
            return None
        return examine(self.history.latest, lag * _STRIDE, self._run.longest_jump)

    def _late_growth(self) -> Growth | None:
        """Growth that sets in after the default limit, if HashLife gets there with little work."""
        if self._run.longest_jump is not None or self.growth_has_ended:
            return None
        history = self.history
        for _ in range(_DOUBLINGS_PAST_LIMIT):
            population = history.latest.cells.population
            if self._run.is_too_large:
                break
            later = leap_if_regular(history.latest, 1 << history.now.bit_length(), _MOST_SQUARES)
            if later is None or later.cells.population <= population:
                break
            self._run.jump_past_limit(later)
            explanation = self._sampled_growth(self._run.sample(self._samples, _STRIDE))
            if isinstance(explanation, Growth):
                return explanation
        return None

    def _checked_for_end(self, explanation: Explanation | None) -> Explanation | None:
        if isinstance(explanation, RegularUntil):
            return self._after_growth(explanation) or explanation
        return explanation

    def _return_to_start(self) -> Repetition | None:
        history = self.history
        if history.has_jumped or not history.start.cells:
            return None
        for period in likely_periods(history.populations):
            generation = history.start.generation + period
            if generation > self._last_tried.generation:
                nearest = max(
                    self._last_tried, history.latest_by(period), key=attrgetter("generation")
                )
                self._last_tried = leap(nearest, generation - nearest.generation)
                if cycle := cycle_between(history.start, self._last_tried):
                    return Repetition(history.start, cycle)
        return None

    def _early_growth(self) -> Explanation | None:
        latest = self.history.latest
        series = self.history.populations
        lag = lag_of_last_changes(self._changes_so_far(), _LEAST_MATCH)
        if lag is None and series[-1] > _DEAR_TO_WATCH:
            lag = lag_of_lines(series, _LEAST_MATCH)
        if lag is None:
            return None
        if series[-1] > series[-1 - lag]:
            return examine(latest, lag, self._run.longest_jump)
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
        left = self._run.longest_jump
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
