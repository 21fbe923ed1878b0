"""Runs a search from start to end, by giving its soups to workers, and reports its progress."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from hashlife.pickling import stored_as
from hashlife.search.batches import SoupBatch
from hashlife.search.findings import Findings, findings
from hashlife.search.migrations import with_growth
from hashlife.search.plan import Plan
from hashlife.search.tally import NOTHING, Tally, lifespan_to_beat
from hashlife.search.workers.dispatch import Workers, results_in_order
from hashlife.search.workers.local import processes
from hashlife.support.control import throttled


@stored_as("Status")
@dataclass(frozen=True)
class Status:
    """How a search is going."""

    soups: int
    """The soups done so far, those from a checkpoint included."""
    rate: float
    """The soups done each second, since this run began."""
    best: int | None
    """The longest lifespan so far."""
    unsettled: int
    """The soups that did not settle."""


StatusCallback = Callable[[Status], object]


class Search:
    """The first `soups` soups of a plan, of which `tally` has those that are done."""

    def __init__(self, plan: Plan, soups: int, tally: Tally | None = None) -> None:
        self.plan = plan
        self.soups = soups
        self.tally = NOTHING if tally is None else with_growth(plan, tally)

    def findings(self) -> Findings:
        """What the soups so far came to."""
        return findings(self.plan, self.tally)

    def local_workers(self, most: int) -> AbstractContextManager[Workers]:
        """Up to that many processes on this machine."""
        return processes(min(most, self.soups - self.tally.soups))

    def finish(
        self,
        pool: AbstractContextManager[Workers],
        progress: StatusCallback | None,
        after_batch: Callable[[], None],
    ) -> None:
        """Run the soups that are left. The workers start only if there are any."""
        before = self.tally
        if before.soups == self.soups:
            return
        occasional_progress = throttled(progress)
        with pool as workers:
            start = time.monotonic()
            for tally in tallies(self.plan, before, self.soups, workers):
                self.tally = tally
                after_batch()
                # The end is always reported.
                report = progress if tally.soups == self.soups else occasional_progress
                if report:
                    rate = (tally.soups - before.soups) / (time.monotonic() - start)
                    report(_status(tally, rate))


def tallies(plan: Plan, tally: Tally, soups: int, workers: Workers) -> Iterator[Tally]:
    """Goes on from `tally` until it has `soups`, and yields it a few times a second at least."""

    def batch_of(indexes: range) -> SoupBatch:
        return SoupBatch(plan, indexes, lifespan_to_beat(tally.longest, plan.top))

    for results in results_in_order(range(tally.soups, soups), batch_of, workers):
        for later in results:
            tally = tally.then(later, plan.top)
        yield tally


def _status(tally: Tally, rate: float) -> Status:
    best = tally.longest[0][0] if tally.longest else None
    unsettled = sum(count for count, _ in tally.unsettled.values())
    return Status(tally.soups, rate, best, unsettled)
