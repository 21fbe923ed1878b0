"""All that the Python knows of the operating system, so that a port need change only this file.

It is written for Linux, macOS and Windows. In order: memory and cores, open descriptors, files on
disk, the shell, signals, and other processes. Modules that a small job does not need are imported
where used.
"""

from __future__ import annotations

import errno
import math
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from subprocess import Popen

    from prompt_toolkit.input import Input

SignalHandler = Callable[[int, FrameType | None], object]

STREAM_ENCODING = "utf-8" if sys.platform == "win32" else None
"""What the standard streams should use in place of Python's choice, which may be a code page."""

CGROUP_ROOT = "/sys/fs/cgroup"
OWN_CGROUPS = "/proc/self/cgroup"
_VERSION_2 = ""
"""Version 2 of control groups has one hierarchy, which is listed without a controller's name."""

_MOST_LINKS = 40
_LISTING_ENTRY = r"(/dev|/proc/[0-9]+(/task/[0-9]+)?)/fd/[0-9]{1,9}"
_OWN_LISTINGS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")

_WINDOWS_DEVICE = r"(?i)(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[1-9¹²³]) *(\..*)?"
_SECONDS_BETWEEN_TRIES = 0.01
_RENAMING_SECONDS = 2.0
"""How long a save waits for another program, such as a virus scanner, to close the old file."""


if sys.platform == "win32":

    def _call_windows(library: str, function: str, *arguments: object) -> None:
        """Call a function that returns false if it fails, and raise OSError if it does."""
        import ctypes

        if not getattr(ctypes.WinDLL(library, use_last_error=True), function)(*arguments):
            raise ctypes.WinError(ctypes.get_last_error())


# Memory and cores


def peak_memory() -> int:
    """The most bytes that the process has held."""
    if sys.platform == "win32":
        import ctypes

        counters = (ctypes.c_uint64 * 9)()  # a PROCESS_MEMORY_COUNTERS
        this_process = ctypes.c_void_p(-1)
        _call_windows(
            "psapi", "GetProcessMemoryInfo", this_process, counters, ctypes.sizeof(counters)
        )
        peak_working_set: int = counters[1]
        return peak_working_set
    import resource

    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit


def memory() -> int:
    """The machine's memory in bytes, or the tightest limit of the process's control groups."""
    caps = [_physical_memory()]
    for group in _groups(_VERSION_2):
        # Past memory.high a process is not killed, but it is slowed almost to a stop.
        caps += _numbers(group, "memory.max") + _numbers(group, "memory.high")
    for group in _groups("memory"):
        caps += _numbers(group, "memory.limit_in_bytes")
    return min(caps)


def _physical_memory() -> int:
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)()  # a MEMORYSTATUSEX, which starts with its own size
        status[0] = ctypes.sizeof(status)
        _call_windows("kernel32", "GlobalMemoryStatusEx", status)
        total_physical: int = status[1]
        return total_physical
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")


def cores() -> int:
    """The number of cores that the process may run on, or fewer if a control group limits it."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    caps = [usable or 1]
    for group in _groups(_VERSION_2):
        caps += _quota_in_cores(_numbers(group, "cpu.max"))
    for group in _groups("cpu"):
        quota = _numbers(group, "cpu.cfs_quota_us")
        period = _numbers(group, "cpu.cfs_period_us")
        caps += _quota_in_cores(quota + period)
    return min(caps)


def _quota_in_cores(quota_and_period: list[int]) -> list[int]:
    """The cores that a group may keep busy, as a list that is empty if it has no quota."""
    match quota_and_period:
        case [quota, period] if quota and period:
            return [math.ceil(quota / period)]
    return []


def _groups(controller: str) -> Iterator[str]:
    """The folders of the process's control group and of each group above it.

    Every program reads these as it starts, and plain text takes a third of the time of a Path.
    """
    for line in _read_setting(OWN_CGROUPS).splitlines():
        _, controllers, path = line.split(":", 2)
        if controller in controllers.split(","):
            # Controllers that are mounted together have a folder such as "cpu,cpuacct", and
            # usually a link to it under each name.
            folder = f"{CGROUP_ROOT}/{controller}"
            if not os.path.exists(folder):
                folder = f"{CGROUP_ROOT}/{controllers}"
            for name in path.rstrip("/").split("/"):
                folder = os.path.join(folder, name)
                yield folder


def _numbers(group: str, setting: str) -> list[int]:
    """The numbers in a setting's file, without "max" and -1, which mean that there is no limit."""
    words = _read_setting(os.path.join(group, setting)).split()
    return [int(word) for word in words if word.isdigit()]


def _read_setting(path: str) -> str:
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return os.fsdecode(file.read()).strip()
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
    if sys.platform == "win32":
        return None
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
    try:
        is_writable = _is_open_for_writing(descriptor)
    except OSError:
        is_writable = False
    if not is_writable:
        raise OSError(errno.EBADF, "it is not open for writing")


