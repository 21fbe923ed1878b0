"""All that the Python knows of the operating system, so that a port need change only this file.

It is written for Linux and macOS. In order: memory and cores, open descriptors, files on disk,
signals, and other processes. Modules that a small job does not need are imported where used.
"""

from __future__ import annotations

import errno
import math
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from types import FrameType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen

SignalHandler = Callable[[int, FrameType | None], object]

CGROUP_ROOT = Path("/sys/fs/cgroup")
OWN_CGROUPS = Path("/proc/self/cgroup")
_VERSION_2 = ""
"""Version 2 of control groups has one hierarchy, which is listed without a controller's name."""

_MOST_LINKS = 40
_LISTING_ENTRY = r"(/dev|/proc/[0-9]+(/task/[0-9]+)?)/fd/[0-9]{1,9}"
_OWN_LISTINGS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")


# Memory and cores


def peak_memory() -> int:
    """The most bytes that the process has held."""
    from resource import RUSAGE_SELF, getrusage

    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return getrusage(RUSAGE_SELF).ru_maxrss * bytes_per_unit


def memory() -> int:
    """The machine's memory in bytes, or the tightest limit of the process's control groups."""
    physical = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    caps = [physical]
    for group in _groups(_VERSION_2):
        # Past memory.high a process is not killed, but it is slowed almost to a stop.
        caps += _numbers(group / "memory.max") + _numbers(group / "memory.high")
    for group in _groups("memory"):
        caps += _numbers(group / "memory.limit_in_bytes")
    return min(caps)


def cores() -> int:
    """The number of cores that the process may run on, or fewer if a control group limits it."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    caps = [usable or 1]
    for group in _groups(_VERSION_2):
        caps += _quota_in_cores(_numbers(group / "cpu.max"))
    for group in _groups("cpu"):
        quota = _numbers(group / "cpu.cfs_quota_us")
        period = _numbers(group / "cpu.cfs_period_us")
        caps += _quota_in_cores(quota + period)
    return min(caps)


def _quota_in_cores(quota_and_period: list[int]) -> list[int]:
    """The cores that a group may keep busy, as a list that is empty if it has no quota."""
    match quota_and_period:
        case [quota, period] if quota and period:
            return [math.ceil(quota / period)]
    return []


def _groups(controller: str) -> Iterator[Path]:
    """The folders of the process's control group and of each group above it."""
    for line in _read_setting(OWN_CGROUPS).splitlines():
        _, controllers, path = line.split(":", 2)
        if controller in controllers.split(","):
            # Controllers that are mounted together have a folder such as "cpu,cpuacct", and
            # usually a link to it under each name.
            mount = CGROUP_ROOT / controller
            if not mount.exists():
                mount = CGROUP_ROOT / controllers
            group = PurePosixPath(path.lstrip("/"))
            for folder in (group, *group.parents):
                yield mount / folder


def _numbers(setting: Path) -> list[int]:
    """The numbers in a setting's file, without "max" and -1, which mean that there is no limit."""
    return [int(word) for word in _read_setting(setting).split() if word.isdigit()]


def _read_setting(path: Path) -> str:
    with suppress(OSError):
        return path.read_text().strip()
    return ""


# Open descriptors, such as standard output


def descriptor_named_by(path: Path) -> int | None:
    """The descriptor of this process that a name such as /dev/stdout or /dev/fd/3 stands for."""
    entry = descriptor_entry(path)
    if entry and str(entry.parent) in map(os.path.realpath, _OWN_LISTINGS):
        return int(entry.name)
    return None


