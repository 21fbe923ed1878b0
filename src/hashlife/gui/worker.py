"""The one thread that uses the engine.

The engine serves one caller at a time, so the web server never calls it: it queues jobs here, and
stays free to say how far one has got and to cancel it. The jobs run on the main thread, which is
where Ctrl-C can stop them.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, NoReturn

from hashlife.engine.clock import Progress
from hashlife.gui.messages import Message
from hashlife.render.numerals import rounded


class Cancelled(Exception):
    """Raised through the engine by a job's progress callback."""


@dataclass
class Job:
    """How far a command has got."""

    title: str = "Working"
    unit: str | None = None
    """What is being counted. A job that counts nothing cannot be cancelled."""
    total: int | None = None
    done: int = 0
    cancelled: bool = False
    began: float = field(default_factory=time.monotonic)

    def progress(self, title: str, unit: str, total: int | None = None) -> Progress:
        self.title, self.unit, self.total = title, unit, total
        return self._tell

    def _tell(self, done: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.done = max(self.done, done)

    def report(self) -> dict[str, Any]:
        goal = f" of {rounded(self.total)}" if self.total else ""
        counted = f"{self.unit} {rounded(self.done)}{goal}, " if self.unit else ""
        return {
            "title": self.title,
            "detail": f"{counted}{time.monotonic() - self.began:.0f} s",
            "share": min(self.done, self.total) / self.total if self.total else None,
            "cancellable": self.unit is not None,
        }


Work = Callable[[Job], Message]


class Worker:
    def __init__(self) -> None:
        self.job: Job | None = None
        self._queue: SimpleQueue[tuple[Work, Future[Message]]] = SimpleQueue()

    def submit(self, work: Work) -> Future[Message]:
        future: Future[Message] = Future()
        self._queue.put((work, future))
        return future

    def cancel(self) -> None:
        if job := self.job:
            job.cancelled = True

    def run(self) -> NoReturn:
        while True:
            self._do(*self._queue.get())

    def _do(self, work: Work, future: Future[Message]) -> None:
        self.job = Job()
        try:
            future.set_result(work(self.job))
        except Exception as error:
            future.set_exception(error)
        finally:
            self.job = None
