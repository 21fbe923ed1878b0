"""Workers on this machine. Each is a process that runs process.py.

Those of `multiprocessing` would run the user's script again, and outlive a client that is killed.
"""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from queue import SimpleQueue
from subprocess import Popen
from threading import Lock
from typing import Any

from hashlife.search.workers.dispatch import Answer, Batch, WorkerDied
from hashlife.support import limits, platform, settings
from hashlife.support.errors import HashlifeError

_MODULE = "hashlife.search.workers.process"


class Processes:
    """Worker processes that share the memory limit. One that dies is replaced when it is needed."""

    batch_seconds = 0.2

    def __init__(self, count: int) -> None:
        self._count = count
        self._memory_each = max(settings.memory() // count, limits.LEAST_MEMORY)
        self._threads = ThreadPoolExecutor(count)  # each waits for one worker's answer
        self._idle: SimpleQueue[Popen[bytes]] = SimpleQueue()
        self._lock = Lock()  # guards the two below
        self._started: set[Popen[bytes]] = set()
        self._closed = False

    def start(self) -> None:
        for _ in range(self._count):
            self._idle.put(self._start_worker())

    def close(self) -> None:
        """End every worker, even in the middle of a batch."""
        with self._lock:
            self._closed = True
            for process in self._started:
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._started:
            _reap(process)

    def count(self) -> int:
        return self._count

    def submit(self, batch: Batch[Any]) -> Future[Answer]:
        return self._threads.submit(self._run, batch)

    def result_of(self, finished: Future[Answer]) -> Answer:
        return finished.result()

    def _run(self, batch: Batch[Any]) -> Answer:
        process = self._idle.get()
        try:
            if process.poll() is not None:
                process = self._replace(process)
            return _ask(process, batch)
        finally:
            self._idle.put(process)

    def _replace(self, dead: Popen[bytes]) -> Popen[bytes]:
        _reap(dead)
        with self._lock:
            self._started.discard(dead)
        return self._start_worker()

    def _start_worker(self) -> Popen[bytes]:
        """Start a process, which does not get Ctrl-C."""
        command = [
            sys.executable,
            "-P",
            "-m",
            _MODULE,
            str(self._memory_each),
        ]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
        with self._lock:
            if self._closed:
                raise CancelledError
            try:
                process = platform.start_worker(command, environment)
            except OSError as error:
                raise HashlifeError(f"cannot start a worker process: {error}") from None
            self._started.add(process)
        return process


@contextmanager
def processes(count: int) -> Iterator[Processes]:
    with closing(Processes(count)) as workers:
        workers.start()
        yield workers


def _ask(process: Popen[bytes], batch: Batch[Any]) -> Answer:
    """Send a batch to a worker, and wait for its answer."""
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(batch, process.stdin)
        process.stdin.flush()
        answer: Answer | Exception = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        _reap(process)
        raise WorkerDied(f"a worker process ended with status {process.returncode}") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _reap(process: Popen[bytes]) -> None:
    """Close a worker's pipes, which ends it if it is still running, and wait until it is gone."""
    with suppress(OSError):  # a batch may be left unsent
        process.__exit__(None, None, None)
    process.wait()
