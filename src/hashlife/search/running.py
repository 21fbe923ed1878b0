"""Runs a search from start to end, and reports its progress."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from hashlife.search.dispatch import Workers, tallies
from hashlife.search.findings import Findings, findings
from hashlife.search.local import processes
from hashlife.search.old_growth import with_growth
from hashlife.search.plan import Plan
from hashlife.search.tally import NOTHING, Tally
from hashlife.support.control import throttled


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


def _status(tally: Tally, rate: float) -> Status:
    best = tally.longest[0][0] if tally.longest else None
    unsettled = sum(count for count, _ in tally.unsettled.values())
    return Status(tally.soups, rate, best, unsettled)
