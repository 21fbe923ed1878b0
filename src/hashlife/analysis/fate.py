"""Runs a pattern on the plane until its fate is known.

The run goes in stretches. After each, the populations suggest what the pattern may have become, and
that is then checked on the cells. No clock is read, so the result is the same on every machine.
"""

from __future__ import annotations

from hashlife.analysis import growth
from hashlife.analysis.ash import Ash
from hashlife.analysis.escapes import EscapeWatcher
from hashlife.analysis.growth import Growth, RegularUntil
from hashlife.analysis.history import History
from hashlife.analysis.periods import Repetition
from hashlife.configuration import Configuration
from hashlife.engine.running import leap
from hashlife.engine.tiles import HIGHEST_LEVEL
from hashlife.engine.watching import COMMON_PERIOD, has_room, watchable
from hashlife.support import limits
from hashlife.support.control import UNWATCHED, Control

_FIRST_BACKOFF = 256
"""Generations to run after a calm that was not the end. Most often a ship was only passing by."""
_SMALL_POPULATION = 3000
_LEAST_SMALL_STRETCH = 4096
_LEAST_LARGE_STRETCH = 256
LEAST_JUMP = 4096
_WATCHED_WORK = 5_000_000
"""After this many tiles, and ten for each cell at the start, most generations are jumped over."""
_MOST_DOUBLINGS = 32
"""A pattern that is vast from the start may double its width this many times."""
_BYTES_PER_POPULATION = 80
_LONG_SERIES = 2**16
"""Once there are this many populations, long periods are looked for even if they show none."""

Fate = Ash | Growth | Repetition


class FateFinder:
    """Finds out whether a pattern settles or grows. Its `history` records the run."""

    _proves_growth = False
    """A search has no use for the proof, which must not change what its checkpoints count."""

    def __init__(
        self,
        start: Configuration,
        limit: int | None,
        control: Control = UNWATCHED,
        most_cells: int | None = None,
    ) -> None:
        self.history = History(start)
        self._watcher = EscapeWatcher(start)
        self._limit = limits.STUDIED_GENERATIONS if limit is None else limit
        self._jumps_extend_limit = limit is None
        self._most_cells = most_cells or limits.STUDIED_POPULATION
        # Proved jumps are free, so a pattern that went on making longer ones would have no end.
        self._highest_level = max(HIGHEST_LEVEL, start.cells.tree.level + _MOST_DOUBLINGS)
        self._control = control
        self._work_left = _WATCHED_WORK + 10 * start.cells.population
        self._min_generations = 0
        """The next stretch runs for at least this long, even if the population repeats."""
        self._backoff = _FIRST_BACKOFF
        self._proved_generations = 0
        """How many generations were jumped over because it was known what happens in them."""

    @property
    def _age(self) -> int:
        """The time to which the length of a stretch is in proportion."""
        return self.history.now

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
    def _generations_left(self) -> int | None:
        """How much further a jump may go, or None if jumps are free."""
        return None if self._jumps_extend_limit else self._limit - self.history.now

    def find(self) -> Fate | None:
        """The ash that the cells are from now on, or their growth. It is None at a limit."""
        while not self.is_too_large:
            finding, is_calm = self._run_and_explain()
            if isinstance(finding, Growth | Repetition):
                return finding
            if isinstance(finding, Ash):
                encounter = finding.next_encounter()
                if encounter is None:
                    return finding
                self._prepare_for_encounter(finding, encounter.times)
            else:
                self._wait_longer_if(is_calm)
                if finding:
                    self._jump_if_far(finding.last)
            if self.history.now >= self._limit:
                break
        return None

    def _run_and_explain(self) -> tuple[Fate | RegularUntil | None, bool]:
        """Run on. Tell what the cells then are, if that is known, and whether they seemed calm."""
        stretch = self._stretch_length()
        if self._must_jump(stretch):
            self._jump_by(2 * stretch)
            stretch = min(stretch // 8, _LONG_SERIES) + _LEAST_LARGE_STRETCH
        return self._watch_and_explain(stretch)

    def _watch_and_explain(self, stretch: int) -> tuple[Fate | RegularUntil | None, bool]:
        is_calm = self._watch(stretch)
        return None if self.is_too_large else self._explain(is_calm), is_calm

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

    def _stretch_length(self) -> int:
        is_small = self.history.populations[-1] < _SMALL_POPULATION
        least = _LEAST_SMALL_STRETCH if is_small else _LEAST_LARGE_STRETCH
        return max(self._age // 4, least)

    def _must_jump(self, stretch: int) -> bool:
        """Whether it has become too dear to count the population at every generation."""
        needed = (len(self.history.populations) + stretch) * _BYTES_PER_POPULATION
        return self._work_left < 0 or not has_room(needed)

    def _jump_by(self, most: int) -> None:
        history = self.history
        distance = max(min(most, self._limit - history.now), 0)
        history.jump_to(leap(history.latest, distance, self._control))

    def _watch(self, stretch: int) -> bool:
        """Run a stretch, and tell whether it ended early because the population repeats."""
        history = self.history
        count = min(stretch, self._limit - history.now)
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

    def _explain(self, is_calm: bool) -> Fate | RegularUntil | None:
        """What the latest cells are, if the populations suggest something that turns out true."""
        latest = self.history.latest
        series = self.history.populations
        if is_calm and (ash := Ash.of(latest, COMMON_PERIOD)):
            return ash
        period = growth.population_period(series[len(series) // 3 :])
        if period is None:
            if len(series) > _LONG_SERIES and _is_level(series):
                return Ash.of(latest, len(series) // 64)
            return None
        is_changing = len({series[-1], series[-1 - period], series[-1 - 2 * period]}) > 1
        if is_changing:
            return growth.examine(latest, period, self._generations_left, prove=self._proves_growth)
        return Ash.of(latest, max(4 * period, len(series) // 16, COMMON_PERIOD))


def _is_level(series: list[int]) -> bool:
    """Whether the last two quarters have much the same mean."""
    quarter = len(series) // 4
    earlier = sum(series[-2 * quarter : -quarter])
    later = sum(series[-quarter:])
    return abs(later - earlier) <= later // 1000
