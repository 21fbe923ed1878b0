"""One command as it runs, so that a front end can show its progress and cancel it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from hashlife.support.control import Control


@dataclass
class Activity:
    """How far a command has got."""

    title: str = "Working"
    unit: str | None = None
    """What is being counted, if anything is."""
    total: int | None = None
    done: int = 0
    is_cancellable: bool = False
    cancelled: bool = False
    cancel_if: Callable[[], bool] | None = None
    """Asked at each report of progress, for a front end that has no other thread to cancel from."""
    began: float = field(default_factory=time.monotonic)

    @property
    def seconds(self) -> float:
        """How long the command has been running."""
        return time.monotonic() - self.began

    def control(
        self, title: str, unit: str | None = None, origin: int = 0, total: int | None = None
    ) -> Control:
        """Say what is now being done from time `origin`, and get the control for that."""
        self.title = title
        self.unit = unit
        self.total = total
        self.is_cancellable = True
        return Control(self._record, origin, cancel_if=self._is_cancelled)

    def _record(self, done: int) -> None:
        self.done = max(self.done, done)

    def _is_cancelled(self) -> bool:
        return self.cancelled or bool(self.cancel_if and self.cancel_if())
