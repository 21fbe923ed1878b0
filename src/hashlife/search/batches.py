"""The work that a worker is given: some consecutive soups, which it counts into a tally.

The native loop runs most soups, and the general analysis runs those that it cannot prove. An exact
lifespan is slow to find, so it is found only for a soup that may be among the longest.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.ash.pieces import shape_classifier
from hashlife.analysis.fate.soups import SoupFateFinder
from hashlife.analysis.growth.regularity import Growth
from hashlife.analysis.growth_census import growth_census
from hashlife.configuration import Configuration
from hashlife.engine.populations import COMMON_PERIOD
from hashlife.engine.soups import run_soups
from hashlife.search.plan import Plan
from hashlife.search.tally import Fate, Tally, lifespan_to_beat, ranked


class SoupBatch(NamedTuple):
    """Some consecutive soups of a search."""

    plan: Plan
    indexes: range
    lifespan_to_beat: int
    """Earlier soups fill the list of the longest with lifespans of at least this."""

    def run(self) -> Tally:
        counter = SoupCounter(self.plan, self.lifespan_to_beat)
        counter.count(self.indexes)
        return counter.tally(len(self.indexes))

    def __str__(self) -> str:
        first = self.indexes[0]
        last = self.indexes[-1]
        soups = f"soup {first}" if first == last else f"soups {first} to {last}"
        return f"{soups} of seed {self.plan.seed}"


class SoupCounter:
    """Adds up what becomes of soups. They may come in any order."""

    def __init__(self, plan: Plan, earlier_lifespan: int) -> None:
        """Earlier batches fill the list of the longest with at least `earlier_lifespan`."""
        self._plan = plan
        self._rule = plan.parsed_rule
        self._earlier_lifespan = earlier_lifespan
        self._died = 0
        self._counts: Counter[str] = Counter()
        self._first_indexes: dict[str, int] = {}
        self._longest: list[tuple[int, int]] = []
        self._unsettled: dict[Fate, list[int]] = defaultdict(list)
        self._growth: Counter[str] = Counter()
        self._ash_beside_growth: Counter[str] = Counter()

    def count(self, indexes: range) -> None:
        """Run soups in the native loop, and those that it cannot prove by the general analysis."""
        plan = self._plan
        soups = plan.soups
        bitmaps = b"".join(map(soups.bitmap, indexes))
        size = soups.width, soups.height
        ends = run_soups(bitmaps, size, self._rule, plan.limit, plan.most_cells)
        self._died += ends.died
        classify = shape_classifier(self._rule, 0, COMMON_PERIOD)
        for shape, count, first in ends.shapes:
            periodic = classify(shape)
            assert periodic
            for code, _ in periodic.objects:
                self._count_objects(code, count, indexes[first])

        candidates = []
        for index, settled_by in zip(indexes, ends.settled_by, strict=True):
            if settled_by is None:
                self.analyse(index)
            elif settled_by > self._earlier_lifespan:
                candidates.append((settled_by, index))
        # The longest go first, as their lifespans rule out most of the others.
        for settled_by, index in sorted(candidates, reverse=True):
            if not self._may_be_listed(settled_by):
                break
            finder = self._finder(index)
            ash = finder.find()
            assert isinstance(ash, Ash)
            self._list_lifespan(index, finder, ash)

    def analyse(self, index: int) -> None:
        """Run a soup to its end by the general analysis, and count what becomes of it."""
        finder = self._finder(index)
        ash = finder.find()
        if isinstance(ash, Growth):
            self._count_growth(finder.history.latest, ash)
        if not isinstance(ash, Ash):
            fate: Fate = "grows" if ash else "too large" if finder.is_too_large else "too long"
            self._unsettled[fate].append(index)
            return
        if not ash.pieces:
            self._died += 1
        for (code, _), count in ash.objects().items():
            self._count_objects(code, count, index)
        # The run ends no earlier than the lifespan, which is slow to find exactly.
        if self._may_be_listed(finder.history.now):
            self._list_lifespan(index, finder, ash)

    def tally(self, soups: int) -> Tally:
        objects = {code: (count, self._first_indexes[code]) for code, count in self._counts.items()}
        fates = {fate: (len(indexes), sorted(indexes)) for fate, indexes in self._unsettled.items()}
        growth = dict(self._growth)
        ash_beside_growth = dict(self._ash_beside_growth)
        return Tally(soups, self._died, objects, self._longest, fates, growth, ash_beside_growth)

    def _finder(self, index: int) -> SoupFateFinder:
        soup = Configuration(self._plan.soups.cells(index), self._rule)
        return SoupFateFinder(soup, self._plan.limit, most_cells=self._plan.most_cells)

    def _count_objects(self, code: str, count: int, first_index: int) -> None:
        self._counts[code] += count
        self._first_indexes[code] = min(first_index, self._first_indexes.get(code, first_index))

    def _count_growth(self, regular: Configuration, growth: Growth) -> None:
        growing, ash = growth_census(regular, growth)
        self._growth.update(growing)
        self._ash_beside_growth.update(ash)

    def _may_be_listed(self, lifespan: int) -> bool:
        """Whether a soup that lasts so long could be among the longest. It may win a tie here."""
        if self._plan.top == 0 or lifespan <= self._earlier_lifespan:
            return False
        return lifespan >= lifespan_to_beat(self._longest, self._plan.top)

    def _list_lifespan(self, index: int, finder: SoupFateFinder, ash: Ash) -> None:
        lifespan, _ = finder.history.lifespan(ash)
        self._longest = ranked([*self._longest, (lifespan, index)], self._plan.top)
