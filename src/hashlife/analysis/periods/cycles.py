"""How to find a period, and then the least period and the first generation that has it.

A search for the period takes n single steps, and remembers what it sees. It then goes on in strides
of n generations. If the pattern is periodic by then, with a period of up to n squared, one of the
strides lands on something that was remembered. So only 2n generations are ever looked at, and the
engines may jump over the rest.

What is found may be a multiple of the period, some time after the pattern began to repeat. Dividing
by each prime factor in turn gives the least period, and bisection gives the first generation.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from math import gcd
from typing import NamedTuple

from hashlife.analysis.markings import without_markings
from hashlife.analysis.periods.primes import prime_factors
from hashlife.cells.box import Cell
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine import repeats
from hashlife.engine.running import advance, leap
from hashlife.support.control import check_job


class Repetition(NamedTuple):
    """A pattern that comes back as a whole."""

    first: Configuration
    """The first generation that ever comes back."""
    cycle: Cycle
    """How it comes back. Unless the finder says so, this may not be its least cycle."""


def cycle_between(earlier: Configuration, later: Configuration) -> Cycle | None:
    """How the later cells repeat the earlier ones, as a user counts a period.

    Unlike the engines, this ignores markings, and waits for a ship to go right round a torus.
    """
    cycle = repeats.cycle_between(without_markings(earlier), without_markings(later))
    board = earlier.rule.board
    if cycle and board and ((cycle.dx and board.width) or (cycle.dy and board.height)):
        return None
    return cycle


def appearance(now: Configuration, free_axes: tuple[bool, bool]) -> Hashable:
    """What the cells look like, wherever they are along those of the two axes that are free."""
    now = without_markings(now)
    x, y, _, _ = now.cells.box or (0, 0, 0, 0)
    free_x, free_y = free_axes
    return now.parity, now.states.translate(-x if free_x else 0, -y if free_y else 0)


def first_return(
    start: Configuration,
    stride: int,
    looks: Callable[[Configuration], Hashable],
    *,
    remembered: int | None = None,
    step: Callable[[Configuration, int], Configuration | None] = leap,
) -> tuple[Configuration, Configuration] | None:
    """An earlier and a later generation whose `looks` are equal, by single steps and then strides.

    The search covers `stride` squared generations, of which the first `stride` are `remembered`
    unless that says otherwise. It is given up if `step` returns None.
    """
    seen: dict[Hashable, Configuration] = {looks(start): start}
    now = start
    for index in range(1, 2 * stride):
        check_job()
        later = step(now, 1 if index <= stride else stride)
        if later is None:
            break
        now = later
        key = looks(now)
        if earlier := seen.get(key):
            return earlier, now
        if index < (remembered or stride):
            seen[key] = now
    return None


def shortest(cycle: Cycle, holds: Callable[[Cycle], bool]) -> Cycle | None:
    """The shortest part of a cycle that holds, or None if the cycle is too hard to factor."""
    factors = prime_factors(gcd(*cycle))
    if factors is None:
        return None
    failed = None
    for factor in factors:
        shorter = cycle.divided(factor)
        assert shorter
        if factor != failed and holds(shorter):
            cycle = shorter
        else:
            failed = factor
    return cycle


def least_cycle(start: Configuration, cycle: Cycle) -> Cycle | None:
    """The least cycle of cells that have this one, or None if its period is too hard to factor."""
    return shortest(cycle, lambda part: cycle_between(start, leap(start, part.period)) == part)


def first_to_repeat(
    start: Configuration,
    late: int,
    period: int,
    comes_back: Callable[[Configuration, Configuration], object] = cycle_between,
) -> Configuration:
    """The first configuration that comes back after `period`, given that generation `late` does."""
    early = start
    period_after_early = leap(start, period)
    if comes_back(early, period_after_early):
        return start
    while late - early.generation > 1:
        half = 1 << (late - early.generation - 1).bit_length() - 1
        middle = leap(early, half)
        period_after_middle = leap(period_after_early, half)
        if comes_back(middle, period_after_middle):
            late = middle.generation
        else:
            early = middle
            period_after_early = period_after_middle
    return advance(early, 1)


def periodic_at(start: Configuration, cycle: Cycle, time: int) -> Plane:
    """Cells that have that cycle, `time` generations from the start. It may be negative."""
    laps, phase = divmod(time, cycle.period)
    return advance(start, phase).cells.translate(laps * cycle.dx, laps * cycle.dy)


def in_a_row(cells: Plane, step: Cell, count: int) -> Plane:
    """That many copies of the cells, each a step on from the last. They are made by doubling."""
    dx, dy = step
    copies = cells
    made = 1
    while made < count:
        check_job()
        more = min(made, count - made)
        copies |= copies.translate(more * dx, more * dy)
        made += more
    return copies
