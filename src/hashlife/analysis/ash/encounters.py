"""Finds when periodic pieces of different velocities come near each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from hashlife.analysis.ash.pieces import Piece, Region
from hashlife.cells.box import Box, Cell, contact, enclosing
from hashlife.cells.cycle import Cycle

_LARGE_PIECE = 64
"""A piece that is longer than this may be mostly empty space, as a gun with a far eater is."""
_SMALL_REGION = 8
"""The box of such a piece is split, where another comes near, into boxes of at most this side."""


class PieceGroup:
    """Pieces of one velocity in one box. It splits in halves, so that far pairs cost nothing."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.velocity = pieces[0].kind.velocity
        boxes = []
        for kind, x, y in pieces:
            left, top, width, height = kind.sphere_of_influence
            boxes.append((x + left, y + top, width, height))
        box = enclosing(boxes)
        assert box
        self.box = box

    @cached_property
    def halves(self) -> tuple[PieceGroup, PieceGroup]:
        is_wide = self.box.width > self.box.height
        ordered = sorted(self.pieces, key=lambda piece: piece.x if is_wide else piece.y)
        middle = len(ordered) // 2
        return PieceGroup(ordered[:middle]), PieceGroup(ordered[middle:])


class Encounter(NamedTuple):
    """Two pieces, and the times at which they may be within reach of each other."""

    times: range
    pieces: tuple[Piece, Piece]


def encounters(one: PieceGroup, other: PieceGroup, since: int) -> Iterator[Encounter]:
    """The encounters between two groups of different velocities, from the time `since` on."""
    times = _times_in_reach(one, other, since)
    if not times:
        return
    if len(one.pieces) < len(other.pieces):
        one, other = other, one
    if len(one.pieces) == 1:
        pair = one.pieces[0], other.pieces[0]
        yield from (Encounter(close, pair) for close in _close_times(*pair, times))
        return
    for half in one.halves:
        yield from encounters(half, other, since)


def first_encounter(one: PieceGroup, other: PieceGroup, best: Encounter | None) -> Encounter | None:
    """The earliest encounter between two groups from time 0 on, or `best` if none is earlier."""
    times = _times_in_reach(one, other, 0)
    if not times or (best and best.times.start <= times.start):
        return best
    if len(one.pieces) < len(other.pieces):
        one, other = other, one
    if len(one.pieces) == 1:
        pair = one.pieces[0], other.pieces[0]
        close = _close_times(*pair, times)
        if not close or (best and best.times.start <= close[0].start):
            return best
        return Encounter(range(close[0].start, max(each.stop for each in close)), pair)
    # The nearer half goes first, as it may rule out the whole of the other.
    for half in sorted(one.halves, key=lambda half: _times_in_reach(half, other, 0).start):
        best = first_encounter(half, other, best)
    return best


def _close_times(one: Piece, other: Piece, times: range) -> list[range]:
    """Those of the times when two pieces' boxes overlap at which their cells may be in reach.

    The ranges are in order of their starts, and may overlap.
    """
    if max(one.kind.region.side, other.kind.region.side) <= _LARGE_PIECE:
        return [times]
    step, period = _relative_motion(one.kind.velocity, other.kind.velocity)
    close = []
    pairs: list[tuple[Region, Region]] = [(one.kind.region, other.kind.region)]
    while pairs:
        mine, theirs = pairs.pop()
        x, y, width, height = mine.box
        box = Box(x + one.x - other.x, y + one.y - other.y, width, height)
        overlap = contact(box, step, theirs.box, times.start, times.stop, period=period)
        if not overlap:
            continue
        if max(mine.side, theirs.side) <= _SMALL_REGION:
            close.append(overlap)
        elif mine.side > theirs.side:
            pairs += ((half, theirs) for half in mine.halves)
        else:
            pairs += ((mine, half) for half in theirs.halves)
    return sorted(close, key=lambda each: each.start)


def _times_in_reach(one: PieceGroup, other: PieceGroup, since: int) -> range:
    step, period = _relative_motion(one.velocity, other.velocity)
    return contact(one.box, step, other.box, since, None, period=period)


def _relative_motion(one: Cycle, other: Cycle) -> tuple[Cell, int]:
    """The step of one velocity as seen from another, and the period in which it is taken."""
    period, dx, dy = one
    other_period, other_dx, other_dy = other
    step = dx * other_period - other_dx * period, dy * other_period - other_dy * period
    return step, period * other_period
