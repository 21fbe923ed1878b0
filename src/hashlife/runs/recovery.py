"""The user's state folder, where work is kept when it has nowhere else to go.

The files of one job share a stem, such as `advance-20260131-235959-0a1b2c`. Only files with such
names are ever deleted, and never while a run has one of them as its checkpoint.
"""

from __future__ import annotations

import os
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from hashlife.support import files

LEAST_SECONDS = 1.0
"""Work that took less than this is not worth a file."""
_JOBS_KEPT = 10
_STEM = r"[a-z]+-\d{8}-\d{6}-[0-9a-f]{6}"
_KEPT_NAME = re.compile(rf"({_STEM})(?:-source|-colour-\d+)?\.(?:mc|json|csv)")


def folder() -> Path:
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
    match = _KEPT_NAME.fullmatch(path.name)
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


@contextmanager
def _locked(parent: Path, stem: str) -> Iterator[None]:
    """Hold a job's lock, or raise BlockingIOError. Each save replaces a file, so it has its own."""
    import fcntl

    path = parent / f".{stem}.lock"
    with path.open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        try:
            yield
        finally:
            path.unlink(missing_ok=True)
