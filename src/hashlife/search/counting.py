"""Adds up what becomes of the patterns of a batch.

The native loop runs most patterns, and the general analysis runs those that it cannot prove. An
exact lifespan costs more, so it is found only for a pattern that may be among the longest.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.ash.pieces import shape_classifier
from hashlife.analysis.fate.soups import SoupFateFinder
from hashlife.analysis.growth.regularity import Growth
from hashlife.analysis.growth_census import growth_census
from hashlife.configuration import Configuration
from hashlife.engine.islands import Shape
from hashlife.engine.populations import COMMON_PERIOD
from hashlife.engine.soups import run_lives, run_soups
from hashlife.search.plan import AnyPlan
from hashlife.search.tally import Fate, Life, Tally, ToBeat, lifespan_to_beat
from hashlife.support import limits

_TIMED_AT_ONCE = 16


class Contender(NamedTuple):
    """A pattern that is proved to settle, and whose exact lifespan is not known."""

    settled_by: int
    number: int
    """Its index."""
    dies: bool


class Ranking:
    """The longest lives in a batch, as far as they can also beat those of earlier batches."""

    def __init__(self, top: int, earlier_lifespan: int) -> None:
        self._top = top
        self._earlier_lifespan = earlier_lifespan
        self.lives: list[Life] = []

    @property
    def to_beat(self) -> int:
        """The lifespan that a pattern must exceed, if it comes after all of these."""
        return max(self._earlier_lifespan, lifespan_to_beat(self.lives, self._top))

    def may_take(self, lifespan: int, index: int) -> bool:
        if lifespan <= self._earlier_lifespan or self._top == 0:
            return False
        return len(self.lives) < self._top or _place((lifespan, index)) < _place(self.lives[-1])

    def offer(self, lifespan: int, index: int) -> None:
        if self.may_take(lifespan, index):
            insort(self.lives, (lifespan, index), key=_place)
            del self.lives[self._top :]


def _place(life: Life) -> tuple[int, int]:
    lifespan, index = life
    return -lifespan, index


class FateCounter(ABC):
    """Adds up what becomes of patterns, which may come in any order."""

    def __init__(self, plan: AnyPlan, to_beat: ToBeat) -> None:
        self.rule = plan.parsed_rule
        self.limit = plan.limit
        self.died = 0
        self.longest = Ranking(plan.top, to_beat.longest)
        self.diehards = Ranking(plan.top, to_beat.diehards)
        self.unsettled: dict[Fate, list[int]] = defaultdict(list)
        self._counts: Counter[str] = Counter()
        self._first_indexes: dict[str, int] = {}
        self._growth: Counter[str] = Counter()
        self._ash_beside_growth: Counter[str] = Counter()

    @abstractmethod
    def pattern(self, index: int) -> Configuration:
        """The pattern that has that index."""

    @abstractmethod
    def most_cells(self, index: int) -> int:
        """The population past which that pattern is given up."""

    def count_bitmaps(self, indexes: Sequence[int], bitmaps: bytes, size: tuple[int, int]) -> None:
        """Run patterns in the native loop, and those that it cannot prove by the general analysis.

        The indexes must rise.
        """
        most_cells = limits.SEARCH_POPULATION + size[0] * size[1]
        ends = run_soups(bitmaps, size, self.rule, self.limit, most_cells)
        self.died += len(ends.dead)
        for shape, count, first in ends.shapes:
            for code in self.codes_of(shape):
                self.count_objects(code, count, indexes[first])

        dead = set(ends.dead)
        to_beat = self.longest.to_beat - 1  # an earlier index wins a tie
        contenders = []
        for place, settled_by in enumerate(ends.settled_by):
            if settled_by is None:
                self.analyse(indexes[place])
            elif settled_by > to_beat or place in dead:
                contenders.append(Contender(settled_by, indexes[place], place in dead))
        self.rank(contenders)

    def analyse(self, index: int) -> None:
        """Run a pattern to its end by the general analysis, and count what becomes of it."""
        finder = self.finder(index)
        ash = finder.find()
        if isinstance(ash, Growth):
            self._count_growth(finder.history.latest, ash)
        if not isinstance(ash, Ash):
            fate: Fate = "grows" if ash else "too large" if finder.is_too_large else "too long"
            self.unsettled[fate].append(index)
            return
        dies = not ash.pieces
        self.died += dies
        for (code, _), count in ash.objects().items():
            self.count_objects(code, count, index)
        # The run ends no earlier than the lifespan, which is slow to find exactly.
        if self._may_be_listed(Contender(finder.history.now, index, dies)):
            lifespan, _ = finder.history.lifespan(ash)
            self.offer(lifespan, index, dies)

    def rank(self, contenders: Iterable[Contender]) -> None:
        """List those that are among the longest-lived, or the diehards."""
        # The longest go first, as their lifespans rule out most of the others.
        in_order = sorted(contenders, key=lambda one: _place((one.settled_by, one.number)))
        hopeful: Iterator[Contender] = filter(self._may_be_listed, in_order)
        while some := list(islice(hopeful, _TIMED_AT_ONCE)):
            lifespans = self.lifespans([one.number for one in some])
            for (_, index, dies), lifespan in zip(some, lifespans, strict=True):
                self.offer(lifespan, index, dies)

    def lifespans(self, indexes: Sequence[int]) -> list[int]:
        """The exact lifespans of patterns that are known to settle within the limit."""
        quick = self.quick_lifespans(indexes, self.limit)
        return [
            self._lifespan(index) if lifespan is None else lifespan
            for index, lifespan in zip(indexes, quick, strict=True)
        ]

    def quick_lifespans(self, indexes: Sequence[int], limit: int | None) -> list[int | None]:
        """The lifespans that the native loop can prove, of patterns at an even generation."""
        if not indexes:
            return []
        lives = run_lives([self.pattern(index).cells for index in indexes], self.rule, 0, limit)
        return [life.lifespan if life else None for life in lives]

    def offer(self, lifespan: int, index: int, dies: bool) -> None:
        self.longest.offer(lifespan, index)
        if dies:
            self.diehards.offer(lifespan, index)

    def finder(self, index: int) -> SoupFateFinder:
        return SoupFateFinder(self.pattern(index), self.limit, most_cells=self.most_cells(index))

    def codes_of(self, shape: Shape) -> list[str]:
        """The objects in a shape that the native loop has left."""
        periodic = shape_classifier(self.rule, 0, COMMON_PERIOD)(shape)
        assert periodic
        return [code for code, _ in periodic.objects]

    def count_objects(self, code: str, count: int, first_index: int) -> None:
        self._counts[code] += count
        self._first_indexes[code] = min(first_index, self._first_indexes.get(code, first_index))

    def tally(self, soups: int) -> Tally:
        objects = {code: (count, self._first_indexes[code]) for code, count in self._counts.items()}
        fates = {
            fate: (len(indexes), sorted(indexes)[: limits.SEARCH_LISTED])
            for fate, indexes in self.unsettled.items()
            if indexes
        }
        return Tally(
            soups=soups,
            died=self.died,
            objects=objects,
            longest=self.longest.lives,
            unsettled=fates,
            growth=dict(self._growth),
            ash_beside_growth=dict(self._ash_beside_growth),
            diehards=self.diehards.lives,
            specimens=[],
        )

    def _lifespan(self, index: int) -> int:
        finder = self.finder(index)
        ash = finder.find()
        assert isinstance(ash, Ash)
        lifespan, _ = finder.history.lifespan(ash)
        return lifespan

    def _may_be_listed(self, contender: Contender) -> bool:
        settled_by, index, dies = contender
        if dies and self.diehards.may_take(settled_by, index):
            return True
        return self.longest.may_take(settled_by, index)

    def _count_growth(self, regular: Configuration, growth: Growth) -> None:
        growing, ash = growth_census(regular, growth)
        self._growth.update(growing)
        self._ash_beside_growth.update(ash)
