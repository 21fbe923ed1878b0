"""Periodic parts of a pattern, and when they come near each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from hashlife.analysis.objects import (
    LONGEST_REMEMBERED_SHAPE,
    REMEMBERED_SHAPES,
    Object,
    objects_of,
)
from hashlife.engine.clock import Cycle
from hashlife.engine.law import Law, shape_cells
from hashlife.plane import Plane

_REACH = 2
"""Cells further apart than this have no neighbour in common."""

Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom, inclusive."""


@dataclass(frozen=True, eq=False)
class Motion:
    """What an island does alone, if that is to come back. Its first cell starts at (0, 0)."""

    shape: str
    law: Law
    cycle: Cycle

    @cached_property
    def velocity(self) -> Cycle:
        return self.cycle.velocity

    @cached_property
    def bounds(self) -> Bounds:
        """A box that holds the cells for ever, if it glides along at their velocity."""
        period, dx, dy = self.cycle
        xs, ys = [], []  # times the period
        for time, phase in enumerate(self.law.phases(shape_cells(self.shape), period)):
            x, y, width, height = phase.box or (0, 0, 1, 1)
            xs += [edge * period - dx * time for edge in (x, x + width - 1)]
            ys += [edge * period - dy * time for edge in (y, y + height - 1)]
        return min(xs) // period, min(ys) // period, -(-max(xs) // period), -(-max(ys) // period)

    @cached_property
    def objects(self) -> list[Object]:
        return objects_of(shape_cells(self.shape), self.law, self.cycle)


class Piece(NamedTuple):
    motion: Motion
    x: int
    y: int

    def at(self, time: int) -> Plane:
        motion = self.motion
        return periodic_at(shape_cells(motion.shape), motion.law, motion.cycle, time).translate(
            self.x, self.y
        )


def periodic_at(cells: Plane, law: Law, cycle: Cycle, time: int) -> Plane:
    """Cells with that cycle, at any time: later or earlier."""
    laps, phase = divmod(time, cycle.period)
    return law.advance(cells, phase).translate(laps * cycle.dx, laps * cycle.dy)


def pieces_of(cells: Plane, law: Law, window: int) -> list[Piece] | None:
    """The cells as islands that each come back within `window` generations, if they all do."""
    pieces, motion_of = [], motions(law, window)
    for shape, x, y in law.islands(cells, window):
        if (motion := motion_of(shape)) is None:
            return None
        pieces.append(Piece(motion, x, y))
    return pieces


@lru_cache(maxsize=8)
def motions(law: Law, window: int) -> Callable[[str], Motion | None]:
    """Tells what an island does alone, if it comes back within `window` generations."""

    def find(shape: str) -> Motion | None:
        cycle = law.cycle_within(shape_cells(shape), window)
        return cycle and Motion(shape, law, cycle)

    recall = lru_cache(maxsize=REMEMBERED_SHAPES)(find)
    return lambda shape: recall(shape) if len(shape) <= LONGEST_REMEMBERED_SHAPE else find(shape)


class Convoy:
    """Pieces of one velocity in one box. It splits in halves, so that far pairs cost nothing."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.velocity = pieces[0].motion.velocity
        lefts, tops, rights, bottoms = [], [], [], []
        for motion, x, y in pieces:
            left, top, right, bottom = motion.bounds
            lefts.append(x + left)
            tops.append(y + top)
            rights.append(x + right)
            bottoms.append(y + bottom)
        self.bounds: Bounds = min(lefts), min(tops), max(rights), max(bottoms)

    @cached_property
    def halves(self) -> tuple[Convoy, Convoy]:
        left, top, right, bottom = self.bounds
        across = right - left > bottom - top
        ordered = sorted(self.pieces, key=lambda piece: piece.x if across else piece.y)
        return Convoy(ordered[: len(ordered) // 2]), Convoy(ordered[len(ordered) // 2 :])


class Encounter(NamedTuple):
    """The times, inclusive, at which two pieces may be within reach of each other."""

    start: int
    end: int
    pieces: tuple[Piece, Piece]


def encounters(one: Convoy, other: Convoy, since: int) -> Iterator[Encounter]:
    """Between two convoys of different velocities, from the time `since` on."""
    times = _times_in_reach(one, other, since)
    if times is None:
        return
    if len(one.pieces) < len(other.pieces):
        one, other = other, one
    if len(one.pieces) == 1:
        yield Encounter(*times, (one.pieces[0], other.pieces[0]))
        return
    for half in one.halves:
        yield from encounters(half, other, since)


def _times_in_reach(one: Convoy, other: Convoy, since: int) -> tuple[int, int] | None:
    scale = one.velocity.period * other.velocity.period
    start, ends = since, []
    for axis in (0, 1):
        # They are in reach along this axis while low <= speed * time <= high.
        speed = (
            one.velocity[axis + 1] * other.velocity.period
            - other.velocity[axis + 1] * one.velocity.period
        )
        low = (other.bounds[axis] - one.bounds[axis + 2] - _REACH) * scale
        high = (other.bounds[axis + 2] - one.bounds[axis] + _REACH) * scale
        if speed < 0:
            speed, low, high = -speed, -high, -low
        if speed:
            start = max(start, -(-low // speed))
            ends.append(high // speed)
        elif not low <= 0 <= high:
            return None
    return (start, min(ends)) if start <= min(ends) else None
