"""How a long job is watched and stopped.

Whoever starts a job makes a `Control`, and it goes down as `control` to every call whose
generations count as the job's progress. That code says which generation or step it has `reached`,
and need not know where the job began or who is listening. A run on the side, such as the trial of
one small object, is `UNWATCHED`: it reports nothing, but stops when the job around it must.

A signal stops a job too. The end of this file lets an engine first hand over what it has done.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter
from typing import TypeVar

from hashlife import _native
from hashlife.support import arguments, settings

Report = TypeVar("Report")
Result = TypeVar("Result")

Progress = Callable[[int], object]
"""A callback that is told how many generations or steps are done. It may raise to stop the job."""

_SECONDS_BETWEEN_REPORTS = 0.15
_REPORTS_KEPT = 16


class Stopped(BaseException):
    """A control has stopped its job. Like Ctrl-C, this passes through code that handles errors."""

    def __init__(self, control: Control) -> None:
        self.control = control


class Control:
    """The progress, deadline and cancellation of one job, which starts at generation `origin`.

    It is stopped after `seconds`, or once `cancel_if` says so.
    """

    def __init__(
        self,
        progress: Progress | None = None,
        origin: int = 0,
        *,
        seconds: float | None = None,
        cancel_if: Callable[[], bool] | None = None,
    ) -> None:
        self._progress = throttled(progress)
        self._origin = origin
        self._recent = deque([origin], maxlen=_REPORTS_KEPT)
        # On Windows, `monotonic` may tick only every 16 ms, in which many a job is over.
        self._deadline = math.inf if seconds is None else perf_counter() + seconds
        self._cancel_if = cancel_if

    @staticmethod
    def of(progress: Progress | None, origin: int, seconds: float | None = None) -> Control:
        """The control for a user's `progress` and `timeout`. With neither, it costs nothing."""
        if progress is None and seconds is None:
            return UNWATCHED
        return Control(progress, origin, seconds=seconds)

    def reached(self, generation: int) -> None:
        """Say how far the work has got, as often as you like. It may be stopped here."""
        self._recent.append(generation)
        self.check()
        if self._progress:
            self._progress(self.furthest - self._origin)

    @property
    def latest(self) -> int:
        """The generation that was last reported."""
        return self._recent[-1]

    @property
    def furthest(self) -> int:
        """Roughly the generation that the work is at: the highest of the last few reports.

        HashLife reports on whichever square it is working on, so most of its figures are too low.
        The highest of all will not do either: an easy square, in a try that was given up, may be
        far ahead.
        """
        return max(self._recent)

    def count_from(self, origin: int) -> None:
        """Go on with another pattern, whose generations are counted from that one."""
        self._origin = origin
        self._recent.clear()
        self._recent.append(origin)

    def check(self) -> None:
        """Stop the job if its time is up or it has been cancelled."""
        if perf_counter() >= self._deadline or (self._cancel_if and self._cancel_if()):
            raise Stopped(self)

    def native_run(self, generation: int, shift: int = 0) -> _native.Run:
        """The settings for a native loop that starts there, and counts in 2^-shift generations."""
        return _native.Run(settings.kernel(), settings.threads(), self._callback(generation, shift))

    def _callback(self, generation: int, shift: int) -> Callable[[int], None] | None:
        self.check()
        return lambda done: self.reached(generation + (done >> shift))

    @contextmanager
    def in_force(self) -> Iterator[Control]:
        """Within this block, the unwatched runs of this thread also stop when the job must."""
        token = _job.set(self)
        try:
            yield self
        finally:
            _job.reset(token)

    def attempt(self, work: Callable[[], Result]) -> Result | None:
        """What the work returns with this control in force, or None if this control stops it."""
        try:
            with self.in_force():
                return work()
        except Stopped as stop:
            if stop.control is not self:
                raise
            return None


class Part(Control):
    """A part of a job that starts at `generation`. It passes its reports on to the `whole`.

    At each report, `give_up_if` is asked about the generation reached. That stops only this part.
    """

    def __init__(
        self, whole: Control, generation: int, give_up_if: Callable[[int], bool] | None = None
    ) -> None:
        super().__init__(None, generation)
        self._whole = whole
        self._give_up_if = give_up_if

    def reached(self, generation: int) -> None:
        self._recent.append(generation)
        self.check()
        self._whole.reached(generation)
        if self._give_up_if and self._give_up_if(generation):
            raise Stopped(self)

    def check(self) -> None:
        self._whole.check()

    @contextmanager
    def in_force(self) -> Iterator[Control]:
        """Runs on the side make no reports, so they go on heeding the job as a whole."""
        yield self


class _Unwatched(Control):
    def reached(self, generation: int) -> None:
        pass

    def count_from(self, origin: int) -> None:
        pass

    def check(self) -> None:
        check_job()

    def _callback(self, generation: int, shift: int) -> Callable[[int], None] | None:
        job = _job.get()
        if job is None:
            return None
        job.check()
        return lambda _: job.check()

    @contextmanager
    def in_force(self) -> Iterator[Control]:
        yield self

    def attempt(self, work: Callable[[], Result]) -> Result | None:
        return work()


def throttled(report: Callable[[Report], object] | None) -> Callable[[Report], object] | None:
    """A callback that may be called at any rate, and passes on a few of the calls each second."""
    arguments.check_progress(report)
    if report is None:
        return None
    due = perf_counter() + _SECONDS_BETWEEN_REPORTS

    def report_if_due(value: Report) -> None:
        nonlocal due
        if perf_counter() > due:
            report(value)
            due = perf_counter() + _SECONDS_BETWEEN_REPORTS

    return report_if_due


UNWATCHED: Control = _Unwatched()
"""For a run whose generations are nobody's progress. It heeds the control that is in force."""

_job: ContextVar[Control | None] = ContextVar("job", default=None)


def check_job() -> None:
    """Stop if the job in force must. For code that loops for long without running an engine."""
    if job := _job.get():
        job.check()


# An engine that goes through the generations in order may run for hours in one call, and an
# exception from a signal handler would throw all that away. Within `stopping_gently`, the engine
# returns early instead, and the exception is held until then.


class _GentleStop:
    def __init__(self) -> None:
        self.held: BaseException | None = None
        self.is_patient = False


_gentle_stop: ContextVar[_GentleStop | None] = ContextVar("gentle stop", default=None)


@contextmanager
def stopping_gently() -> Iterator[None]:
    """Within this block, an `interrupt` lets the engine hand over what it has done."""
    token = _gentle_stop.set(_GentleStop())
    try:
        yield
        raise_held_error()
    finally:
        _gentle_stop.reset(token)


def interrupt(error: BaseException) -> None:
    """For a signal handler: raise the error, unless the engine that is running can return early."""
    stop = _gentle_stop.get()
    if stop is None or not (stop.is_patient or _native.wind_up()):
        raise error
    hold_error(error)


def hold_error(error: BaseException) -> None:
    """For an engine that is about to return: have the error raised afterwards, or else now."""
    stop = _gentle_stop.get()
    if stop is None or stop.held:
        raise error
    stop.held = error


def is_error_held() -> bool:
    stop = _gentle_stop.get()
    return stop is not None and stop.held is not None


def raise_held_error() -> None:
    stop = _gentle_stop.get()
    if stop and stop.held:
        error, stop.held = stop.held, None
        raise error


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """For an engine's loop in Python, which must ask `is_error_held` at every turn."""
    stop = _gentle_stop.get() or _GentleStop()
    stop.is_patient = True
    try:
        yield
    finally:
        stop.is_patient = False
