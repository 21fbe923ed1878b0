"""Recognises regular growth: guns, puffers, rakes, breeders and spacefillers.

Look at such a pattern once a period. It is made of parts that each move by a fixed step, such as a
gun or the head of its stream, and of streams or fields, stretched between those parts, that look
the same after the step of either end. So taking each state, moved by one of the steps, from the
state after it cancels the parts that have that step. Doing this for every step leaves nothing at
all, and that is a check of every cell.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.running import advance, leap_if_regular

if TYPE_CHECKING:
    from hashlife.analysis.growth.proof import Layout, Prover

_MOST_STEPS = 16
_MULTIPLES = (4, 12)
"""The pattern's period may be these times its population's: a glider's population has period 1."""
_HORIZON = 2**32
"""Growth must hold for this many generations for each cell of the pattern's width or height."""
_LEAST_SQUARES = 2**20
_SQUARES_PER_LEAF_GENERATION = 16
"""Regular growth has only so many different squares, in all its phases and positions. A leap that
meets more than these allow has run into something else, and is abandoned."""


class Growth(NamedTuple):
    """Growth that was regular for as far ahead as it was followed."""

    period: int
    """A multiple of the period of every part."""
    steps: frozenset[Cell]
    """How far the various parts move in that time."""
    degree: int
    """The degree is 1 if the population is linear in time, and 2 if it is quadratic."""
    late: Configuration
    """The configuration up to which it was followed."""
    layout: Layout | None = None
    """The parts of that configuration, if they are proved to stay regular for ever."""


class RegularUntil(NamedTuple):
    """The pattern is predictable up to this configuration, and then something new happens."""

    last: Configuration
    period: int


def examine(
    start: Configuration, population_period: int, limit: int | None, *, prove: bool = True
) -> Growth | RegularUntil | None:
    """Find out whether cells whose population has that period grow for ever.

    If they stop being regular more than `limit` generations on, no work is spent on finding when.
    Unless `prove` is set, the growth is only followed, and gets no layout.
    """
    for multiple in _MULTIPLES:
        period = multiple * population_period
        squares = _LEAST_SQUARES + _SQUARES_PER_LEAF_GENERATION * start.cells.leaves * period
        if steps := _steps(start, period, squares):
            from hashlife.analysis.growth.proof import Prover

            prover = Prover(start, period, steps, squares) if prove else None
            return _follow(start, period, steps, squares, limit, prover)
    return None


def _steps(start: Configuration, period: int, squares: int) -> frozenset[Cell] | None:
    """The steps that cancel the pattern, if there are any.

    The first cell in reading order is never in the middle of a stream, so it shows the next step.
    """
    steps: list[Cell] = []
    # remainders[n] is the latest state with the first n steps cancelled.
    remainders = [start.cells]
    now = start
    while remainders[-1] and len(steps) < _MOST_STEPS:
        ahead = leap_if_regular(now, period, squares)
        if ahead is None:
            return None
        now = ahead
        later = _next_remainders(now.cells, remainders, steps)
        if not later[-1]:
            return None
        x, y = remainders[-1].first_cell
        later_x, later_y = later[-1].first_cell
        step = later_x - x, later_y - y
        if step in steps or max(map(abs, step)) > period * start.rule.reach:
            return None
        steps.append(step)
        remainders = [*later, later[-1] ^ remainders[-1].translate(*step)]
    return None if remainders[-1] else frozenset(steps)


def _next_remainders(cells: Plane, remainders: list[Plane], steps: list[Cell]) -> list[Plane]:
    """The remainders of `cells`, given those of one period earlier."""
    later = [cells]
    for earlier, step in zip(remainders, steps, strict=False):
        later.append(later[-1] ^ earlier.translate(*step))
    return later


def _follow(
    start: Configuration,
    period: int,
    steps: frozenset[Cell],
    squares: int,
    limit: int | None,
    prover: Prover | None,
) -> Growth | RegularUntil | None:
    """Run on until the growth is proved, or until anything on its way anywhere has arrived."""
    second = advance(start, period)
    third = advance(second, period)
    rise = second.cells.population - start.cells.population
    bend = third.cells.population - second.cells.population - rise

    def expected_population(laps: int) -> int:
        return start.cells.population + laps * rise + laps * (laps - 1) // 2 * bend

    box = start.cells.box
    assert box
    horizon = _HORIZON * max(box.width, box.height) // period

    is_linear = rise > 0 and bend == 0

    # Double the stride while the population is as expected. Once it is not, halve the stride.
    now = start
    laps = 0
    stride = 1
    has_strayed = False
    while stride and laps < horizon:
        ahead = leap_if_regular(now, stride * period, squares)
        if ahead and ahead.cells.population == expected_population(laps + stride):
            now = ahead
            laps += stride
            if prover and is_linear and not has_strayed and (layout := prover.layout_of(now)):
                return Growth(period, steps, 1, now, layout)
        else:
            has_strayed = True
        if has_strayed and limit is not None and laps * period >= limit:
            break
        stride = stride // 2 if has_strayed else stride * 2
    if has_strayed:
        return RegularUntil(now, period)
    if (rise > 0 or bend > 0) and _steps(now, period, squares) == steps:
        return Growth(period, steps, 2 if bend else 1, now)
    return None
