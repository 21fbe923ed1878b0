"""The public functions that analyse a pattern."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from numbers import Real
from typing import SupportsIndex

from hashlife.analysis.identity import identity_of, identity_with_period, with_details
from hashlife.analysis.lifespan import cut_short, lifespan_of
from hashlife.analysis.results import Identity, Lifespan
from hashlife.api.pattern import Pattern, configuration_of
from hashlife.configuration import Configuration
from hashlife.rules.rule import check_runnable
from hashlife.support import arguments
from hashlife.support.control import UNWATCHED, Control, Progress
from hashlife.support.counts import as_count
from hashlife.support.errors import ArgumentError

_LONGEST_TIMEOUT = 10**12  # seconds


def lifespan(
    pattern: Pattern,
    *,
    limit: SupportsIndex | str | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Lifespan:
    """Find and prove the first generation from which nothing in the pattern ever interacts again.

    From then on it is still lifes, oscillators and spaceships that leave each other alone. On a
    bounded board it is the generation at which the cycle begins. The outcome is "unknown" if that
    takes more than `limit` generations or `timeout` seconds, or too many cells or too much memory.
    The result's `limit` then says which. `progress` is as for `Pattern.advance`.
    """
    start = _runnable(pattern)
    control = Control.of(progress, start.generation, _seconds(timeout))
    work = partial(lifespan_of, start, _limit(limit), control)
    return control.attempt(work) or cut_short(start, "time", control)


def lifespans(
    patterns: Iterable[Pattern], *, limit: SupportsIndex | str | None = None
) -> Iterator[Lifespan]:
    """What `lifespan` gives for each pattern, lazily and in order.

    Small patterns run side by side, on every core, which is many times as fast as a loop. For that,
    a few hundred patterns for each core may be taken ahead of the result that is being given. If
    `patterns` raises an error, the results before it come first.
    """
    from hashlife.analysis.pipeline import with_quick_lifespans

    if isinstance(patterns, Pattern | str | os.PathLike):
        kind = type(patterns).__name__
        raise ArgumentError(f"expected several patterns, not a {kind}; see hashlife.load_all")
    most = _limit(limit)
    starts = map(_runnable, arguments.items(patterns, "the patterns"))
    return (
        result or lifespan_of(start, most, UNWATCHED)
        for start, result in with_quick_lifespans(starts, lambda start: start, most)
    )


def identify(
    pattern: Pattern,
    *,
    limit: SupportsIndex | str | None = None,
    period: SupportsIndex | str | None = None,
    details: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Identity:
    """Tell what kind of thing a pattern is. `limit`, `timeout` and `progress` are as in `lifespan`.

    Anything that changes before it settles or dies is a methuselah, however briefly. A gun, puffer
    or rake may take a while to become one.

    With a `period`, of any size, only that period is tested. The result has the least period that
    divides it, or else is "unknown". With `details`, a still life, oscillator or spaceship also
    gets its heat, volatility, rotor, stator, mod and range of rules.
    """
    start = _runnable(pattern)
    control = Control.of(progress, start.generation, _seconds(timeout))
    if period is None and timeout is None and details is False:
        return identity_of(start, _limit(limit), control)
    wants_details = arguments.flag(details, "details")
    if period is None:
        find = partial(identity_of, start, _limit(limit), control)
    elif limit is None:
        find = partial(identity_with_period, start, _period(period), control)
    else:
        raise ArgumentError("give either a period to test or a limit for the search, not both")

    def work() -> Identity:
        return with_details(find(), start, control) if wants_details else find()

    return control.attempt(work) or Identity("unknown")


def _runnable(pattern: Pattern) -> Configuration:
    if not isinstance(pattern, Pattern):
        raise ArgumentError(f"expected a Pattern, not {type(pattern).__name__}; see hashlife.load")
    start = configuration_of(pattern)
    check_runnable(start.rule)
    return start


def _limit(limit: SupportsIndex | str | None) -> int | None:
    return None if limit is None else as_count(limit)


def _period(period: SupportsIndex | str) -> int:
    count = as_count(period)
    if count == 0:
        raise ArgumentError("a period must be at least 1")
    return count


def _seconds(timeout: object) -> float | None:
    if timeout is None:
        return None
    if not isinstance(timeout, Real):
        raise ArgumentError(f"timeout must be a number of seconds, not {type(timeout).__name__}")
    is_nan = timeout != timeout
    if timeout <= 0 or is_nan:
        raise ArgumentError("a timeout must be more than 0 seconds")
    return float(timeout) if timeout < _LONGEST_TIMEOUT else None