def descriptor_entry(path: Path) -> Path | None:
    """The entry in some process's list of descriptors that a name leads to, if it leads to one.

    The entry is itself a link, to the open file, so links are followed one at a time to notice it.
    """
    for _ in range(_MOST_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if re.fullmatch(_LISTING_ENTRY, str(path)):
            return path
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def check_open_for_writing(descriptor: int) -> None:
    """Raise OSError unless the descriptor is open for writing."""
    import fcntl

    try:
        access = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE
    except OSError:
        access = None
    if access not in (os.O_WRONLY, os.O_RDWR):
        raise OSError(errno.EBADF, "it is not open for writing")


def write_all(descriptor: int, data: bytes) -> None:
    """Write every byte or raise OSError. One call to the system may write only some of them."""
    rest = memoryview(data)
    while rest:
        try:
            written = os.write(descriptor, rest)
        except BlockingIOError:
            import select

            select.select([], [descriptor], [])
        else:
            rest = rest[written:]


def has_input(descriptor: int, seconds: float) -> bool:
    """Whether there is something to read, after waiting for up to that long."""
    import select

    return bool(select.select([descriptor], [], [], seconds)[0])


def fill_closed_standard_streams() -> None:
    """Give the number of a closed stream to the null device, or the next file opened would get it.

    Input and output get it the wrong way round, so that using them still fails.
    """
    for descriptor, access in enumerate([os.O_WRONLY, os.O_RDONLY, os.O_WRONLY]):
        try:
            os.fstat(descriptor)
        except OSError:
            os.set_inheritable(os.open(os.devnull, access), True)


# Files on disk


def is_read_only(path: Path) -> bool:
    """Whether this user may not write to an existing file, or nobody is meant to."""
    anyone_may_write = path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    return not anyone_may_write or not os.access(path, os.W_OK, effective_ids=True)


def copy_access(old: os.stat_result, descriptor: int) -> None:
    """Open a draft, while it is still empty, to those who may use the old file and no others."""
    mode = stat.S_IMODE(old.st_mode)
    with suppress(OSError):  # only root can give a file away
        os.fchown(descriptor, old.st_uid, -1)
    try:
        os.fchown(descriptor, -1, old.st_gid)
    except OSError:
        # The draft stays in another group, whose members get what everyone had.
        mode = mode & ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    with suppress(PermissionError):  # the file system has no modes
        os.fchmod(descriptor, mode)


def sync(descriptor: int) -> None:
    """Wait until what was written is on the disk."""
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # the file system has no such call
            raise


def sync_folder(folder: Path) -> None:
    """Make a new name last. The file is whole by now, so a folder that refuses is no failure."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def lock(descriptor: int) -> None:
    """Lock a file until it is closed, or raise BlockingIOError if another holds its lock."""
    import fcntl

    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


# Signals


def stop_signals() -> list[int]:
    """The signals that ask the process to stop, without any that it was told to ignore."""
    import signal

    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    return [number for number in numbers if signal.getsignal(number) not in (signal.SIG_IGN, None)]


def error_for(number: int) -> KeyboardInterrupt | SystemExit:
    """The exception that ends the process with the status that a shell gives for that signal."""
    import signal

    return KeyboardInterrupt() if number == signal.SIGINT else SystemExit(128 + number)


def python_handlers(numbers: Iterable[int]) -> dict[int, SignalHandler]:
    """The handlers of those signals that have one in Python."""
    import signal

    return {number: found for number in numbers if callable(found := signal.getsignal(number))}


@contextmanager
def handling(numbers: Iterable[int], handler: SignalHandler) -> Iterator[None]:
    """Give those signals another handler for this block, if this is the main thread."""
    import signal

    previous = {}
    with suppress(ValueError):  # only the main thread has signals
        for number in numbers:
            previous[number] = signal.signal(number, handler)
    try:
        yield
    finally:
        for number, restored in previous.items():
            signal.signal(number, restored)


@contextmanager
def unwinding_if_killed() -> Iterator[None]:
    """Turn the signals that would end the process at once into an exit that tidies up."""
    import signal

    def unwind(number: int, _frame: FrameType | None) -> None:
        raise error_for(number)

    with handling([signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT], unwind):
        yield


def suspend() -> None:
    """Do what the terminal would have done for Ctrl-Z. This returns when the job is resumed."""
    import signal

    os.kill(0, signal.SIGTSTP)


def end_quietly_on_broken_pipe() -> None:
    """From now on, writing to a pipe that nobody reads ends the process without a word."""
    import signal

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)


# Other processes


def start_worker(command: list[str], environment: dict[str, str]) -> Popen[bytes]:
    """A process with pipes for its input and output, which the terminal's Ctrl-C does not reach."""
    from subprocess import PIPE, Popen

    return Popen(command, stdin=PIPE, stdout=PIPE, env=environment, process_group=0)


def around_forks(before: Callable[[], None], after_in_child: Callable[[], None]) -> None:
    """Have those called whenever the host program forks."""
    os.register_at_fork(before=before, after_in_child=after_in_child)
