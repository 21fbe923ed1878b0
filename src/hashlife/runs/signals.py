"""Lets a job that is told to stop do so at a point where its work can be kept."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from hashlife.support import platform
from hashlife.support.control import interrupt

_SECONDS_OF_ECHO = 1.0
"""Programs such as `timeout` send a signal twice. The second must not cut the save short."""
_PATIENCE_SECONDS = 1.0
"""A signal that comes this long after one that is still waiting is not delayed."""


@contextmanager
def signals_as_exceptions() -> Iterator[Callable[[], None]]:
    """Make a signal that would end the process unwind it, with the status that a shell gives.

    After the first, or once the function that this yields is called, work is being saved. Only a
    later Ctrl-C cuts that short.
    """
    held_since: float | None = None

    def hold() -> None:
        nonlocal held_since
        held_since = monotonic()

    def stop(number: int, _frame: object) -> None:
        error = platform.error_for(number)
        if held_since is not None:
            is_echo = monotonic() - held_since < _SECONDS_OF_ECHO
            if is_echo or not isinstance(error, KeyboardInterrupt):
                return
        hold()
        interrupt(error)

    with platform.handling(platform.stop_signals(), stop):
        platform.signal_when_terminal_closes()
        yield hold


@contextmanager
def signals_delayed() -> Iterator[Callable[[], None]]:
    """Delay the handlers that stop a run until the yielded function is called, or the end."""
    handlers = platform.python_handlers(platform.stop_signals())
    waiting: dict[int, float] = {}  # when each signal came

    def delay(number: int, _frame: object) -> None:
        if monotonic() - waiting.setdefault(number, monotonic()) > _PATIENCE_SECONDS:
            let_in()

    def let_in() -> None:
        while waiting:
            number, _ = waiting.popitem()
            handlers[number](number, None)

    with platform.handling(handlers, delay):
        yield let_in
    let_in()
