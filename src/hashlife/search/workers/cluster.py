"""Workers behind a Dask scheduler, which itself gives a lost worker's batches to a few others."""

from __future__ import annotations

import pickle
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from hashlife.search.workers.dispatch import Answer, Batch, WorkerDied, answer_to
from hashlife.support import limits, settings
from hashlife.support.errors import ArgumentError, HashlifeError, HashlifeWarning
from hashlife.support.text import quoted
from hashlife.support.version import VERSION

_SECONDS_BETWEEN_COUNTS = 2


class Cluster:
    """The workers of a Dask scheduler."""

    batch_seconds = 1.0

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._count = 0
        self._count_due = 0.0

    def count(self) -> int:
        """How many workers there are. They may come and go, so this asks again now and then."""
        if time.monotonic() > self._count_due:
            with self._reporting_failures():
                self._count = sum(self._client.nthreads().values())
            self._count_due = time.monotonic() + _SECONDS_BETWEEN_COUNTS
        return self._count

    def submit(self, batch: Batch[Any]) -> Future[Answer]:
        with self._reporting_failures():
            future: Future[Answer] = self._executor.submit(run_batch, VERSION, pickle.dumps(batch))
        return future

    def result_of(self, finished: Future[Answer]) -> Answer:
        with self._reporting_failures():
            return finished.result()

    def check_versions(self) -> None:
        # A lambda travels as code, so it runs even on a worker that has no hashlife.
        with self._reporting_failures():
            versions = self._client.run(
                lambda: import_module("hashlife").__version__, on_error="return"
            )
        for address, version in versions.items():
            if isinstance(version, ImportError):
                raise HashlifeError(f"the worker at {address} does not have hashlife")
            if isinstance(version, str):
                _check_version(address, version, VERSION)

    @contextmanager
    def _reporting_failures(self) -> Iterator[None]:
        """Turn Dask's errors, which are of many types, into ours."""
        try:
            yield
        except HashlifeError:
            raise
        except import_module("distributed").KilledWorker as error:
            raise WorkerDied(f"the worker at {error.last_worker.address} died") from None
        except Exception as error:
            lost = self._client.status != "running" or isinstance(error, CancelledError | OSError)
            reason = "lost the scheduler" if lost else f"the cluster failed: {error}"
            raise HashlifeError(reason) from error


@contextmanager
def cluster(address: str) -> Iterator[Cluster]:
    if not isinstance(address, str) or not address:
        raise ArgumentError("a scheduler's address must be text, such as 'tcp://127.0.0.1:8786'")
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise HashlifeError(
            "a scheduler needs Dask. Install it with `pip install '.[cluster]'` in a clone of "
            "hashlife, or with `pip install distributed`"
        ) from None
    try:
        _check_tls_settings(address)
        client = distributed.Client(address, set_as_default=False)
    except Exception as error:  # bad addresses and bad settings raise many types
        raise HashlifeError(f"cannot reach a scheduler at {quoted(address)}: {error}") from None
    with client:
        workers = Cluster(client)
        workers.check_versions()
        if not workers.count():
            warnings.warn("the scheduler has no workers yet", HashlifeWarning, stacklevel=2)
        yield workers


def _check_tls_settings(address: str) -> None:
    """Refuse an encrypted address if Dask's configuration has no certificates for it."""
    if not address.startswith(("tls://", "wss://")):
        return
    security = import_module("distributed").Security()
    if security.get_connection_args("client")["ssl_context"] is None:
        raise HashlifeError(
            "this address needs TLS settings, and Dask has none. Set ca-file, client.cert and "
            "client.key under distributed.comm.tls in Dask's configuration"
        )


def run_batch(version: str, batch: bytes) -> Answer:
    """What a worker calls. One that joins late may be of any release, so this keeps its name."""
    worker = import_module("distributed").get_worker()
    _check_version(worker.address, VERSION, version)
    allowed = worker.memory_manager.memory_limit
    settings.configure(
        memory=max(allowed // 2, limits.LEAST_MEMORY) if allowed else None, threads=1
    )
    return answer_to(pickle.loads(batch))


def _check_version(address: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise HashlifeError(f"the worker at {address} has hashlife {theirs}, and this is {ours}")
