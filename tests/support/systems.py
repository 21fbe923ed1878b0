"""What tests do differently on Windows, and the features that it lacks."""

import ctypes
import os
import shlex
import signal
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

WINDOWS = sys.platform == "win32"


def _can_make_links():
    """Windows lets only some users, and Wine only pretends to."""
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "link")
        try:
            link.symlink_to("missing")
        except OSError:
            return False
        return link.is_symlink()


def needs_unix(feature):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {feature}")


HAS_LINKS = _can_make_links()
needs_links = pytest.mark.skipif(not HAS_LINKS, reason="symbolic links cannot be made here")
needs_fork = needs_unix("fork")
needs_modes = needs_unix("modes of files")
needs_pty = needs_unix("Unix terminals: test_windows.py tests its console")

# The status of a process that is stopped in each way. On Windows, Ctrl-Break terminates it, and
# closing the console hangs up.
STATUS_AFTER = {
    "interrupt": 130,
    "terminate": 149 if WINDOWS else 143,
    "hang up": 149 if WINDOWS else 129,
    "kill": 1 if WINDOWS else -9,
}
GENTLE_STOPS = ["interrupt", "terminate", "hang up"]
_SIGNALS = {"interrupt": "SIGINT", "terminate": "SIGTERM", "hang up": "SIGHUP"}
_CONSOLE_EVENTS = {"interrupt": 0, "terminate": 1, "hang up": 2}


def stop(process, how):
    """Stops a child, and no other process, in one of the ways of STATUS_AFTER."""
    if how == "kill":
        process.kill()
    elif WINDOWS:
        _send_console_event(process.pid, _CONSOLE_EVENTS[how])
    else:
        process.send_signal(getattr(signal, _SIGNALS[how]))


def _send_console_event(pid, event):
    """Does what a console does to each of its processes: runs CtrlRoutine on a new thread."""
    import _winapi

    if sys.prefix != sys.base_prefix:  # a virtual environment's python.exe only starts the real one
        (pid,) = [each.pid for each in psutil.Process(pid).children() if "python" in each.name()]
    kernel = ctypes.windll.kernel32
    handle = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, pid)
    pointer = ctypes.c_void_p
    arguments = pointer(handle), None, pointer(0), kernel.CtrlRoutine, pointer(event), 0, None
    thread = kernel.CreateRemoteThread(*arguments)
    assert thread, ctypes.WinError()
    _winapi.CloseHandle(thread)
    _winapi.CloseHandle(handle)


def heed_signals():
    """A background job ignores Ctrl-C, and the tests' processes would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if WINDOWS:
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


def state_variables(folder):
    """The environment in which the state folder is inside that one."""
    return {"WIN_PD_OVERRIDE_LOCAL_APPDATA" if WINDOWS else "XDG_STATE_HOME": str(folder)}


def words_of(line):
    """The words of a command line that hashlife printed, if none has an odd character."""
    if WINDOWS:
        return [word.strip('"') for word in shlex.split(line, posix=False)]
    return shlex.split(line)


def peak_bytes():
    """The most memory that this process has held, from another source than hashlife's."""
    if WINDOWS:
        return psutil.Process().memory_info().peak_wset
    if os.path.exists("/proc/self/status"):
        return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
