"""A search of every pattern that fits a box.

Most patterns soon become the same as an earlier one, the *founder* of their future, and only
founders are run to their ends: see native/engines/boxes/merger.hpp. A worker remembers its futures
from one batch to the next. That saves time, and changes no result.
"""

from __future__ import annotations

import warnings
from typing import NamedTuple

from hashlife.analysis.ash.ash import Ash
from hashlife.configuration import Configuration
from hashlife.engine.merging import new_merger
from hashlife.engine.soups import run_soups
from hashlife.search.arrangements import arrangement_at, cells_of, pattern_count
from hashlife.search.counting import Contender, FateCounter
from hashlife.search.findings import Findings, Shown, findings, rle_of
from hashlife.search.plan import BoxPlan
from hashlife.search.running import Search
from hashlife.search.tally import Tally, ToBeat
from hashlife.support import limits, settings
from hashlife.support.errors import HashlifeWarning
from hashlife.support.text import duration

_ARRANGEMENTS_AT_ONCE = 2**17
"""A batch is merged in pieces of this size, between which memory is given back."""

_SHARE_OF_MEMORY = 3
"""The futures may take one part in this many of a worker's memory."""

_LONGEST_NATIVE_LIFE = 2**30
"""Native code holds generations in 32 bits."""

_USUAL_RATE = 300_000
"""The patterns that a worker gets through in a second, in Life."""
_LEAST_SECONDS_TO_MENTION = 600


class BoxSearch(Search):
    """All the patterns of a plan. Its pieces of work are the plan's arrangements, in order."""

    plan: BoxPlan
    soups: int
    largest_batch = 2**20
    noun = "pattern"

    def __init__(self, plan: BoxPlan, tally: Tally) -> None:
        super().__init__(plan, pattern_count(plan), tally)

    @property
    def work_left(self) -> range:
        return range(self.tally.arrangements, self.plan.arrangements)

    def begin(self, workers: int) -> None:
        workers = max(workers, 1)
        left = self.soups - self.tally.soups
        seconds = left // (_USUAL_RATE * workers)
        if seconds >= _LEAST_SECONDS_TO_MENTION:
            warnings.warn(
                f"this box has {left:,} patterns to run. At the usual pace of Life, on {workers} "
                f"{'worker' if workers == 1 else 'workers'}, expect it to take {duration(seconds)}",
                HashlifeWarning,
                stacklevel=2,
            )

    def batch_of(self, indexes: range, to_beat: ToBeat) -> BoxBatch:
        return BoxBatch(self.plan, indexes, to_beat)

    def findings(self) -> Findings:
        rule = self.plan.parsed_rule

        def show(index: int) -> Shown:
            return Shown(rle_of(Configuration(cells_of(self.plan, index), rule)))

        return findings(self.plan, self.tally, show)


class BoxBatch(NamedTuple):
    """The patterns among some consecutive arrangements of a box."""

    plan: BoxPlan
    indexes: range
    to_beat: ToBeat

    def run(self) -> Tally:
        # They are taken out while in use, so that no thread shares them and no error spoils them.
        futures = _IDLE_FUTURES.pop(self.plan, None) or Futures(self.plan)
        _IDLE_FUTURES.clear()
        counter = BoxCounter(self.plan, self.to_beat, futures)
        pieces = range(0, len(self.indexes), _ARRANGEMENTS_AT_ONCE)
        patterns = sum(counter.count(self.indexes[at:][:_ARRANGEMENTS_AT_ONCE]) for at in pieces)
        _IDLE_FUTURES[self.plan] = futures
        return counter.tally(patterns)._replace(arrangements=len(self.indexes))

    def __str__(self) -> str:
        first = arrangement_at(self.plan, self.indexes[0])
        last = arrangement_at(self.plan, self.indexes[-1])
        return f"patterns {first} to {last} of the box"


class Futures:
    """What a worker remembers of a box. The merger knows each object by a number."""

    def __init__(self, plan: BoxPlan) -> None:
        size = plan.width, plan.height
        self.merger = new_merger(size, plan.cells is not None, plan.parsed_rule, plan.limit)
        self.codes: list[str] = []
        self._numbers: dict[str, int] = {}

    def number_of(self, code: str) -> int:
        if code not in self._numbers:
            self._numbers[code] = len(self.codes)
            self.codes.append(code)
        return self._numbers[code]


