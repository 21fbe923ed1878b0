"""What the engines have done, for `advance --stats`."""

import sys
from typing import NamedTuple

from hashlife import _native
from hashlife.engine.clock import generations_by_engine


class Statistics(NamedTuple):
    engines: dict[str, int]
    """The generations that each ran. "cycle" stands for laps that a bounded board skipped."""
    nodes: int
    """In the store at the end."""
    hit_rate: float | None
    """Of HashLife's lookups in its cache of results."""
    collections: int
    peak_memory: int
    """Of the whole process, in bytes."""


class Meter:
    """Counts from when it is made."""

    def __init__(self) -> None:
        self._generations = generations_by_engine.copy()
        _, *self._totals = _native.statistics()

    def read(self) -> Statistics:
        from resource import RUSAGE_SELF, getrusage

        nodes, *totals = _native.statistics()
        lookups, misses, collections = map(int.__sub__, totals, self._totals)
        return Statistics(
            dict(generations_by_engine - self._generations),
            nodes,
            1 - misses / lookups if lookups else None,
            collections,
            getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024),
        )
