"""Finds periods under any rule that can be advanced.

Splitting a pattern into ash needs the two-state kernels. Under any other rule, all that can be
found is that the whole pattern comes to repeat, state for state. `CycleFinder` answers a narrower
question for finding and rewinding: whether each of many small objects is periodic already.
"""

from __future__ import annotations

from functools import partial
from math import inf

from hashlife.analysis.periods.cycles import (
    Repetition,
    appearance,
    cycle_between,
    first_return,
    first_to_repeat,
)
from hashlife.cells.cycle import Cycle
from hashlife.configuration import Configuration
from hashlife.engine.periods import small_cycle_within
from hashlife.engine.repeats import Landmark
from hashlife.engine.running import advance, leap
from hashlife.support import limits
from hashlife.support.control import Control

_FIRST_STRIDE = 4
_WORK = 2**24
"""Unless there is a limit, the search stops after this many generations times leaves."""
_LEAST_GENERATIONS = 512
"""However large the pattern is, it is run for this long."""
_MOST_GROWTH = 8
_SPARE_CELLS = 50_000
"""The search stops at that many times the first population, and this many more."""

_WORK_FOR_OBJECTS = 2_000_000
"""In leaves that are run for a generation. This takes a few seconds."""
_WORK_OF_A_STEP = 20
"""What a generation costs however few its leaves are."""
_MOST_OBJECT_GROWTH = 16
_SPARE_OBJECT_CELLS = 1000
"""What has so many times its first population, and so many cells more, is not coming back."""


def most_cells_studied(start: Configuration) -> int:
    return _MOST_GROWTH * start.cells.population + _SPARE_CELLS


class LimitedRun:
    """Searches for a period again and again, until a limit is reached."""

    def __init__(self, start: Configuration, limit: int | None, control: Control) -> None:
        self.latest = start
        self._start = start
        self._end = start.generation + (limits.STUDIED_IN_ANY_FAMILY if limit is None else limit)
        self._work_left = _WORK + _LEAST_GENERATIONS * start.cells.leaves if limit is None else inf
        self._most_cells = most_cells_studied(start)
        self._control = control

    @property
    def is_too_large(self) -> bool:
        return self.latest.cells.population > self._most_cells

    def repetition(self) -> Repetition | None:
        """How the whole pattern comes to repeat, if it is seen to within the limits.

        Each search goes on from the last, with twice the stride.
        """
        start = self._start
        board = start.rule.board
        endless_axes = (board.width == 0, board.height == 0) if board else (True, True)
        looks = partial(appearance, free_axes=endless_axes)
        now: Configuration | None = start
        stride = _FIRST_STRIDE
        while now:
            found = first_return(now, stride, looks, step=self._step)
            if found and (cycle := cycle_between(*found)):
                earlier, _ = found
                return Repetition(first_to_repeat(start, earlier.generation, cycle.period), cycle)
            now = self._step(self.latest, stride)
            stride *= 2
        return None

    def _step(self, now: Configuration, most: int) -> Configuration | None:
        """Go on by up to that many generations. Once this has returned None, it always does."""
        count = min(most, self._end - now.generation)
        self._work_left -= count * now.cells.leaves
        if count == 0 or self._work_left < 0 or self.is_too_large:
            return None
        self.latest = leap(now, count)
        self._control.reached(self.latest.generation)
        return self.latest


class CycleFinder:
    """Tells how objects under one rule, at one generation, come back. All share one budget."""

    def __init__(self) -> None:
        self._work_left = _WORK_FOR_OBJECTS
        self._known: dict[object, Cycle | None] = {}

    @property
    def is_exhausted(self) -> bool:
        return self._work_left <= 0

    def cycle_of(self, start: Configuration, longest: int = limits.OBJECT_PERIOD) -> Cycle | None:
        """The least cycle of the cells, if one of up to the `longest` period is found."""
        shape = start.states if start.rule.board else start.states.cornered()
        key = shape, start.rule, longest
        if key not in self._known:
            self._known[key] = _cycle_in_a_patch(start, longest) or self._cycle_by_steps(
                start, longest
            )
        return self._known[key]

    def _cycle_by_steps(self, start: Configuration, longest: int) -> Cycle | None:
        most_cells = _MOST_OBJECT_GROWTH * start.cells.population + _SPARE_OBJECT_CELLS
        later = start
        landmark = Landmark(start)
        for _ in range(longest):
            if self.is_exhausted or later.cells.population > most_cells:
                return None
            self._work_left -= later.cells.leaves + _WORK_OF_A_STEP
            later = advance(later, 1)
            if cycle := cycle_between(start, later):
                return cycle
            if cycle_between(landmark.saved, later):
                return None  # it has fallen into a cycle that the start is not part of
            landmark.visit(later)
        return None


def _cycle_in_a_patch(start: Configuration, longest: int) -> Cycle | None:
    """The short way for a small object under a plain rule."""
    if start.rule.board or not start.rule.is_plain:
        return None
    return small_cycle_within(start, longest)
