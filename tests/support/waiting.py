"""Waits for what another process does, and fails the test if it never happens."""

import os
import select
import sys
import time

# This only ends a test that would hang. It is far more than any wait takes on a busy machine.
DEADLINE_SECONDS = 60
POLL_SECONDS = 0.02


def wait_until(condition, *, process=None, between=time.sleep, describe=lambda: ""):
    """Polls until `condition()` is true. It fails at the deadline, or as soon as `process` ends.

    `between(seconds)` passes the time between two polls. `describe()` is added to a failure.
    """
    deadline = time.monotonic() + DEADLINE_SECONDS
    while not condition():
        if process and process.poll() is not None:
            raise AssertionError(f"the process ended with status {process.poll()}\n{describe()}")
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting after {DEADLINE_SECONDS} s\n{describe()}")
        between(POLL_SECONDS)


def has_data(descriptor, seconds):
    """Whether a pipe or a terminal can be read or has ended, after waiting for up to that long."""
    if sys.platform != "win32":
        return bool(select.select([descriptor], [], [], seconds)[0])
    import _winapi
    import msvcrt

    try:
        waiting, _ = _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))
    except BrokenPipeError:
        return True
    if not waiting:
        time.sleep(seconds)
    return bool(waiting)


def read_until(descriptor, condition):
    """Reads a pipe or a terminal until `condition` is true of all the bytes, and returns them."""
    received = bytearray()

    def read(seconds):
        if has_data(descriptor, seconds):
            data = os.read(descriptor, 1 << 16)
            assert data, f"the output ended after {bytes(received)}"
            received.extend(data)

    wait_until(lambda: condition(received), between=read, describe=lambda: bytes(received))
    return bytes(received)


def read_line(pipe):
    """The first line of a pipe from which nothing has been read. What follows it may be lost."""
    received = read_until(pipe.fileno(), lambda data: b"\n" in data)
    return received.partition(b"\n")[0].decode()
