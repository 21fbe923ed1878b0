"""Guesses from their traces which ants repeat themselves, and which of those belong together."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import NamedTuple

from hashlife.ants.ground.strips import Strip, dot
from hashlife.ants.walk import Trace, Walker, path
from hashlife.cells.cycle import Cycle
from hashlife.support import limits, settings

# An ant that follows another this closely is in its convoy, since on its own it could make only
# jumps that are too short to pay.
_NEAR_CELLS = 1 << 12
_NEAR_STEPS = 1 << 17


class Motion(NamedTuple):
    """How an ant seems to repeat itself."""

    cycle: Cycle
    strip: Strip
    """The cells that it will visit in its next period."""


def longest_look() -> int:
    """The most moves of one convoy that are traced. The proof that follows must fit in memory."""
    return min(2 * limits.ANT_PERIOD, settings.memory() // 128)


def period_of(trace: Trace) -> int | None:
    """The period with which an ant repeated itself all through a trace, if it did."""
    period = math.lcm(*map(_least_period, trace))
    return period if 0 < period <= min(len(trace.poses), longest_look() // 2) else None


def _least_period(series: bytes) -> int:
    """The least period of a series that has it at least twice, or else 0."""
    first_half = series[: (len(series) + 1) // 2]
    shift = series.find(first_half, 1)
    return shift if shift > 0 and series.startswith(series[shift:]) else 0


def motion_of(ant: Walker, trace: Trace, period: int) -> Motion:
    """The motion of an ant, if it goes on as it did in the last period of its trace."""
    poses = trace.poses[-period:] + bytes([ant.pose])
    *cells, (x, y) = path((ant.x, ant.y), poses)
    step = x - ant.x, y - ant.y
    return Motion(Cycle(period, *step), Strip.around(cells, step))


def surroundings(strip: Strip, cycle: Cycle) -> Strip:
    """Where other ants of the same velocity must be in one convoy with the ants of this strip."""
    reach = _reach(strip, cycle)
    return strip._replace(back=strip.back - reach, front=strip.front + reach)


def _reach(strip: Strip, cycle: Cycle) -> int:
    """How far the surroundings reach ahead and behind, measured as the strip's front is."""
    if not cycle.moves:
        return 0
    by_cells = _NEAR_CELLS * max(map(abs, strip.direction))
    by_steps = _NEAR_STEPS * dot((cycle.dx, cycle.dy), strip.direction) // cycle.period
    return max(by_cells, by_steps)


def groups_of(motions: dict[int, Motion]) -> list[list[int]]:
    """The ants, divided into the groups that may each be a convoy.

    Ants of one velocity are cut apart wherever there is a gap along or across their direction,
    and the pieces likewise, until no piece has such a gap.
    """
    by_velocity = defaultdict(list)
    across = {}
    along = {}
    for index, (cycle, strip) in motions.items():
        by_velocity[cycle.velocity].append(index)
        across[index] = strip.left, strip.right
        along[index] = strip.back, strip.front + _reach(strip, cycle)
    uncut = list(by_velocity.values())
    groups = []
    while uncut:
        ants = uncut.pop()
        pieces = [
            piece for band in _cut_at_gaps(ants, across) for piece in _cut_at_gaps(band, along)
        ]
        if len(pieces) == 1:
            groups.append(sorted(ants))
        else:
            uncut += pieces
    return groups


def _cut_at_gaps(ants: list[int], spans: dict[int, tuple[int, int]]) -> list[list[int]]:
    """The ants in groups, such that the spans of one group overlap none of another's."""
    pieces: list[list[int]] = []
    covered = None
    for index in sorted(ants, key=spans.__getitem__):
        first, last = spans[index]
        if covered is None or first > covered:
            pieces.append([])
            covered = last
        pieces[-1].append(index)
        covered = max(covered, last)
    return pieces
