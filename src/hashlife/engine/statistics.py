"""What the engines have done, for `advance --stats`."""

from collections import Counter
from typing import NamedTuple

from hashlife import _native
from hashlife.support import platform

generations_by_engine: Counter[str] = Counter()
"""The generations that each engine has run since the process began."""


def generations_without_hashlife() -> int:
    return generations_by_engine.total() - generations_by_engine["hashlife"]


class Statistics(NamedTuple):
    engines: dict[str, int]
    """The generations that each engine ran. "cycle" stands for laps that a board skipped."""
    nodes: int
    """How many nodes were in the store at the end."""
    hit_rate: float | None
    """The share of HashLife's lookups that its cache of results answered."""
    collections: int
    peak_memory: int
    """The most bytes that the whole process has held."""


class Meter:
    """Counts from when it is made."""

    def __init__(self) -> None:
        self._generations = generations_by_engine.copy()
        _, self._lookups, self._misses, self._collections = _native.statistics()

    def read(self) -> Statistics:
        nodes, lookups, misses, collections = _native.statistics()
        lookups -= self._lookups
        misses -= self._misses
        return Statistics(
            engines=dict(generations_by_engine - self._generations),
            nodes=nodes,
            hit_rate=1 - misses / lookups if lookups else None,
            collections=collections - self._collections,
            peak_memory=platform.peak_memory(),
        )
