"""Passes a stream of patterns through the native loop of bulk.py, in batches and on threads."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Generic, TypeVar

from hashlife.analysis.results import Lifespan
from hashlife.configuration import Configuration
from hashlife.support import settings
from hashlife.support.errors import MemoryLimitError

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

Item = TypeVar("Item")

_LARGEST_BATCH = 256
_MOST_CELLS_AHEAD = 20_000
"""Nothing is read past a pattern with more cells than this, until it has been dealt with."""


def with_quick_lifespans(
    items: Iterable[Item | None],
    start_of: Callable[[Item], Configuration | None],
    limit: int | None,
) -> Iterator[tuple[Item, Lifespan | None]]:
    """Each item in order, with its lifespan if the native loop proves it.

    An item of None says that the next may be long in coming, so all before it are given first. So
    they are if `items` raises an error. The first is never tried, since it is often the only one.
    """
    iterator = iter(items)
    for first in iterator:
        if first is not None:
            yield first, None
            break
    pipeline: _Pipeline[Item] = _Pipeline(limit)
    try:
        while True:
            try:
                item = next(iterator)
                start = None if item is None else start_of(item)
            except StopIteration:
                break
            except Exception:
                yield from pipeline.drain()
                raise
            if item is not None:
                yield from pipeline.add(item, start)
            if item is None or (start and start.cells.population > _MOST_CELLS_AHEAD):
                yield from pipeline.drain()
        yield from pipeline.drain()
    finally:
        pipeline.close()


class _Pipeline(Generic[Item]):
    """The batch that is being filled, and those that are running. They start small, and grow."""

    def __init__(self, limit: int | None) -> None:
        self._limit = limit
        self._threads = settings.threads()
        self._pool: ThreadPoolExecutor | None = None
        self._size = 2
        self._items: list[Item] = []
        self._starts: list[Configuration | None] = []
        self._running: deque[tuple[list[Item], Future[list[Lifespan | None]]]] = deque()

    def add(
        self, item: Item, start: Configuration | None
    ) -> Iterator[tuple[Item, Lifespan | None]]:
        """Take an item, and give the results that should not wait any longer."""
        self._items.append(item)
        self._starts.append(start)
        if len(self._items) < self._size:
            return
        is_long_stream = self._size == _LARGEST_BATCH
        self._size = min(2 * self._size, _LARGEST_BATCH)
        if self._threads == 1 or not is_long_stream:
            yield from self.drain()
            return
        self._submit()
        while self._running and (len(self._running) > self._threads or self._running[0][1].done()):
            yield from self._oldest()

    def drain(self) -> Iterator[tuple[Item, Lifespan | None]]:
        """Give all the results."""
        items, starts = self._take()
        last = _lifespans(starts, self._limit) if items else []
        while self._running:
            yield from self._oldest()
        yield from zip(items, last, strict=True)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)

    def _take(self) -> tuple[list[Item], list[Configuration | None]]:
        batch = self._items, self._starts
        self._items = []
        self._starts = []
        return batch

    def _submit(self) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._pool = self._pool or ThreadPoolExecutor(self._threads)
        items, starts = self._take()
        self._running.append((items, self._pool.submit(_lifespans, starts, self._limit)))

    def _oldest(self) -> Iterator[tuple[Item, Lifespan | None]]:
        items, future = self._running.popleft()
        return zip(items, future.result(), strict=True)


def _lifespans(starts: list[Configuration | None], limit: int | None) -> list[Lifespan | None]:
    from hashlife.analysis.bulk import quick_lifespans

    try:
        results = iter(quick_lifespans([start for start in starts if start], limit))
    except MemoryLimitError:
        return [None] * len(starts)  # One at a time, they may yet fit.
    return [next(results) if start else None for start in starts]
