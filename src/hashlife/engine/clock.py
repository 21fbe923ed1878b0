"""The passage of generations during one run."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from hashlife import _native, settings
from hashlife.rule import Rule

Progress = Callable[[int], object]
"""Is told, a few times a second, roughly how many generations of a run are done."""

generations_by_engine: Counter[str] = Counter()
"""Since the process began."""

_REPORT_INTERVAL = 0.15  # seconds


class Cycle(NamedTuple):
    """Cells come back after `period` generations, moved by (dx, dy)."""

    period: int
    dx: int = 0
    dy: int = 0

    @property
    def velocity(self) -> Cycle:
        """The same in its lowest terms."""
        common = gcd(*self)
        return Cycle(self.period // common, self.dx // common, self.dy // common)


@lru_cache(maxsize=64)
def compiled(rule: Rule, parity: int) -> _native.Rule:
    """The rule as the kernels run it from a generation of that parity."""
    return _native.Rule(rule.transitions[parity], rule.transitions[1 - parity])


class Clock:
    """A run may be made of many stretches, on different engines. This counts them together."""

    def __init__(self, rule: Rule, generation: int, progress: Progress | None = None) -> None:
        self.rule = rule
        self.done = 0
        self._start = generation
        self._progress = progress
        self._report_due = time.monotonic() + _REPORT_INTERVAL

    @property
    def parity(self) -> int:
        """Of the current generation, if the rule cares; otherwise 0."""
        return (self._start + self.done) % 2 if self.rule.alternates else 0

    @property
    def native_rule(self) -> _native.Rule:
        return compiled(self.rule, self.parity)

    def native_run(self) -> _native.Run:
        return _native.Run(settings.kernel(), settings.threads(), self._progress and self._report)

    def tick(self, generations: int, engine: str) -> None:
        self.done += generations
        generations_by_engine[engine] += generations
        self._report(0)

    def _report(self, more: int) -> None:
        if self._progress and time.monotonic() > self._report_due:
            self._progress(self.done + more)
            self._report_due = time.monotonic() + _REPORT_INTERVAL
