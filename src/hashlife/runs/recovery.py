"""Keeps work that would be lost: a job that was stopped, or a result that could not be written.

What has nowhere else to go is kept in the user's state folder. There, the files of one job share a
stem, such as `advance-20260131-235959-0a1b2c`. Only files with such names are ever deleted, and
never while a run has one of them as its checkpoint.
"""

from __future__ import annotations

import os
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from hashlife.support import files, platform
from hashlife.support.errors import FileError

LEAST_SECONDS = 1.0
"""Work that took less than this is not worth a file."""
_DEFAULT_STEM = "hashlife-result"
_LONGEST_STEM = 50
"""In characters, so that the name of a copy is never too long for the file system."""
_LONGEST_SOURCE = 200
"""RLE text that is longer than this is kept in a file, and not repeated in a command."""
_JOBS_KEPT = 10
_STEM = r"[a-z]+-\d{8}-\d{6}-[0-9a-f]{6}"
_KEPT_NAME = rf"({_STEM})(?:-source|-colour-\d+)?\.(?:mc|json|csv)"


class WatchedSource:
    """The file, name or text that a job has just started from, and will need in order to resume."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._first_stamp = self._stamp()

    def can_be_read_again(self, checkpoint: Path) -> bool:
        """Whether it will give the same pattern for as long as the checkpoint is there."""
        name = self._name
        if self._stamp() != self._first_stamp:
            return False
        if not os.path.exists(name):
            is_part_of_a_file = "#" in name
            is_short_line = len(name) <= _LONGEST_SOURCE and name.isprintable()
            return name != "-" and not is_part_of_a_file and is_short_line
        path = Path(name)
        may_be_deleted_first = stem_of(path) not in (None, stem_of(checkpoint))
        return not (may_be_deleted_first or files.is_stream(path))

    def _stamp(self) -> tuple[int, int] | None:
        """What changes if the file does, or None if there is no such file."""
        if not os.path.isfile(self._name):
            return None
        status = os.stat(self._name)
        return status.st_mtime_ns, status.st_size


class SpareCopies:
    """Saves a result that could not be written to `path`. None is standard output."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._stem = new_stem("result")

    def save(self, ending: str, data: bytes) -> Path:
        """Write a new file beside the one asked for, or in the current or the state folder."""
        with suppress(OSError):  # even the current folder may have gone
            for place in self._places(ending):
                with suppress(FileError):
                    return files.write_new_file(place, data)
        return keep(self._stem + ending, data)

    def _places(self, ending: str) -> list[Path]:
        path = self._path
        if path is None or files.is_stream(path):
            return [Path(_DEFAULT_STEM + ending)]
        uncompressed = re.sub(r"(?i)\.gz$", "", path.name)
        name = Path(uncompressed).stem[:_LONGEST_STEM] + ending
        return [path.with_name(name), Path(name)]


def folder() -> Path:
    """The state folder."""
    from platformdirs import user_state_path

    return user_state_path("hashlife", appauthor=False)


def new_stem(command: str) -> str:
    """A name for the files of one job of that command."""
    return f"{command}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"


def keep(name: str, data: bytes) -> Path:
    """Write a file in the folder, and delete those of all but the latest jobs."""
    path = folder() / name
    with files.reporting(path, "write"):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    files.write_file(path, data, private=True)
    with suppress(OSError):  # another process may be pruning too
        _prune(path)
    return path


def stem_of(path: Path) -> str | None:
    """The stem of the job that a kept file belongs to, or None for any other name."""
    match = re.fullmatch(_KEPT_NAME, path.name)
    return match[1] if match else None


@contextmanager
def in_use(path: Path) -> Iterator[None]:
    """If this is a kept file, keep its job's files from being deleted until the block ends."""
    path = Path(os.path.realpath(path))
    stem = stem_of(path)
    with ExitStack() as held:
        if stem:
            with suppress(OSError):  # a run that cannot lock its checkpoint still goes on
                held.enter_context(_locked(path.parent, stem))
        yield


def _prune(newest: Path) -> None:
    jobs = defaultdict(list)
    for path in newest.parent.iterdir():
        stem = stem_of(path)
        if stem and stem != stem_of(newest):
            jobs[stem].append(path)
    last_saved = {stem: max(path.lstat().st_mtime_ns for path in jobs[stem]) for stem in jobs}
    latest_first = sorted(jobs, key=last_saved.__getitem__, reverse=True)
    for stem in latest_first[_JOBS_KEPT - 1 :]:
        with suppress(BlockingIOError), _locked(newest.parent, stem):
            for path in jobs[stem]:
                path.unlink()


def _locked(parent: Path, stem: str) -> AbstractContextManager[None]:
    """Hold a job's lock, or raise BlockingIOError. Each save replaces a file, so it has its own."""
    return platform.locked(parent / f".{stem}.lock")
