"""Finds the highway or the cycle that a lone ant keeps to for ever, and the step when it began."""

from __future__ import annotations

from dataclasses import dataclass

from hashlife.ants import running
from hashlife.ants.jumps.convoy import convoy_of
from hashlife.ants.jumps.periods import longest_look, period_of
from hashlife.ants.walk import Snapshot, Trace, Walk
from hashlife.cells.box import Cell
from hashlife.pickling import stored_as
from hashlife.support import limits
from hashlife.support.control import UNWATCHED, Control
from hashlife.support.text import Readable

_SHORTEST_LOOK = 1 << 9  # steps
_ALWAYS_LOOKED = 1 << 18  # steps: looks up to this length are taken after any run
_TRACED = 1 << 17  # the onset is narrowed down to so many steps, and then read from a trace
_FOR_EVER = 1 << limits.TREE_LEVELS + 1  # periods: more than it takes to pass any cell


@stored_as("Highway")
@dataclass(frozen=True, repr=False)
class Highway(Readable):
    """After `onset` steps, the ant moves by `displacement` every `period` steps, for ever."""

    onset: int
    period: int
    displacement: tuple[int, int]


@stored_as("AntCycle")
@dataclass(frozen=True, repr=False)
class AntCycle(Readable):
    """After `onset` steps, the ant and all its cells come back every `period` steps, for ever."""

    onset: int
    period: int


def endless_motion(snapshot: Snapshot) -> tuple[int, Cell] | None:
    """The period and displacement, if the ant repeats for ever by the end of a look ahead."""
    if len(snapshot.walkers) > 1:
        return None
    later = running.advance(snapshot, limits.ANT_LOOKAHEAD)
    # A long run may have taken long looks, and what it found must be found again.
    longest = min(max(_ALWAYS_LOOKED, snapshot.steps // 64), longest_look())
    look = _SHORTEST_LOOK
    while look < 2 * longest and not later.walkers[0].stopped:
        later, trace = _traced(later, look)
        period = trace and period_of(trace)
        if period and (step := _endless_step(later, period)):
            return period, step
        look *= 2
    return None


def onset(origin: Snapshot, period: int, control: Control = UNWATCHED) -> int:
    """The first step from which the ant has this period for ever. There must be one."""
    # The count doubles until a run ends on the highway, and then halves to close in on its start.
    early = origin
    count = _TRACED
    overshot = False
    while count >= _TRACED:
        later = running.advance(early, count, control)
        if _endless_step(later, period):
            overshot = True
        else:
            early = later
        count = count // 2 if overshot else count * 2

    _, trace = _traced(early, _TRACED + period)
    assert trace
    return early.steps + max(_periodic_from(series, period) for series in trace)


def _traced(snapshot: Snapshot, count: int) -> tuple[Snapshot, Trace | None]:
    """A lone ant's snapshot after some more steps, and its trace over them unless it stops."""
    world = snapshot.world.copy()
    walk = Walk(snapshot.rule, snapshot.board, world, snapshot.steps)
    walk.add({0: snapshot.walkers[0]})
    walk.step(count, record=True)
    world.finish()
    walker = walk.stopped[0] if walk.stopped else walk.walker(0)
    later = snapshot._replace(world=world, walkers=(walker,), steps=walk.steps)
    return later, walk.take_traces().get(0)


def _periodic_from(series: bytes, period: int) -> int:
    """The first index from which each byte equals the one a period later."""
    earlier = int.from_bytes(series[:-period], "little")
    later = int.from_bytes(series[period:], "little")
    return ((earlier ^ later).bit_length() + 7) // 8


def _endless_step(snapshot: Snapshot, period: int) -> Cell | None:
    """How far a lone ant moves in each period, if it is proved to do so for ever."""
    world = snapshot.world.copy()
    convoy = convoy_of({0: snapshot.walkers[0]}, period, snapshot.rule, world)
    if convoy is None or convoy.periods_on_board(snapshot.board, _FOR_EVER) < _FOR_EVER:
        return None
    return convoy.step if convoy.periods_unhindered(world, _FOR_EVER) == _FOR_EVER else None
