"""Keeps workers busy, and adds up their batches in order.

So the tally is always that of every soup before some index, which is all that a checkpoint needs.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Protocol

from hashlife.search.batch import Batch, Outcome
from hashlife.search.plan import Plan
from hashlife.search.tally import Tally, to_beat

_TURN = 0.15  # seconds
_QUEUED = 2
"""Batches for each worker, so that none waits for its next."""
_AHEAD = 200
"""Batches for each worker that may be finished while an earlier one is not. This bounds memory."""
_MOST_SOUPS = 10_000
"""In a batch."""


class Workers(Protocol):
    batch_seconds: float
    """Long enough to hide the cost of sending a batch."""

    def count(self) -> int: ...
    def submit(self, batch: Batch) -> Future[Outcome]: ...
    def outcome(self, finished: Future[Outcome]) -> Outcome: ...


def tallies(plan: Plan, tally: Tally, soups: int, workers: Workers) -> Iterator[Tally]:
    """Goes on from `tally` until it has `soups`, and yields it a few times a second at least."""
    batches: deque[Future[Outcome]] = deque()
    running: set[Future[Outcome]] = set()
    given, size = tally.soups, 1.0
    while tally.soups < soups:
        count = max(workers.count(), 1)
        while given < soups and len(running) < _QUEUED * count and len(batches) < _AHEAD * count:
            # Batches shrink towards the end, so that the workers finish together.
            end = given + max(min(int(size), (soups - given) // (_QUEUED * count)), 1)
            batch = Batch(plan, range(given, end), to_beat(tally.longest, plan.top))
            batches.append(workers.submit(batch))
            running.add(batches[-1])
            given = end

        finished, running = wait(running, _TURN, FIRST_COMPLETED)
        for done, seconds in map(workers.outcome, finished):
            fitting = done.soups * workers.batch_seconds / seconds
            size = min((size + fitting) / 2, 2 * size, _MOST_SOUPS)
        while batches and batches[0] not in running:
            tally = tally.then(batches.popleft().result().tally, plan.top)
        yield tally
