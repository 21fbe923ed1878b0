"""Standard streams that write everything or fail, however the process was started.

Python's own are None if they were closed, drop the rest of a short write if they are unbuffered,
and fail on a pipe that does not block. On Windows they also change line ends and use a code page,
but these send the same bytes on every system.
"""

import io
import os
import stat
import sys
from contextlib import suppress
from typing import Any, TextIO

from hashlife.support import files, platform
from hashlife.support.errors import FileError

_OUTPUT_NAME = "<stdout>"


class _Writer(io.FileIO):
    """An open descriptor, to which every write is made in full."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor, "w", closefd=False)
        platform.allow_escape_sequences(descriptor)

    def isatty(self) -> bool:
        return platform.is_terminal(self.fileno())


class _Output(_Writer):
    """Standard output. A failed write is an error that says so."""

    def write(self, data: Any) -> int:
        try:
            platform.write_all(self.fileno(), data)
        except BrokenPipeError:
            raise  # the reader has seen enough, so there is nothing to report
        except OSError as error:
            check_output()
            raise FileError(f"{_OUTPUT_NAME}: cannot write: {error.strerror}") from None
        return len(data)


class _Messages(_Writer):
    """Standard error. A failed write is only noted, so that a warning cannot cost a result."""

    failed = False

    def write(self, data: Any) -> int:
        try:
            platform.write_all(self.fileno(), data)
        except OSError:
            _Messages.failed = True
        return len(data)


def install() -> None:
    """Replace the process's standard streams with these."""
    platform.fill_closed_standard_streams()
    if sys.stdin is None:
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = _as_text(_Output(1), like=sys.stdout)
    sys.stderr = _as_text(_Messages(2), like=sys.stderr)


def _as_text(writer: _Writer, like: TextIO | None) -> TextIO:
    encoding = like.encoding if like else None
    if "PYTHONIOENCODING" not in os.environ:
        encoding = platform.STREAM_ENCODING or encoding
    return io.TextIOWrapper(
        writer, encoding, errors="backslashreplace", newline="\n", line_buffering=True
    )


def check_output() -> None:
    """Refuse a closed standard output, before a run whose result would go there."""
    with files.reporting(_OUTPUT_NAME, "write"), suppress(io.UnsupportedOperation):
        platform.check_open_for_writing(sys.stdout.fileno())


def output_is_a_file() -> bool:
    """Whether what is printed is sure not to reach the terminal, even through a pipe."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except (OSError, ValueError):
        return False


def lost_a_message() -> bool:
    """Whether a write to standard error has failed."""
    return _Messages.failed
