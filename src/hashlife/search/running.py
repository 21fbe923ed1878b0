"""Runs a search from start to end, by giving its soups to workers, and reports its progress."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from hashlife.pickling import stored_as
from hashlife.search.findings import Findings
from hashlife.search.plan import AnyPlan
from hashlife.search.tally import Tally, ToBeat
from hashlife.search.workers.dispatch import LARGEST_BATCH, Batch, Workers, results_in_order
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


class Search(ABC):
    """A search of any kind, of which `tally` has what is done."""

    largest_batch = LARGEST_BATCH
    noun = "soup"
    """What messages call one of its patterns."""

    def __init__(self, plan: AnyPlan, soups: int | None, tally: Tally) -> None:
        self.plan = plan
        self.soups = soups
        """How many patterns there are at most, if that is known."""
        self.tally = tally

    @property
    @abstractmethod
    def work_left(self) -> range:
        """The numbers of the pieces of work that are not in the tally."""

    @abstractmethod
    def batch_of(self, indexes: range, to_beat: ToBeat) -> Batch[Tally] | None:
        """The next batch, as `results_in_order` asks for it."""

    @abstractmethod
    def findings(self) -> Findings:
        """What the patterns so far came to."""

    def begin(self, workers: int) -> None:  # noqa: B027
        """This is called once that many workers are ready."""

    def local_workers(self, most: int) -> AbstractContextManager[Workers]:
        """Up to that many processes on this machine."""
        return processes(len(self.work_left[:most]))

    def finish(
        self,
        pool: AbstractContextManager[Workers],
        progress: StatusCallback | None,
        after_batch: Callable[[], None],
    ) -> None:
        """Run the patterns that are left. The workers start only if there are any."""
        if not self.work_left:
            return
        before = self.tally
        occasional_progress = throttled(progress)
        with pool as workers:
            self.begin(workers.count())
            start = time.perf_counter()

            def status() -> Status:
                rate = (self.tally.soups - before.soups) / (time.perf_counter() - start)
                return _status(self.tally, rate)

            for tally in tallies(self, workers):
                self.tally = tally
                after_batch()
                if occasional_progress:
                    occasional_progress(status())
            if progress:
                progress(status())


def tallies(search: Search, workers: Workers) -> Iterator[Tally]:
    """Goes on from the search's tally to its end, and yields it a few times a second at least.

    The caller must give each to the search.
    """
    tally = search.tally
    top = search.plan.top

    def batch_of(indexes: range) -> Batch[Tally] | None:
        return search.batch_of(indexes, tally.to_beat(top))

    # A stream of candidates ends a round whenever it pauses. Any other search has just one.
    while work := search.work_left:
        for results in results_in_order(work, batch_of, workers, search.largest_batch):
            for later in results:
                tally = tally.then(later, top)
            yield tally


def _status(tally: Tally, rate: float) -> Status:
    best = tally.longest[0][0] if tally.longest else None
    unsettled = sum(count for count, _ in tally.unsettled.values())
    return Status(tally.soups, rate, best, unsettled)
