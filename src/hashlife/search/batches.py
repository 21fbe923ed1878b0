"""The work that a worker is given in a search of random soups: some consecutive ones to count."""

from __future__ import annotations

from typing import NamedTuple

from hashlife.configuration import Configuration
from hashlife.search.counting import FateCounter
from hashlife.search.plan import Plan
from hashlife.search.tally import Tally, ToBeat


class SoupBatch(NamedTuple):
    """Some consecutive soups of a search."""

    plan: Plan
    indexes: range
    to_beat: ToBeat

    def run(self) -> Tally:
        counter = SoupCounter(self.plan, self.to_beat)
        counter.count(self.indexes)
        return counter.tally(len(self.indexes))

    def __str__(self) -> str:
        first = self.indexes[0]
        last = self.indexes[-1]
        soups = f"soup {first}" if first == last else f"soups {first} to {last}"
        return f"{soups} of seed {self.plan.seed}"


class SoupCounter(FateCounter):
    """Counts the soups of a plan."""

    def __init__(self, plan: Plan, to_beat: ToBeat) -> None:
        super().__init__(plan, to_beat)
        self._plan = plan

    def pattern(self, index: int) -> Configuration:
        return Configuration(self._plan.soups.cells(index), self.rule)

    def most_cells(self, index: int) -> int:
        return self._plan.most_cells

    def count(self, indexes: range) -> None:
        soups = self._plan.soups
        self.count_bitmaps(indexes, soups.bitmaps(indexes), (soups.width, soups.height))
