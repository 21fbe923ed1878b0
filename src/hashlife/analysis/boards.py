"""The fate of a pattern on a bounded board, which is to repeat."""

from __future__ import annotations

from typing import NamedTuple

from hashlife import engine, limits
from hashlife.board import Board
from hashlife.engine import bounded, dense
from hashlife.engine.clock import Clock, Cycle, Progress
from hashlife.pattern import Pattern
from hashlife.plane import Plane


class Repetition(NamedTuple):
    start: int
    """The first time that comes back."""
    cells: Plane
    """At that time."""
    cycle: Cycle
    """Perhaps not the least."""


def repetition(
    pattern: Pattern, board: Board, limit: int | None, progress: Progress | None
) -> Repetition | None:
    clock = Clock(pattern._rule, pattern.generation, progress)
    count = limits.STUDIED_GENERATIONS if limit is None else limit
    _, cycle = bounded.run(pattern._cells, board, count, clock)
    if cycle is None:
        return None

    def later(cells: Plane, time: int, count: int) -> Plane:
        return engine.advance(cells, pattern._rule, pattern.generation + time, count)

    # Bisect, carrying the cells at time `low` and one period later.
    low, high = 0, clock.done
    cells, ahead = pattern._cells, later(pattern._cells, 0, cycle.period)
    if cells.translate(cycle.dx, cycle.dy) == ahead:
        return Repetition(0, cells, cycle)
    while high - low > 1:
        half = (high - low) // 2
        one, other = later(cells, low, half), later(ahead, low + cycle.period, half)
        if one.translate(cycle.dx, cycle.dy) == other:
            high = low + half
        else:
            low, cells, ahead = low + half, one, other
    return Repetition(high, later(cells, low, 1), cycle)


def least_cycle(pattern: Pattern, cycle: Cycle) -> Cycle:
    """Of a pattern that is known to have this one."""
    for factor in _prime_factors(cycle.period):
        shorter = Cycle(*(part // factor for part in cycle))
        if (
            not any(part % factor for part in cycle)
            and not (shorter.period % 2 and pattern._rule.alternates)
            and pattern[shorter.period]._cells == pattern._cells.translate(shorter.dx, shorter.dy)
        ):
            cycle = shorter
    return cycle


def peak(pattern: Pattern, board: Board, until: int) -> tuple[int, int] | None:
    """The highest population before that time, and when it first is. None on a vast board."""
    if not dense.suits(pattern._cells, board):
        return None
    clock = Clock(pattern._rule, pattern.generation)
    _, outcome = dense.run(pattern._cells, board, until, clock, find_peak=True)
    return outcome.peak_population, outcome.peak_generation


def _prime_factors(number: int) -> list[int]:
    factors, trial = [], 2
    while trial * trial <= number:
        if number % trial:
            trial += 1
        else:
            factors.append(trial)
            number //= trial
    return factors + [number] * (number > 1)
