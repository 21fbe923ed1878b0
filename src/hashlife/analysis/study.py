"""Runs a pattern on the plane until its fate is known."""

from __future__ import annotations

from bisect import bisect_left

from hashlife import limits
from hashlife.analysis import growth
from hashlife.analysis.ash import Ash
from hashlife.analysis.growth import Growth, Upset
from hashlife.engine.clock import Progress
from hashlife.engine.law import Law, watchable
from hashlife.plane import Plane

_COMMON_WINDOW = 12
"""Nearly all ash and ships come back within this many generations."""
_LEAST_PATIENCE = 256
"""After a calm that was not the end. Most often a ship was only passing close to something."""
_LEAST_STRETCH = 4096
_WATCHED_WORK = 5_000_000
"""After this many tiles, and ten for each cell at the start, most generations are jumped over."""
_BLIND_FROM = 2**16
"""From this generation, long periods are looked for even if the population shows none."""


class Study:
    """Times count from the pattern's own generation. What a study finds is the same everywhere."""

    def __init__(
        self,
        cells: Plane,
        law: Law,
        limit: int | None,
        progress: Progress | None = None,
        most_cells: int | None = None,
    ) -> None:
        self.law = law
        self.cells = cells
        self.now = 0
        self.checkpoints = {0: cells}
        """In order of time."""
        self.populations = [cells.population]
        """One for each generation up to now, since the last jump."""
        self._limit = limits.STUDIED_GENERATIONS if limit is None else limit
        self._jumps_are_free = limit is None
        self._most_cells = most_cells or limits.STUDIED_POPULATION
        self._progress = progress
        self._work_left = _WATCHED_WORK + 10 * cells.population

    @property
    def law_now(self) -> Law:
        return self.law.later(self.now)

    @property
    def is_too_large(self) -> bool:
        return self.populations[-1] > self._most_cells or not watchable(self.cells)

    def conclude(self) -> Ash | Growth | None:
        """The pieces that the cells are from now on, or their growth. None at a limit."""
        patience, wariness = 0, _LEAST_PATIENCE
        while not self.is_too_large:
            calm = self._run_on(patience)
            if self.is_too_large:
                break
            finding = self._explain(calm)
            if isinstance(finding, Growth):
                return finding
            if isinstance(finding, Ash):
                if not (ahead := finding.encounters()):
                    return finding
                start, end, _ = min(ahead, key=lambda encounter: encounter.start)
                patience = end + 1
                if start > max(self.now, _LEAST_STRETCH):
                    patience -= start
                    finding = Upset(start, finding.at(start))
            elif calm:
                patience, wariness = min(wariness, self.now // 4), 4 * wariness
            else:
                patience = 0
            if isinstance(finding, Upset) and finding.generations > _LEAST_STRETCH:
                self._limit += finding.generations * self._jumps_are_free
                self._jump(*finding)
            if self.now >= self._limit:
                break
        return None

    def lifespan(self, ash: Ash) -> tuple[int, int]:
        """The first time from which the pattern is the pieces run apart, and its population."""
        differs = -1
        while True:
            time, cells = self._first_match(ash, differs)
            # Pieces can meet, and part as if they had not. The match before that does not count.
            interaction = ash.last_interaction(time - self.now)
            if interaction is None:
                return time, cells.population
            differs = self.now + interaction

    def peak(self, until: int) -> tuple[int, int] | None:
        """The highest population before that time, and when it first is. None after a jump."""
        missing = until - len(self.populations)
        if len(self.populations) <= self.now or missing > _BLIND_FROM:
            return None
        series = self.populations[:until]
        if missing > 0:
            series += self.law_now.watch(self.cells, missing).populations
        return max(series), series.index(max(series))

    def _run_on(self, patience: int) -> bool:
        """Run a stretch, and tell whether it ended early because the population repeats."""
        stretch = max(self.now // 4, _LEAST_STRETCH if self._is_small() else 256)
        if self._work_left < 0:
            leap = max(min(2 * stretch, self._limit - self.now), 0)
            self._jump(leap, self.law_now.advance(self.cells, leap, self._reporter()))
            stretch = min(stretch // 8, _BLIND_FROM) + 256
        count = min(stretch, self._limit - self.now)
        if count <= 0 or self.is_too_large:
            return True
        self.cells, populations, work = self.law_now.watch(
            self.cells, count, patience, self._reporter(), self._most_cells
        )
        self.now += len(populations)
        self.checkpoints[self.now] = self.cells
        self.populations += populations
        self._work_left -= work
        return len(populations) < count or self.now == self._limit

    def _is_small(self) -> bool:
        return self.populations[-1] < 3000

    def _jump(self, generations: int, cells: Plane) -> None:
        if generations:
            self.now += generations
            self.checkpoints[self.now] = self.cells = cells
            self.populations = [cells.population]

    def _reporter(self) -> Progress | None:
        report, start = self._progress, self.now
        return report and (lambda done: report(start + done))

    def _explain(self, calm: bool) -> Ash | Growth | Upset | None:
        law, series = self.law_now, self.populations
        if calm and (ash := Ash.of(self.cells, law, _COMMON_WINDOW)):
            return ash
        period = growth.population_period(series[len(series) // 3 :])
        if period and len({series[-1], series[-1 - period], series[-1 - 2 * period]}) > 1:
            return growth.examine(self.cells, law, period)
        if period or (len(series) > _BLIND_FROM and _is_level(series)):
            window = max(4 * period, len(series) // 16) if period else len(series) // 64
            return Ash.of(self.cells, law, max(window, _COMMON_WINDOW))
        return None

    def _first_match(self, ash: Ash, differs: int) -> tuple[int, Plane]:
        """Bisects for a time after `differs` at which the pattern has just become the pieces."""

        def matches(time: int, cells: Plane) -> bool:
            if time <= differs:
                return False
            expected = ash.at(time - self.now)
            return cells.population == expected.population and cells == expected

        saved = list(self.checkpoints.items())
        # Most often it is in the last stretch.
        last = len(saved) - 1
        if last and matches(*saved[last - 1]):
            last = bisect_left(saved, True, hi=last - 1, key=lambda pair: matches(*pair))
        if last == 0:
            return saved[0]
        (low, before), (high, after) = saved[last - 1 : last + 1]
        steady = self._steady_from(ash.period)
        guesses = [steady - 1, steady, steady + 4, high - 64]
        while high - low > 1:
            middle = next((time for time in guesses if low < time < high), (low + high) // 2)
            cells = self.law.later(low).advance(before, middle - low)
            if matches(middle, cells):
                high, after = middle, cells
            else:
                low, before = middle, cells
        return high, after

    def _steady_from(self, period: int) -> int:
        """When the population took on that period, as far as is known. Often the lifespan."""
        series = self.populations
        start = len(series) - period
        while start > 0 and series[start - 1] == series[start - 1 + period]:
            start -= 1
        return self.now + 1 - len(series) + start


def _is_level(series: list[int]) -> bool:
    """Whether the last two quarters have much the same mean."""
    quarter = len(series) // 4
    earlier, later = sum(series[-2 * quarter : -quarter]), sum(series[-quarter:])
    return abs(later - earlier) <= later // 1000
