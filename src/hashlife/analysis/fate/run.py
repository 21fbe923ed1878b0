"""A run of a pattern on the plane, which goes on until its fate is known or a limit is reached.

The run goes in stretches. After each, the populations suggest what the pattern may have become, and
that is then checked on the cells. No clock is read, so the result is the same on every machine.

A `Run` keeps the record and the limits, and has the moves: to watch, to jump, to sample and to
explain. Its owner decides which of them make up the next look at the pattern.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.fate.escapes import EscapeWatcher
from hashlife.analysis.fate.history import History
from hashlife.analysis.fate.populations import has_fallen, is_level, population_period
from hashlife.analysis.growth.regularity import Growth, RegularUntil, examine
from hashlife.analysis.periods.cycles import Repetition
from hashlife.configuration import Configuration
from hashlife.engine.algorithms.tiles import HIGHEST_LEVEL
from hashlife.engine.populations import COMMON_PERIOD, has_room, watchable
from hashlife.engine.running import leap
from hashlife.support import limits
from hashlife.support.control import UNWATCHED, Control

_FIRST_BACKOFF = 256
"""Generations to run after a calm that was not the end. Most often a ship was only passing by."""
_SMALL_POPULATION = 3000
_LEAST_SMALL_STRETCH = 4096
LEAST_LARGE_STRETCH = 256
LEAST_JUMP = 4096
_WATCHED_WORK = 5_000_000
"""After this many tiles, and ten for each cell at the start, most generations are jumped over."""
_MOST_DOUBLINGS = 32
"""A pattern that is vast from the start may double its width this many times."""
_BYTES_PER_POPULATION = 80
LONG_SERIES = 2**16
"""Once there are this many populations, long periods are looked for even if they show none."""

Fate = Ash | Growth | Repetition
Explanation = Fate | RegularUntil
"""What the cells are for now. Ash may yet have an encounter, and regular growth may end."""


class Look(NamedTuple):
    """What was seen at the end of a stretch."""

    explanation: Explanation | None
    is_calm: bool
    """Whether the population seemed to repeat."""


class Run:
    """The record of a run, in its `history`, and what is left of its limits.

    `extra_work` lets more generations be counted before any is jumped over. With `stays_young`,
    the stretches after a proved jump are as short as they would be if the way had been short.
    """

    def __init__(
        self,
        start: Configuration,
        limit: int | None,
        control: Control = UNWATCHED,
        *,
        most_cells: int | None = None,
        extra_work: int = 0,
        stays_young: bool = False,
    ) -> None:
        self.history = History(start)
        self._watcher = EscapeWatcher(start)
        self._limit = limits.STUDIED_GENERATIONS if limit is None else limit
        self._jumps_extend_limit = limit is None
        self._most_cells = most_cells or limits.STUDIED_POPULATION
        # Proved jumps are free, so a pattern that went on making longer ones would have no end.
        self._highest_level = max(HIGHEST_LEVEL, start.cells.tree.level + _MOST_DOUBLINGS)
        self._control = control
        self._work_left = _WATCHED_WORK + 10 * start.cells.population + extra_work
        self._stays_young = stays_young
        self._min_generations = 0
        """The next stretch runs for at least this long, even if the population repeats."""
        self._backoff = _FIRST_BACKOFF
        self._proved_generations = 0
        """How many generations were jumped over because it was known what happens in them."""

    @property
    def _age(self) -> int:
        """The time to which the length of a stretch is in proportion."""
        return self.history.now - (self._proved_generations if self._stays_young else 0)

    @property
    def is_too_large(self) -> bool:
        history = self.history
        cells = history.latest.cells
        return (
            history.populations[-1] > self._most_cells
            or cells.tree.level > self._highest_level
            or not watchable(cells)
        )

    @property
    def has_used_up_work(self) -> bool:
        return self._work_left < 0

    @property
    def time_to_limit(self) -> int:
        return self._limit - self.history.now

    @property
    def longest_jump(self) -> int | None:
        """How far a proved jump may go. Under the default limit they are free, and it is None."""
        return None if self._jumps_extend_limit else self.time_to_limit

    def until_explained(self, look_further: Callable[[], Look]) -> Fate | None:
        """The ash that the cells are from now on, or their growth. It is None at a limit."""
        while not self.is_too_large:
            explanation, is_calm = look_further()
            if isinstance(explanation, Growth | Repetition):
                return explanation
            if isinstance(explanation, Ash):
                encounter = explanation.next_encounter()
                if encounter is None:
                    return explanation
                self._prepare_for_encounter(explanation, encounter.times)
            else:
                self._wait_longer_if(is_calm)
                if explanation:
                    self._jump_if_far(explanation.last)
            if self.history.now >= self._limit:
                break
        return None

    def stretch_length(self) -> int:
        is_small = self.history.populations[-1] < _SMALL_POPULATION
        least = _LEAST_SMALL_STRETCH if is_small else LEAST_LARGE_STRETCH
        return max(self._age // 4, least)

    def must_jump(self, stretch: int) -> bool:
        """Whether it has become too dear to count the population at every generation."""
        needed = (len(self.history.populations) + stretch) * _BYTES_PER_POPULATION
        return self.has_used_up_work or not has_room(needed)

    def jump_by(self, most: int) -> None:
        """Run on without counting, though not past the limit."""
        history = self.history
        distance = max(min(most, self.time_to_limit), 0)
        history.jump_to(leap(history.latest, distance, self._control))

    def sample(self, most: int, stride: int) -> list[int]:
        """The populations at up to that many strides, which HashLife may take far faster."""
        history = self.history
        now = history.latest
        series = [now.cells.population]
        room = min(self.time_to_limit, history.now) // stride
        while len(series) <= min(most, room) and series[-1] <= self._most_cells:
            now = leap(now, stride, self._control)
            series.append(now.cells.population)
            if has_fallen((max(series), series[-1])):
                break
        history.jump_to(now)
        return series

    def jump_past_limit(self, later: Configuration) -> None:
        """Go on to a generation that was cheap to reach, with as long again to look at it."""
        self.history.jump_to(later)
        self._limit = 2 * self.history.now

    def watch(self, stretch: int) -> bool:
        """Run a stretch, and tell whether it ended early because the population repeats."""
        history = self.history
        count = min(stretch, self.time_to_limit)
        if count <= 0 or self.is_too_large:
            return True
        watched = self._watcher.watch(
            history.latest,
            count,
            self._control,
            stop_if_calm_after=self._min_generations,
            most_cells=self._most_cells,
        )
        history.extend(watched)
        self._work_left -= watched.work
        self._control.reached(history.latest.generation)
        return len(watched.populations) < count or history.now == self._limit

    def explain(self, is_calm: bool, *, prove_growth: bool) -> Explanation | None:
        """What the latest cells are, if the populations suggest something that turns out true."""
        latest = self.history.latest
        series = self.history.populations
        if is_calm and (ash := Ash.of(latest, COMMON_PERIOD)):
            return ash
        period = population_period(series[len(series) // 3 :])
        if period is None:
            if len(series) > LONG_SERIES and is_level(series):
                return Ash.of(latest, len(series) // 64)
            return None
        is_changing = len({series[-1], series[-1 - period], series[-1 - 2 * period]}) > 1
        if is_changing:
            return examine(latest, period, self.longest_jump, prove=prove_growth)
        return Ash.of(latest, max(4 * period, len(series) // 16, COMMON_PERIOD))

    def _prepare_for_encounter(self, ash: Ash, times: range) -> None:
        """Make sure that the next stretch sees the encounter out, and jump to it if it is far."""
        self._min_generations = times.stop
        if times.start > max(self._age, LEAST_JUMP):
            self._min_generations -= times.start
            self._jump_if_far(ash.start.with_cells(ash.at(times.start), after=times.start))

    def _wait_longer_if(self, was_calm: bool) -> None:
        if was_calm:
            # The population repeated but the cells had not settled, so trust the next repeat less.
            self._min_generations = min(self._backoff, self._age // 4)
            self._backoff *= 4
        else:
            self._min_generations = 0

    def _jump_if_far(self, later: Configuration) -> None:
        distance = later.generation - self.history.latest.generation
        if distance > LEAST_JUMP:
            if self._jumps_extend_limit:
                self._limit += distance
            self._proved_generations += distance
            self.history.jump_to(later)
