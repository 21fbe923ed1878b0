"""Decides how a board runs next: as a bitmap, or in a stride. It runs nothing and reads no clock.

A bitmap costs the same in every generation, by its area. Strides cost by the activity, and may be
far faster or far slower, which only trying them shows. So the two race. The one that is ahead runs,
and the other gets a small share of the time: strides to try longer ones, and the bitmap because it
notices any cycle at once.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from hashlife.engine.protocol import Budget
from hashlife.engine.scheduler import VAST, Decision, Outcome

BITMAP = "dense"
STRIDE = "stride"

_SHARE_OF_LOSER = 0.03
_FREE_SECONDS = 0.002
"""The loser may have this much on top of its share, so that it gets a start."""
_QUICK_SECONDS = 0.02
"""A bitmap runs for at least this long. If it would be done by then, there is no race."""
_SETUP_GENERATIONS = 256
"""Making a bitmap, and then a tree again, costs about as much as running it for this long."""
_LEAST_BITMAP_GENERATIONS = 8 * _SETUP_GENERATIONS
_FIRST_STRIDE = 16
_LEAST_FREE_STRIDE = 1024
_OVERRUN = 4
"""A longer stride is abandoned once it has taken this many times as long as the one before."""
_SECONDS_PER_WASTED_SECOND = 8
"""After a longer stride has not paid, the old length runs for this many times the waste."""

# These guesses serve until there are measurements.
_SECONDS_PER_BYTE = 2e-11
_STRIDE_SECONDS = 3e-4
_STRIDE_SECONDS_PER_LEAF = 5e-6


class BoardJob(NamedTuple):
    """Measurements of what is left to do."""

    generations: int
    leaves: int
    free_generations: int
    """For how long the cells cannot reach an edge."""
    longest_stride: int | None
    bitmap_bytes: float | None
    """The size of the bitmap, or None if there is no room for one."""
    bitmap_generations: int | None
    """How long the bitmap is good for, or None if it is the whole board."""


class BoardScheduler:
    """Schedules one run on a board. Unless it `races`, a bitmap runs whenever there is room."""

    def __init__(self, *, races: bool = True) -> None:
        self._seconds = 0.0
        self._seconds_as_loser = {BITMAP: 0.0, STRIDE: 0.0}
        self._is_losers_turn = False
        self._is_quick = not races
        self._bitmap_seconds = 0.0
        self._seconds_per_byte = _SECONDS_PER_BYTE
        self._stride = _FIRST_STRIDE
        self._stride_seconds: float | None = None
        """What the latest stride of that length took."""
        self._factor = 2
        """The next longer stride is this many times as long."""
        self._lengthen_at = 0.0
        """The total of seconds from which it may be tried."""
        self._overrun = _OVERRUN

    def decide(self, job: BoardJob) -> Decision:
        self._is_losers_turn = False
        if job.free_generations >= max(self._stride, _LEAST_FREE_STRIDE):
            # The engines of the plane look after themselves, in chaos too.
            return Decision(STRIDE, min(job.free_generations, job.generations))
        if job.bitmap_bytes is None:
            return self._next_stride(job)
        bitmap_pace = job.bitmap_bytes * self._seconds_per_byte
        stride_seconds = self._stride_seconds or _guessed_stride_seconds(job)
        left = min(job.generations, VAST)
        rest_on_bitmap = bitmap_pace * (left + _SETUP_GENERATIONS)
        rest_in_strides = stride_seconds * math.ceil(left / min(self._stride, VAST))
        is_bitmap_ahead = rest_on_bitmap < rest_in_strides
        if self._is_quick or (is_bitmap_ahead and rest_on_bitmap <= _QUICK_SECONDS):
            self._is_quick = True
            return _bitmap(job, job.generations)

        # Each turn of the bitmap is longer than all before it, so that it can find a long cycle.
        seconds = max(_QUICK_SECONDS, 3 * self._bitmap_seconds)
        generations = max(int(seconds / bitmap_pace), _LEAST_BITMAP_GENERATIONS)
        if is_bitmap_ahead:
            if self._loser_may_run(STRIDE, 2 * stride_seconds):
                return self._next_stride(job)
            return _bitmap(job, generations)
        is_whole_board = job.bitmap_generations is None
        if is_whole_board and self._loser_may_run(BITMAP, generations * bitmap_pace):
            return _bitmap(job, generations)
        return self._next_stride(job)

    def record(self, job: BoardJob, decision: Decision, outcome: Outcome) -> None:
        """Take note of how the latest decision turned out."""
        self._seconds += outcome.seconds
        if self._is_losers_turn:
            self._seconds_as_loser[decision.engine] += outcome.seconds
        if decision.engine == STRIDE:
            self._record_stride(decision.generations, outcome)
        elif job.bitmap_bytes and outcome.generations:
            self._bitmap_seconds += outcome.seconds
            work = (outcome.generations + _SETUP_GENERATIONS) * job.bitmap_bytes
            self._seconds_per_byte = outcome.seconds / work

    def _loser_may_run(self, loser: str, seconds: float) -> bool:
        allowed = _FREE_SECONDS + _SHARE_OF_LOSER * self._seconds
        self._is_losers_turn = self._seconds_as_loser[loser] + seconds <= allowed
        return self._is_losers_turn

    def _next_stride(self, job: BoardJob) -> Decision:
        most = min(job.generations, job.longest_stride or job.generations)
        generations = min(self._stride, most)
        if self._stride_seconds is None:
            return Decision(STRIDE, generations)
        if self._seconds >= self._lengthen_at:
            generations = min(self._stride * self._factor, most)
        # Even a length that has done well can meet chaos, but the shortest must get through.
        if generations <= _FIRST_STRIDE:
            return Decision(STRIDE, generations)
        seconds = self._overrun * max(self._stride_seconds, _QUICK_SECONDS)
        return Decision(STRIDE, generations, Budget(seconds=seconds))

    def _record_stride(self, generations: int, outcome: Outcome) -> None:
        before = self._stride_seconds
        if not outcome.generations:
            self._overrun *= 2
            self._wait_after_wasting(outcome.seconds)
            if generations <= self._stride:
                # The length was reached by squaring, so it goes back the same way.
                self._stride = math.isqrt(generations)
            return
        if before is None or generations == self._stride:
            self._stride = generations
            self._stride_seconds = outcome.seconds
            return
        if generations < self._stride:
            return
        lengthening = min(generations // self._stride, VAST)
        if outcome.seconds > 2 * lengthening * max(before, _STRIDE_SECONDS):
            self._wait_after_wasting(outcome.seconds)
            return
        # If the cost has hardly risen, HashLife has found the pattern's regularity.
        is_cheap = outcome.seconds < 0.75 * lengthening * before
        self._factor = self._factor**2 if is_cheap else 2
        self._stride = generations
        self._stride_seconds = outcome.seconds
        self._overrun = _OVERRUN

    def _wait_after_wasting(self, seconds: float) -> None:
        self._factor = 2
        self._lengthen_at = self._seconds + _SECONDS_PER_WASTED_SECOND * seconds


def _bitmap(job: BoardJob, generations: int) -> Decision:
    return Decision(
        BITMAP, min(generations, job.generations, job.bitmap_generations or generations)
    )


def _guessed_stride_seconds(job: BoardJob) -> float:
    return _STRIDE_SECONDS + _STRIDE_SECONDS_PER_LEAF * min(job.leaves, VAST)
