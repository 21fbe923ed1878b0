"""Recognises regular growth: guns, puffers, rakes, breeders and spacefillers.

Look at such a pattern once a period. It is made of knots that each move by a fixed step, and of
streams or fields, stretched between knots, that look the same after the step of either. So taking
each state, moved by one of the steps, from the state after it cancels that step's knots. Doing this
for every step leaves nothing at all, and that is a check of every cell.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hashlife.engine.law import Law
from hashlife.plane import Cell, Plane

_MOST_STEPS = 16
_MULTIPLES = (4, 12)
"""Of the population's period, to try as the pattern's own: a glider's population has period 1."""
_HORIZON = 2**32
"""Growth must hold for this many generations for each cell of the pattern's width or height."""


class Growth(NamedTuple):
    period: int
    """A multiple of the period of every part."""
    steps: frozenset[Cell]
    """How far the knots move in that time."""
    degree: int
    """1 if the population is linear in time, 2 if it is quadratic."""


class Upset(NamedTuple):
    """The growth is regular for this many more generations, and then no longer."""

    generations: int
    cells: Plane


def population_period(series: Sequence[int]) -> int | None:
    """The least p such that every p-th term, near the end, lies on a line or a parabola."""
    last = len(series) - 1

    def strays(time: int, lag: int) -> int:
        return (
            series[time]
            - series[time - 3 * lag]
            - 3 * (series[time - lag] - series[time - 2 * lag])
        )

    # Nearly every lag fails on the last term, so that is tried for all of them in one pass.
    back = series[::-1]
    terms = zip(range(1, len(series) // 5), back[1:], back[2::2], back[3::3], strict=False)
    for lag in [lag for lag, one, two, three in terms if back[0] - three == 3 * (one - two)]:
        span = max(2 * lag, len(series) // 4)
        if not any(strays(time, lag) for time in range(last, last - span, -1)):
            return lag
    return None


def examine(cells: Plane, law: Law, population_period: int) -> Growth | Upset | None:
    """Whether cells whose population has that period grow for ever."""
    for period in (multiple * population_period for multiple in _MULTIPLES):
        if steps := _steps(cells, law, period):
            return _follow(cells, law, period, steps)
    return None


def _steps(cells: Plane, law: Law, period: int) -> frozenset[Cell] | None:
    """The steps that cancel the pattern. The first cell in reading order is always in a knot."""
    steps: list[Cell] = []
    # remainders[n] is the latest state with the first n steps cancelled.
    remainders = [cells]
    while remainders[-1] and len(steps) < _MOST_STEPS:
        later = _next_remainders(remainders, steps, law, period)
        if not later[-1]:
            return None
        (x, y), (later_x, later_y) = remainders[-1].first_cell, later[-1].first_cell
        step = later_x - x, later_y - y
        if step in steps or max(map(abs, step)) > period:
            return None
        steps.append(step)
        remainders = [*later, later[-1] ^ remainders[-1].translate(*step)]
    return None if remainders[-1] else frozenset(steps)


def _next_remainders(
    remainders: list[Plane], steps: list[Cell], law: Law, period: int
) -> list[Plane]:
    later = [law.advance(remainders[0], period)]
    for earlier, step in zip(remainders, steps, strict=False):
        later.append(later[-1] ^ earlier.translate(*step))
    return later


def _follow(cells: Plane, law: Law, period: int, steps: frozenset[Cell]) -> Growth | Upset | None:
    """Run on, far enough for anything that is on its way to anything else to arrive."""
    second = law.advance(cells, period)
    populations = [cells.population, second.population, law.advance(second, period).population]
    rise, next_rise = (after - before for before, after in pairwise(populations))
    bend = next_rise - rise
    assert cells.box
    horizon = _HORIZON * max(cells.box.width, cells.box.height) // period

    # Double the stride while the population keeps to its polynomial, and then halve it.
    laps, stride, upset = 0, 1, False
    while stride and laps < horizon:
        ahead, then = law.advance(cells, stride * period), laps + stride
        if ahead.population == populations[0] + then * rise + then * (then - 1) // 2 * bend:
            cells, laps = ahead, then
        else:
            upset = True
        stride = stride // 2 if upset else stride * 2
    if upset:
        return Upset(laps * period, cells)
    if (rise > 0 or bend > 0) and _steps(cells, law, period) == steps:
        return Growth(period, steps, 2 if bend else 1)
    return None
