"""What the populations alone suggest: a period, a trend or an order of growth. None of it is proof.

Counting is far cheaper than comparing cells, so a run takes its hints from here and checks them.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from math import log
from operator import sub

from hashlife.analysis.fate.history import History
from hashlife.engine.populations import COMMON_PERIOD
from hashlife.support import limits
from hashlife.support.control import check_job

LEAST_OVERLAP = 8
"""A period is tried once this many populations have come round again."""
_DEEPEST_FALL = 0.75
"""Steady growth never falls to this share of what it has been."""
_LONG_ENOUGH = 2**20
_LEAST_ORDER = 0.2
"""A population that rises more slowly than time to this power is not called growing."""
_SPAN = 8
"""An order is measured while the time is multiplied by this."""
_MOST_DRIFT = 0.15
"""It must differ by no more than this from the order in the span before."""


def population_period(series: Sequence[int]) -> int | None:
    """The least p such that every p-th term, near the end, lies on a line or a parabola."""

    def is_on_parabola(time: int, lag: int) -> bool:
        outer = series[time] - series[time - 3 * lag]
        inner = series[time - lag] - series[time - 2 * lag]
        return outer == 3 * inner

    # Nearly every lag fails on the last term, so that is tried for all of them in one pass.
    last = len(series) - 1
    lags = range(1, len(series) // 5)
    if not lags:
        return None
    ones, twos, threes = (
        series[last - step : last - step * lags.stop : -step] for step in (1, 2, 3)
    )
    final = series[last]
    terms = zip(lags, ones, twos, threes, strict=True)
    candidates = [lag for lag, one, two, three in terms if final - three == 3 * (one - two)]
    for lag in candidates:
        check_job()
        span = max(2 * lag, len(series) // 4)
        if all(is_on_parabola(time, lag) for time in range(last, last - span, -1)):
            return lag
    return None


def likely_periods(series: list[int]) -> Iterator[int]:
    """The periods that all the populations have, up to a small multiple of the least."""
    longest = len(series) - LEAST_OVERLAP
    head = series[:LEAST_OVERLAP]
    tail = series[-LEAST_OVERLAP:]
    period = 0
    with suppress(ValueError):
        while True:
            period = series.index(series[0], period + 1, longest + 1)
            ends_agree = (
                series[period : period + LEAST_OVERLAP] == head
                and series[-period - LEAST_OVERLAP : -period] == tail
            )
            if ends_agree and series[period:] == series[:-period]:
                longest = min(longest, COMMON_PERIOD * period)
                yield period


def is_level(series: list[int]) -> bool:
    """Whether the last two quarters have much the same mean."""
    quarter = len(series) // 4
    earlier = sum(series[-2 * quarter : -quarter])
    later = sum(series[-quarter:])
    return abs(later - earlier) <= later // 1000


def has_fallen(series: Sequence[int]) -> bool:
    """Whether a population is ever far below an earlier one, as a sawtooth's is."""
    highest_so_far = accumulate(series, max)
    pairs = zip(series, highest_so_far, strict=True)
    return any(population < _DEEPEST_FALL * highest for population, highest in pairs)


def is_rising(series: Sequence[int]) -> bool:
    """Whether every population in the last quarter is higher than any in the first."""
    quarter = len(series) // 4
    return quarter > 1 and min(series[-quarter:]) > max(series[:quarter])


def changes_in(series: Sequence[int]) -> array[int]:
    """How much each population differs from the one before."""
    return array("q", map(sub, series[1:], series))


def lag_of_last_changes(changes: array[int], least_match: int) -> int | None:
    """How long ago the population last changed just as it has in the last eighth of the time."""
    length = max(len(changes) // 8, least_match)
    if length >= len(changes):
        return None
    found = changes[:-1].tobytes().rfind(changes[-length:].tobytes())
    if found < 0 or found % changes.itemsize:
        return None
    return len(changes) - length - found // changes.itemsize


def lag_of_lines(series: Sequence[int], least_match: int) -> int | None:
    """The least lag at which each population in the last eighth is in line with two earlier ones.

    Where the ships of a stream swell and shrink in step, the changes of population never repeat,
    but this holds.
    """
    if not is_rising(series):
        return None
    last = len(series) - 1
    length = max(len(series) // 8, least_match)

    def is_in_line(time: int, lag: int) -> bool:
        return series[time] - series[time - lag] == series[time - lag] - series[time - 2 * lag]

    # Nearly every lag fails on the last term, so that is tried for all of them in one pass.
    lags = range(1, (last - length) // 2)
    final = series[last]
    terms = zip(lags, series[-2::-1], series[-3::-2], strict=False)
    for lag in [lag for lag, one, two in terms if final + two == one + one]:
        if all(is_in_line(last - back, lag) for back in range(length)):
            return lag
    return None


def observed_order(history: History) -> float | None:
    """The power of time at which the population rises, if it has long kept to one."""
    now = history.now
    if now < _LONG_ENOUGH and history.latest.cells.population <= limits.STUDIED_POPULATION:
        return None  # it may be a methuselah yet
    populations = history.sampled_populations()
    if has_fallen([populations[time] for time in sorted(populations) if time > now // 1024]):
        return None
    # The cells of the machine itself would hide the order for a long time.
    gains = {time: count - populations[0] for time, count in populations.items()}
    earlier = _slope(gains, now // _SPAN)
    later = _slope(gains, now)
    if earlier is None or later is None or abs(later - earlier) > _MOST_DRIFT:
        return None
    return round(later, 1) if later >= _LEAST_ORDER else None


def _slope(gains: dict[int, int], end: int) -> float | None:
    """The slope of the gains against time, on logarithmic scales, in the span up to `end`."""
    from statistics import linear_regression

    times = [time for time in gains if end // _SPAN <= time <= end]
    if len(times) < 2 or any(gains[time] <= 0 for time in times):
        return None
    log_times = [log(time) for time in times]
    log_gains = [log(gains[time]) for time in times]
    return linear_regression(log_times, log_gains).slope