def _is_open_for_writing(descriptor: int) -> bool:
    if sys.platform == "win32":
        # Windows tells only by a write, which a pipe's reader could take for the end.
        return _is_pipe(descriptor) or os.write(descriptor, b"") == 0
    import fcntl

    return (fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE) in (os.O_WRONLY, os.O_RDWR)


def _is_pipe(descriptor: int) -> bool:
    return stat.S_ISFIFO(os.fstat(descriptor).st_mode)


def is_terminal(descriptor: int) -> bool:
    """Whether someone may be watching. Windows says that any device is a terminal, even NUL."""
    if sys.platform == "win32":
        return os.isatty(descriptor) and _console_mode(descriptor) is not None
    return os.isatty(descriptor)


def allow_escape_sequences(descriptor: int) -> None:
    """Have a terminal obey the sequences that set colours. An old Windows console must be asked."""
    if sys.platform == "win32":
        virtual_terminal_processing = 4
        if (mode := _console_mode(descriptor)) is not None:
            with suppress(OSError):
                mode |= virtual_terminal_processing
                _call_windows("kernel32", "SetConsoleMode", _handle(descriptor), mode)


if sys.platform == "win32":

    def _handle(descriptor: int) -> object:
        import ctypes
        import msvcrt

        return ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))

    def _console_mode(descriptor: int) -> int | None:
        """The flags of a console, or None if the descriptor is anything else."""
        import ctypes

        mode = ctypes.c_uint32()
        with suppress(OSError):
            _call_windows("kernel32", "GetConsoleMode", _handle(descriptor), ctypes.byref(mode))
            return mode.value
        return None

    def _can_be_read(descriptor: int) -> bool:
        import _winapi
        import msvcrt

        if is_terminal(descriptor):
            return bool(msvcrt.kbhit())
        with suppress(OSError):  # it is a file, or the pipe has ended
            return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0] != 0
        return True

    def _comes_true(condition: Callable[[], object], seconds: float) -> bool:
        """Look again and again, since Windows has no way to wait for a pipe or for a key alone."""
        deadline = time.perf_counter() + seconds
        while not condition():
            left = deadline - time.perf_counter()
            if left <= 0:
                return False
            time.sleep(min(left, _SECONDS_BETWEEN_TRIES))
        return True


def write_all(descriptor: int, data: bytes) -> None:
    """Write every byte or raise OSError. One call to the system may write only some of them."""
    if sys.platform == "win32" and is_terminal(descriptor):
        # Bytes would be read in the console's code page. Python's file takes them for UTF-8.
        with open(descriptor, "wb", closefd=False) as console:
            console.write(data)
        return
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(descriptor, rest) :]
        except BlockingIOError:
            _wait_for_room(descriptor)
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL and _is_pipe(descriptor):
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def _wait_for_room(descriptor: int) -> None:
    if sys.platform == "win32":
        time.sleep(_SECONDS_BETWEEN_TRIES)
    else:
        import select

        select.select([], [descriptor], [], None)


def has_input(descriptor: int, seconds: float) -> bool:
    """Whether there is something to read, or the end, after waiting for up to that long."""
    if sys.platform == "win32":
        return _comes_true(lambda: _can_be_read(descriptor), seconds)
    import select

    return bool(select.select([descriptor], [], [], seconds)[0])


def has_key(keyboard: Input, seconds: float) -> bool:
    """The same for a key. On Windows keys come from the console, whatever standard input is."""
    if sys.platform == "win32":
        import msvcrt

        return _comes_true(msvcrt.kbhit, seconds)
    return has_input(keyboard.fileno(), seconds)


def take_standard_input() -> int:
    """Move standard input to a new descriptor, on which a thread can wait without harm.

    On Windows, loading a library such as NumPy's may wait for a read of standard input to end.
    """
    descriptor = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return descriptor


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


def check_file_name(path: Path) -> None:
    """Raise OSError for a name that Windows would refuse, or quietly take for something else."""
    if sys.platform != "win32" or str(path).upper() == "NUL":
        return
    if found := re.search(r'[<>:"|?*\x00-\x1f]', path.name):
        raise OSError(f"on Windows, a file's name cannot have {found[0]!r} in it")
    if path.name.endswith((".", " ")) and path.name != "..":
        raise OSError("on Windows, a file's name cannot end in a dot or a space")
    if found := re.fullmatch(_WINDOWS_DEVICE, path.name):
        raise OSError(f"Windows keeps the name {found[1].upper()} for a device")


def is_read_only(path: Path) -> bool:
    """Whether this user may not write to an existing file, or nobody is meant to."""
    if sys.platform == "win32":
        return path.is_file() and not os.access(path, os.W_OK)  # a device has no mode
    anyone_may_write = path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    return not anyone_may_write or not os.access(path, os.W_OK, effective_ids=True)


def copy_access(old_file: Path, draft: Path, descriptor: int) -> None:
    """Open a draft, while it is still empty, to those who may use the old file and no others."""
    if sys.platform == "win32":
        import ctypes

        access_list = 4  # DACL_SECURITY_INFORMATION
        security = ctypes.create_string_buffer(1 << 17)  # twice the longest list
        needed = ctypes.byref(ctypes.c_uint32())
        with suppress(OSError):  # the file system has no such lists
            arguments = os.path.realpath(old_file), access_list, security, len(security), needed
            _call_windows("advapi32", "GetFileSecurityW", *arguments)
            _call_windows("advapi32", "SetFileSecurityW", str(draft), access_list, security)
        return
    old = old_file.stat()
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


