"""Keeps workers busy, and hands back the results of their batches in order.

So what has been handed back is always everything before some index, which is all that a checkpoint
needs. A batch whose worker dies is submitted again, and keeps its place in that order.
"""

from __future__ import annotations

import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from hashlife.support import limits
from hashlife.support.errors import HashlifeError, HashlifeWarning

_SECONDS_BETWEEN_YIELDS = 0.15
LARGEST_BATCH = 10_000

_RUNNING_PER_WORKER = 2
"""Each worker is given this many batches at once, so that it never waits for its next."""

_WAITING_PER_WORKER = 200
"""Finished batches wait until all earlier ones are finished. This limit bounds their memory."""


Result = TypeVar("Result", covariant=True)


class Batch(Protocol[Result]):
    """Some consecutive pieces of work. It is pickled, and as a string it names them in messages."""

    @property
    def indexes(self) -> range: ...
    def run(self) -> Result: ...


class Answer(NamedTuple):
    """What a worker sends back: a batch's result, and how long it took."""

    result: Any
    seconds: float


def answer_to(batch: Batch[Any]) -> Answer:
    start = time.perf_counter()
    result = batch.run()
    return Answer(result, time.perf_counter() - start)


class WorkerDied(Exception):
    """What `Workers.result_of` raises for a batch that was lost with the worker that ran it."""


class Workers(Protocol):
    """What runs batches: processes on this machine, or a cluster."""

    batch_seconds: float
    """How long a batch should take, so that the cost of sending it hardly matters."""

    def count(self) -> int: ...
    def submit(self, batch: Batch[Any]) -> Future[Answer]: ...
    def result_of(self, finished: Future[Answer]) -> Answer: ...


@dataclass
class _Job:
    """A batch that has been submitted, and what has become of it."""

    batch: Batch[Any]
    deaths: int = 0
    answer: Answer | None = None

    def count_death(self, death: WorkerDied) -> None:
        """Warn that the batch will be run again, or stop the search if it has had its attempts."""
        self.deaths += 1
        if self.deaths == limits.SEARCH_ATTEMPTS:
            raise HashlifeError(
                f"gave up on {self.batch} after {self.deaths} attempts, "
                f"each of which lost its worker. The last time, {death}"
            ) from None
        warnings.warn(f"{death}; running {self.batch} again", HashlifeWarning, stacklevel=2)


def results_in_order(
    indexes: range,
    batch_of: Callable[[range], Batch[Result] | None],
    workers: Workers,
    largest_batch: int = LARGEST_BATCH,
) -> Iterator[list[Result]]:
    """Run those pieces of work, in the batches that `batch_of` makes as each is needed.

    For work that comes from a stream, it may make a batch of only the first few of the indexes that
    it is given, or None to end there.

    A few times a second at least, this yields the results that are next in order, even if none are.
    """
    waiting: deque[_Job] = deque()
    running: dict[Future[Answer], _Job] = {}
    next_index = indexes.start
    end = indexes.stop
    batch_size = 1.0
    while next_index < end or waiting:
        worker_count = max(workers.count(), 1)
        most_running = _RUNNING_PER_WORKER * worker_count
        most_waiting = _WAITING_PER_WORKER * worker_count
        while next_index < end and len(running) < most_running and len(waiting) < most_waiting:
            # Batches shrink towards the end, so that the workers finish together.
            fair_share = (end - next_index) // most_running
            size = max(min(int(batch_size), fair_share), 1)
            batch = batch_of(range(next_index, next_index + size))
            if batch is None:
                end = next_index
                break
            job = _Job(batch)
            waiting.append(job)
            running[workers.submit(job.batch)] = job
            next_index = batch.indexes.stop

        finished, _ = wait(running, _SECONDS_BETWEEN_YIELDS, FIRST_COMPLETED)
        for future in finished:
            job = running.pop(future)
            try:
                job.answer = workers.result_of(future)
            except WorkerDied as death:
                job.count_death(death)
                running[workers.submit(job.batch)] = job
            else:
                seconds_each = job.answer.seconds / len(job.batch.indexes)
                ideal_size = workers.batch_seconds / seconds_each
                batch_size = min((batch_size + ideal_size) / 2, 2 * batch_size, largest_batch)
        results = []
        while waiting and (answer := waiting[0].answer):
            results.append(answer.result)
            waiting.popleft()
        yield results
