"""Guesses the period of a large, long pattern from its two ends, and checks it by one jump.

If a pattern comes back, so do the few rows at each of its ends. What happens there for a while
depends only on the cells nearby, which cost little to run.
"""

from __future__ import annotations

from math import lcm
from typing import NamedTuple

from hashlife.analysis.periods.cycles import cycle_between, first_return, shortest
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.running import leap
from hashlife.support.control import Control

_LEAST_POPULATION = 50_000
"""A smaller pattern is as quickly watched whole."""
_TIP = 256
"""This many rows or columns at an end are compared."""
_STRIDES = (17, 48)
"""A stride finds the periods up to its square."""
_MOST_WORK = 128
"""Running an end may cost as much as running the whole for this many generations."""


class _End(NamedTuple):
    """One end of the longer side of a pattern."""

    is_wide: bool
    is_far: bool
    """Whether it is the right or the bottom."""

    def slab(self, cells: Plane, depth: int) -> Plane:
        """The cells that are within that depth of this end."""
        box = cells.box
        if box is None:
            return cells
        if self.is_wide:
            x = box.x + box.width - depth if self.is_far else box.x
            return cells.crop(box._replace(x=x, width=depth))
        y = box.y + box.height - depth if self.is_far else box.y
        return cells.crop(box._replace(y=y, height=depth))

    def tip(self, now: Configuration) -> tuple[int, Plane]:
        """What the end looks like, wherever it is."""
        return now.parity, self.slab(now.cells, _TIP).centred()

    def cut(self, start: Configuration, count: int) -> Configuration:
        """Enough cells for the tip of a pattern with a period of up to `count` to come back."""
        # The tip may draw back at the speed of light, and the damage of the cut may come as fast.
        depth = _TIP + 2 * count * start.rule.reach
        return start.with_cells(self.slab(start.cells, depth))


def cycle_from_ends(start: Configuration, limit: int | None, control: Control) -> Cycle | None:
    """The least cycle of the cells, if their ends give it away and it is within the limit."""
    box = start.cells.box
    if box is None or start.cells.population < _LEAST_POPULATION:
        return None
    ends = [_End(box.width > box.height, is_far) for is_far in (False, True)]
    periods = [period for end in ends if (period := _period_of(end, start))]
    guess = lcm(*periods)
    if not periods or guess > max(_STRIDES) ** 2 or (limit is not None and guess > limit):
        return None

    def may_hold(end: _End, period: int) -> bool:
        return end.tip(leap(end.cut(start, period), period)) == end.tip(start)

    def holds(part: Cycle) -> bool:
        if not all(may_hold(end, part.period) for end in ends):
            return False
        return cycle_between(start, leap(start, part.period)) == part

    cycle = cycle_between(start, leap(start, guess, control))
    return cycle and shortest(cycle, holds)


def _period_of(end: _End, start: Configuration) -> int | None:
    """The time after which a tip is seen to come back, if it is cheap to find."""
    for stride in _STRIDES:
        count = stride * (stride + 1)
        now = end.cut(start, count)
        if now.cells.population * count > start.cells.population * _MOST_WORK:
            break
        if found := first_return(now, stride, end.tip):
            earlier, later = found
            return later.generation - earlier.generation
    return None
