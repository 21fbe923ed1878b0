"""The record of a pattern's run on the plane: saved generations, and populations."""

from __future__ import annotations

from bisect import bisect_left

from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.markings import live_cells, live_population
from hashlife.configuration import Configuration
from hashlife.engine.populations import Watched, watch
from hashlife.engine.running import leap

_MOST_EXTRA_GENERATIONS = 2**16
"""The peak is not worth running further than this beyond the end of the record."""


class History:
    """Times count from the generation of the start."""

    def __init__(self, start: Configuration) -> None:
        self.start = start
        self.latest = start
        self.now = 0
        """The time of the latest configuration."""
        self.saved = {0: start}
        """Some of the configurations so far, in order of time."""
        self.populations = [start.cells.population]
        """The population at each generation up to now, since the last jump."""
        self._before_jump: dict[int, int] = {}
        """The populations that were counted before that, at times that are powers of two."""

    @property
    def has_jumped(self) -> bool:
        """Whether the population of any generation so far is missing from the record."""
        return len(self.populations) <= self.now

    def extend(self, watched: Watched) -> None:
        """Go on to the end of a run in which every generation was counted."""
        self._save(watched.end)
        self.populations += watched.populations

    def jump_to(self, later: Configuration) -> None:
        """Go on to a later configuration, with no record of the populations on the way."""
        if later.generation > self.latest.generation:
            self._before_jump |= self._counted_at_powers_of_two()
            self._save(later)
            self.populations = [later.cells.population]

    def sampled_populations(self) -> dict[int, int]:
        """The populations at some times, spread over the whole run."""
        saved = {time: each.cells.population for time, each in self.saved.items()}
        return saved | self._before_jump | self._counted_at_powers_of_two()

    def _counted_at_powers_of_two(self) -> dict[int, int]:
        since = self.now + 1 - len(self.populations)
        times = (1 << power for power in range(since.bit_length(), self.now.bit_length()))
        return {time: self.populations[time - since] for time in times}

    def _save(self, later: Configuration) -> None:
        self.latest = later
        self.now = later.generation - self.start.generation
        self.saved[self.now] = later

    def latest_by(self, time: int) -> Configuration:
        """The last configuration that was saved no later than that time."""
        return self.saved[max(saved for saved in self.saved if saved <= time)]

    def lifespan(self, ash: Ash) -> tuple[int, int]:
        """The first time from which the pattern is that ash, and its population then.

        The ash must be that of the latest configuration.
        """
        last_difference = -1
        while True:
            time, settled = self._first_match(ash, last_difference)
            # Pieces can meet, and part as if they had not. The match before that does not count.
            interaction = ash.last_interaction(time - self.now)
            if interaction is None:
                return time, live_population(settled)
            last_difference = self.now + interaction

    def peak(self, until: int) -> tuple[int, int] | None:
        """The highest population before that time, and when it is first reached.

        It is None if generations were jumped over.
        """
        missing = until - len(self.populations)
        if self.has_jumped or missing > _MOST_EXTRA_GENERATIONS:
            return None
        series = self.populations[:until]
        if missing > 0:
            series += watch(self.latest, missing).populations
        highest = max(series)
        return highest, series.index(highest)

    def _first_match(self, ash: Ash, last_difference: int) -> tuple[int, Configuration]:
        """Bisect for a time after `last_difference` when the pattern has just become the ash."""

        def matches(time: int, configuration: Configuration) -> bool:
            if time <= last_difference:
                return False
            expected = ash.at(time - self.now)
            cells = live_cells(configuration)
            return cells.population == expected.population and cells == expected

        saved = list(self.saved.items())
        # Most often it is in the last stretch.
        index = len(saved) - 1
        if index and matches(*saved[index - 1]):
            index = bisect_left(saved, True, hi=index - 1, key=lambda pair: matches(*pair))
        if index == 0:
            return saved[0]
        low, before = saved[index - 1]
        high, after = saved[index]
        steady = self._steady_from(ash.period)
        guesses = [steady - 1, steady, steady + 4, high - 64]
        while high - low > 1:
            time = next((guess for guess in guesses if low < guess < high), (low + high) // 2)
            middle = leap(before, time - low)
            if matches(time, middle):
                high, after = time, middle
            else:
                low, before = time, middle
        return high, after

    def _steady_from(self, period: int) -> int:
        """When the population took on that period, as far as is known. It is often the lifespan."""
        series = self.populations
        start = len(series) - period
        while start > 0 and series[start - 1] == series[start - 1 + period]:
            start -= 1
        return self.now + 1 - len(series) + start
