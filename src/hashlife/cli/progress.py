"""A progress bar on standard error, for runs that turn out to be long."""

from __future__ import annotations

import math
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from hashlife.support.text import duration

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_SHOWING = 0.5
_SECONDS_BETWEEN_UPDATES = 0.1

_LEAST_SECONDS_OF_PACE = 1.0
"""A pace that was measured over less time than this is not worth showing."""
_MOST_SECONDS_OF_PACE = 120.0
"""The pace changes as a pattern grows or settles, so older measurements are forgotten."""


@contextmanager
def progress_bar(total: int | None, unit: str) -> Iterator[Bar | None]:
    """A bar that is cleared at the end of the block, or None if nobody would see it."""
    if not sys.stderr.isatty():
        yield None
        return
    bar = Bar(total, unit)
    try:
        yield bar
    finally:
        bar.hide()


class Bar:
    """Call it with how much of `total` is done, as often as you like."""

    def __init__(self, total: int | None, unit: str) -> None:
        self._total = total
        self._unit = unit
        self._start = time.monotonic()
        self._next_update = _SECONDS_BEFORE_SHOWING
        self._forecast = Forecast(total) if total else None
        self._shown: Progress | None = None

    def __call__(self, done: int, details: str = "") -> None:
        elapsed = time.monotonic() - self._start
        if elapsed < self._next_update:
            return
        self._next_update = elapsed + _SECONDS_BETWEEN_UPDATES
        text = f"{self._unit} {_rounded(done)}"
        share = 0.0
        if self._total and self._forecast:
            share = min(done, self._total) / self._total
            text = f"{math.floor(100 * share)}%, {text} of {_rounded(self._total)}"
            self._forecast.note(done, elapsed)
        text += f", {elapsed:.0f} s"
        if self._forecast and (left := self._forecast.time_left()):
            text += f", {left} left"
        self._draw(share, text + details)

    def hide(self) -> None:
        """Clear the line, so that something else can be printed. A later call draws it again."""
        if self._shown:
            self._shown.stop()
            self._shown = None

    def _draw(self, share: float, text: str) -> None:
        if not self._shown:
            self._shown = _new_bar()
            self._shown.add_task(text, total=self._total and 1, completed=0)
            self._shown.start()
        task = self._shown.task_ids[0]
        self._shown.update(task, completed=share, description=text, refresh=True)


def _new_bar() -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    columns = SpinnerColumn(), BarColumn(bar_width=10), TextColumn("{task.description}")
    return Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    )


def _rounded(number: int) -> str:
    return f"{number:,}" if number < 10**12 else f"2^{math.log2(number):.1f}"


class Forecast:
    """Estimates the time left from the recent pace, so a resumed job's old work does not count.

    rich has such an estimate too, but it works in floats, which a count such as 2^2000 overflows.
    """

    def __init__(self, total: int) -> None:
        self._total = total
        self._history: deque[tuple[int, float]] = deque()

    def note(self, done: int, seconds: float) -> None:
        """Record that so much was done at that time."""
        while self._history and self._history[-1][0] > done:
            self._history.pop()  # it was an overestimate
        self._history.append((done, seconds))
        while seconds - self._history[0][1] > _MOST_SECONDS_OF_PACE and len(self._history) > 2:
            self._history.popleft()

    def time_left(self) -> str | None:
        """In words, or None if it cannot be told yet."""
        done_before, time_before = self._history[0]
        done, time = self._history[-1]
        if time - time_before < _LEAST_SECONDS_OF_PACE or done <= done_before:
            return None
        # The counts may be too large for floats, so this is done in whole milliseconds.
        milliseconds = round(1000 * (time - time_before))
        left = max(self._total - done, 0)
        return duration(left * milliseconds // (1000 * (done - done_before)))
