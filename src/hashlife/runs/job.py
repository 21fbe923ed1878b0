"""What every long job shares: a checkpoint that is saved now and then, and whenever it stops."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from hashlife.runs import recovery
from hashlife.support import files
from hashlife.support.errors import FileError, HashlifeError, HashlifeWarning

_LEAST_SECONDS_BETWEEN_SAVES = 1.0


class Job(ABC):
    """Work that can be written down at any time, and taken up again from what was written.

    A job with no `checkpoint` saves nothing by itself, but whoever runs it can `keep` it.
    """

    suffix = ".json"
    """How the name of a file that holds this kind of job ends."""
    run_seconds_per_save_second = 15
    """A large checkpoint is saved less often, so that saving stays this small a part of the job."""

    def __init__(self, checkpoint: Path | None) -> None:
        self.checkpoint = checkpoint
        self.saved: int | None = None
        """What `done` was when the checkpoint was written, or None if there is no file yet."""
        self.save_seconds = 0.0
        """How long the last save took."""
        self._last_save_time = perf_counter()
        self._last_warning = ""

    @property
    @abstractmethod
    def done(self) -> int:
        """How far the job has got, in generations, steps or soups."""

    @abstractmethod
    def extent(self, done: int) -> str:
        """That much of the job in words, such as "generation 5 of 100"."""

    @abstractmethod
    def encode(self) -> bytes:
        """The content of a checkpoint at `done`."""

    def salvage(self) -> None:  # noqa: B027
        """After a stop, get as far as the unfinished work allows within a moment."""

    @property
    def is_saved(self) -> bool:
        return self.saved == self.done

    @classmethod
    def seconds_between_saves(cls, save_seconds: float) -> float:
        return max(cls.run_seconds_per_save_second * save_seconds, _LEAST_SECONDS_BETWEEN_SAVES)

    def is_save_due(self) -> bool:
        unsaved_seconds = perf_counter() - self._last_save_time
        return unsaved_seconds >= self.seconds_between_saves(self.save_seconds)

    def save_if_due(self) -> None:
        if self.checkpoint and self.is_save_due():
            self.save()

    def save(self) -> None:
        """Bring the checkpoint up to date. A failure is only a warning, so that the job goes on."""
        if self.checkpoint is None or self.is_saved:
            return
        began = perf_counter()
        try:
            files.write_file(self.checkpoint, self.encode())
            self.saved = self.done
        except (HashlifeError, MemoryError) as error:
            self._warn(f"the checkpoint was not saved: {str(error) or 'there is no more memory'}")
        self._last_save_time = perf_counter()
        self.save_seconds = self._last_save_time - began

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Do the job in this block. Its checkpoint, if any, is saved however the block ends."""
        if self.checkpoint is None:
            yield
            return
        with recovery.in_use(self.checkpoint):
            try:
                yield
            finally:
                self.save()

    def keep(self, stem: str) -> Path:
        """After a stop, save all that was done, in the checkpoint or else in the state folder."""
        self.salvage()
        self.save()
        if self.checkpoint and self.is_saved:
            return self.checkpoint
        return recovery.keep(stem + self.suffix, self.encode())

    def _warn(self, message: str) -> None:
        if message != self._last_warning:
            warnings.warn(message, HashlifeWarning, stacklevel=2)
        self._last_warning = message


def read_checkpoint(path: Path) -> str | None:
    """The text of a checkpoint, or None if there is none yet and one can be written."""
    with files.reporting(path, "read"):
        if files.is_stream(path) and not path.is_dir():
            raise FileError(f"{path}: a checkpoint must be a file, not a device or a pipe")
        exists = path.exists()
    text = files.read_file(path) if exists else None
    if not text:
        files.check_writable(path)
    if text == "":
        raise refusal(path, "this checkpoint is damaged: it is empty")
    return text


def refusal(path: Path, reason: str) -> FileError:
    """The error for a checkpoint that a job cannot go on from. The file is left as it is."""
    return FileError(f"{path}: {reason}. Name another file, or delete it to start again")