_IDLE_FUTURES: dict[BoxPlan, Futures] = {}
"""Those of the latest box that this process has worked on."""


class BoxCounter(FateCounter):
    """Counts the patterns of a box, piece by piece and in order."""

    def __init__(self, plan: BoxPlan, to_beat: ToBeat, futures: Futures) -> None:
        super().__init__(plan, to_beat)
        self._plan = plan
        self._futures = futures

    def pattern(self, index: int) -> Configuration:
        return Configuration(cells_of(self._plan, index), self.rule)

    def most_cells(self, index: int) -> int:
        return self._plan.most_cells

    def count(self, positions: range) -> int:
        """Count the patterns among the arrangements at those positions, and tell how many."""
        merger = self._futures.merger
        founders, bitmaps = merger.merge(arrangement_at(self._plan, positions[0]), len(positions))
        if founders:
            self._run_founders(founders, bitmaps)
        patterns, died, objects, contenders, too_long, left_over = merger.add_up(
            min(self.longest.to_beat, _LONGEST_NATIVE_LIFE),
            min(self.diehards.to_beat, _LONGEST_NATIVE_LIFE),
        )
        self.died += died
        for number, count, first in objects:
            self.count_objects(self._futures.codes[number], count, first)
        self._rank_by_founders(contenders)
        self.unsettled["too long"] += too_long
        for index in left_over:
            self.analyse(index)
        merger.trim(settings.memory() // _SHARE_OF_MEMORY)
        return patterns

    def _run_founders(self, founders: list[int], bitmaps: bytes) -> None:
        """Tell the merger how they end, wherever all the patterns of a future must end alike.

        Whether growth or a rare period is seen in time can turn on a pattern's first generations,
        so the patterns of such futures are left over, to be run one by one.
        """
        plan = self._plan
        number_of = self._futures.number_of
        size = plan.width, plan.height
        ends = run_soups(bitmaps, size, self.rule, self.limit, plan.most_cells, itemised=True)
        shapes = [list(map(number_of, self.codes_of(shape))) for shape, _, _ in ends.shapes]
        settled_by = ends.settled_by
        leaves = ends.leaves
        limit = limits.STUDIED_GENERATIONS if self.limit is None else self.limit
        unproved = [place for place, time in enumerate(settled_by) if time is None]
        outlasting = self._outlasting([founders[place] for place in unproved])
        too_long = []
        for place in unproved:
            finder = self.finder(founders[place])
            ash = finder.find()
            now = finder.history.now
            if isinstance(ash, Ash) and 2 * now < min(limit, _LONGEST_NATIVE_LIFE):
                settled_by[place] = now
                leaves[place] = [len(shapes)]
                shapes.append([number_of(code) for code, _ in ash.objects().elements()])
            elif ash is None and not finder.is_too_large and founders[place] in outlasting:
                too_long.append(place)
        self._futures.merger.learn(settled_by, leaves, shapes, too_long)

    def _outlasting(self, founders: list[int]) -> set[int]:
        """Those that are proved to settle, but only after the limit."""
        limit = self.limit
        if limit is None:
            return set()
        lifespans = zip(founders, self.quick_lifespans(founders, None), strict=True)
        return {founder for founder, lifespan in lifespans if lifespan and lifespan > limit}

    def _rank_by_founders(self, contenders: list[tuple[int, bool, int, int]]) -> None:
        """A pattern has its founder's lifespan, unless both have settled before they merge."""
        founders = list({founder for _, _, founder, _ in contenders})
        lifespans = dict(zip(founders, self.lifespans(founders), strict=True))
        settled_early = []
        for index, dies, founder, merged_by in contenders:
            if lifespans[founder] > merged_by or index == founder:
                self.offer(lifespans[founder], index, dies)
            else:
                settled_early.append(Contender(merged_by, index, dies))
        self.rank(settled_early)
