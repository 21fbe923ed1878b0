"""A search of random soups."""

from __future__ import annotations

from functools import partial

from hashlife.search.batches import SoupBatch
from hashlife.search.findings import Findings, findings, shown_soup
from hashlife.search.migrations import with_diehards, with_growth
from hashlife.search.plan import Plan
from hashlife.search.running import Search
from hashlife.search.tally import Tally, ToBeat


class SoupSearch(Search):
    """The first `soups` soups of a plan."""

    plan: Plan
    soups: int

    def __init__(self, plan: Plan, soups: int, tally: Tally) -> None:
        super().__init__(plan, soups, with_diehards(plan, with_growth(plan, tally)))

    @property
    def work_left(self) -> range:
        return range(self.tally.soups, self.soups)

    def batch_of(self, indexes: range, to_beat: ToBeat) -> SoupBatch:
        return SoupBatch(self.plan, indexes, to_beat)

    def findings(self) -> Findings:
        return findings(self.plan, self.tally, partial(shown_soup, self.plan))