def replace(draft: Path, path: str) -> None:
    """Give a draft a file's name in one step. Windows refuses while another has either open."""
    deadline = time.monotonic() + _RENAMING_SECONDS
    while True:
        try:
            os.replace(draft, path)
            return
        except PermissionError:
            if sys.platform != "win32":
                raise
            if time.monotonic() > deadline:
                raise OSError("another program has it open, or it may not be replaced") from None
            time.sleep(_SECONDS_BETWEEN_TRIES)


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


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock file, which is deleted afterwards. Raises BlockingIOError if another has it."""
    if sys.platform == "win32":
        import msvcrt

        # An open file cannot be deleted, but a temporary one goes when it is last closed.
        with open(os.open(path, os.O_CREAT | os.O_RDWR | os.O_TEMPORARY), "wb") as lock:
            try:
                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            except PermissionError:
                raise BlockingIOError from None
            yield
    else:
        import fcntl

        with path.open("ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            try:
                yield
            finally:
                path.unlink(missing_ok=True)


# The shell


def expand_wildcards(words: Iterable[str]) -> list[str]:
    """A command's words, with `*`, `?` and `~` expanded if the shell leaves that to programs."""
    if sys.platform == "win32":
        return [name for word in words for name in _names_matching(word)]
    return list(words)


def _names_matching(word: str) -> list[str]:
    """The files that a word stands for, or else the word. It may be RLE text or a rule."""
    if word.startswith(("~/", "~\\")):
        word = os.path.expanduser(word)
    if word.startswith("-") or not re.search(r"[*?]", word):
        return [word]
    import glob

    # Brackets are common in names, and are no wildcards on Windows.
    return sorted(glob.glob(word.replace("[", "[[]"), recursive=True)) or [word]


def shell_word(word: str) -> str:
    """A word in quotes if it needs them, so that the user's shell reads it back as it is."""
    if sys.platform == "win32":
        return _windows_word(word, is_for_cmd="PROMPT" in os.environ)  # only cmd sets that
    import shlex

    with suppress(UnicodeEncodeError):
        word.encode(sys.stderr.encoding)
        if word.isprintable():
            return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def _windows_word(word: str, is_for_cmd: bool) -> str:
    """Most words have a spelling that suits both cmd and PowerShell. The rest suit only one."""
    if re.fullmatch(r"-[\w-]*|\w[\w./:+-]*", word):
        return word
    if is_for_cmd:
        # Backslashes count double before a quote. No variable has a name with quotes in it.
        parts = (re.sub(r'(\\+)(?="|$)', r"\1\1", part) for part in word.split("%"))
        return "%".join('"' + part.replace('"', '""') + '"' for part in parts)
    if re.search(r'[$`"\u201c-\u201e]', word):
        return "'" + re.sub(r"['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'


# Signals


def stop_signals() -> list[int]:
    """The signals that ask the process to stop, without any that it was told to ignore."""
    import signal

    if sys.platform == "win32":
        numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
    else:
        numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    return [number for number in numbers if signal.getsignal(number) not in (signal.SIG_IGN, None)]


def signal_when_terminal_closes() -> None:
    """From now on, closing the terminal sends one of the `stop_signals`, on Windows too."""
    from hashlife import _native

    _native.treat_closed_console_as_break()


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

    if sys.platform == "win32":
        numbers = [signal.SIGTERM, signal.SIGBREAK]
    else:
        numbers = [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT]
    with handling(numbers, unwind):
        yield


def suspend() -> None:
    """Do what the terminal would have done for Ctrl-Z. This returns when the job is resumed."""
    if sys.platform != "win32":
        import signal

        os.kill(0, signal.SIGTSTP)


# Other processes


def start_worker(command: list[str], environment: dict[str, str]) -> Popen[bytes]:
    """A process with pipes for its input and output, which the terminal's Ctrl-C does not reach."""
    import subprocess
    from subprocess import PIPE, Popen

    if sys.platform == "win32":
        hidden_console = subprocess.CREATE_NO_WINDOW
        return Popen(
            command, stdin=PIPE, stdout=PIPE, env=environment, creationflags=hidden_console
        )
    return Popen(command, stdin=PIPE, stdout=PIPE, env=environment, process_group=0)


def end_at_once() -> NoReturn:
    """End this process, whatever its other threads are doing."""
    if sys.platform == "win32":
        import _winapi

        # There `os._exit` lets each library tidy up, which may wait for a thread that is gone.
        _winapi.TerminateProcess(_winapi.GetCurrentProcess(), 0)
    os._exit(0)


def around_forks(before: Callable[[], None], after_in_child: Callable[[], None]) -> None:
    """Have those called whenever the host program forks."""
    if sys.platform != "win32":
        os.register_at_fork(before=before, after_in_child=after_in_child)
