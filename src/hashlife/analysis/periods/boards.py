"""The fate of a two-state pattern on a bounded board, which is to repeat.

A small or crowded board is watched on a bitmap, generation by generation. Any other is left to the
engines, and searched for a period now and then.
"""

from __future__ import annotations

from functools import partial
from math import inf, isqrt
from typing import NamedTuple

from hashlife.analysis.periods.cycles import Repetition, appearance, first_return, first_to_repeat
from hashlife.cells.cycle import Cycle
from hashlife.configuration import Configuration
from hashlife.engine import repeats
from hashlife.engine.algorithms import dense
from hashlife.engine.boards import tiling
from hashlife.engine.boards.windows import window_on
from hashlife.engine.protocol import UNLIMITED
from hashlife.engine.running import advance, leap
from hashlife.rules.board import Topology
from hashlife.support import limits
from hashlife.support.control import Control

_SMALL_BITMAP_BYTES = 2**18
_BITMAP_BYTES_PER_CELL = 750
"""A larger bitmap is watched generation by generation only if it is at least this full."""
_PEAK_WORK = 2**35
"""On any other board, the peak is worth this many generations times bytes of bitmap."""

_FIRST_LOOK = 256  # generations
_LEAST_STEPS = 8
_USUAL_STEPS = 64
_MOST_STEPS = 1024
_MOST_LAPS = 24
_CELLS_IN_ALL_STEPS = 2**22
"""A look at a populous board takes fewer steps."""


class _Sighting(NamedTuple):
    """A generation that is known to come back, though it may not be the first."""

    generation: int
    cycle: Cycle


def repetition(start: Configuration, limit: int | None, control: Control) -> Repetition | None:
    """How the cells come to repeat, if they are seen to within the limit."""
    count = limits.STUDIED_GENERATIONS if limit is None else limit
    find = _watch_bitmap if _suits_bitmap(start) else _look_now_and_then
    sighting = find(start, count, control)
    if sighting is None:
        return None
    late, cycle = sighting
    board = start.rule.board
    assert board
    # A ship on a torus is back once it has gone all the way round.
    whole_cycle = cycle
    if board.topology is Topology.TORUS:
        period, dx, dy = cycle.repeated(tiling.laps_to_close(board, (cycle.dx, cycle.dy)))
        whole_cycle = Cycle(period, 0 if board.width else dx, 0 if board.height else dy)
    first = first_to_repeat(start, late, cycle.period, partial(_has_cycle, cycle=cycle))
    return Repetition(first, whole_cycle)


def peak(start: Configuration, count: int) -> tuple[int, int] | None:
    """The highest population in the first `count` generations, and when it is first reached.

    Every generation has to be counted on a bitmap, so it is None if that is too much work.
    """
    work_left = inf if _suits_bitmap(start) else _PEAK_WORK
    highest = start.cells.population
    highest_at = 0
    now = start
    time = 0
    while time < count and now.cells:
        window = window_on(now)
        if not dense.fits(window.start):
            return None
        bitmap_bytes = int(dense.bytes_needed(window.start))
        if bitmap_bytes * (count - time) > work_left:
            return None
        stretch = min(count - time, window.generations or count)
        population, generation = dense.peak(window.start, stretch)
        if population > highest:
            highest = population
            highest_at = time + generation
        work_left -= bitmap_bytes * stretch
        time += stretch
        if time < count:
            now = advance(now, stretch)
    return highest, highest_at


def _suits_bitmap(start: Configuration) -> bool:
    if not dense.fits(start):
        return False
    most_bytes = max(_SMALL_BITMAP_BYTES, _BITMAP_BYTES_PER_CELL * start.cells.population)
    return dense.bytes_needed(start) <= most_bytes


def _watch_bitmap(start: Configuration, count: int, control: Control) -> _Sighting | None:
    end, _, cycle = dense.run(start, count, UNLIMITED, control)
    return _Sighting(end.generation - cycle.period, cycle) if cycle else None


def _look_now_and_then(start: Configuration, count: int, control: Control) -> _Sighting | None:
    """Look for a cycle at generations that are ever further apart, and last near the limit."""
    now = start
    time = 0
    while True:
        is_last = 4 * max(time, _FIRST_LOOK) > count
        steps = min(
            isqrt(count - time if is_last else max(time, _FIRST_LOOK)),
            _MOST_STEPS if is_last else _USUAL_STEPS,
            max(_CELLS_IN_ALL_STEPS // (now.cells.population + 1), _LEAST_STEPS),
        )
        if is_last and time:
            now = leap(now, count - steps**2 - time, control)
            time = count - steps**2
        sighting = _short_cycle(now, steps) or _cycle_round_the_board(now, time, count - time)
        if sighting or is_last:
            return sighting
        next_time = max(3 * time, _FIRST_LOOK)
        now = leap(now, next_time - time, control)
        time = next_time


def _short_cycle(start: Configuration, stride: int) -> _Sighting | None:
    """A cycle of up to `stride` squared generations."""
    looks = partial(appearance, free_axes=repeats.free_axes(start))
    found = first_return(start, stride, looks, remembered=stride + 1)
    if found and (cycle := repeats.cycle_between(*found)):
        earlier, _ = found
        return _Sighting(earlier.generation, cycle)
    return None


def _cycle_round_the_board(start: Configuration, time: int, most: int) -> _Sighting | None:
    """A cycle that is a few times as long as a side of the board, as a ship's is.

    It is looked for only if the run has lasted for as long as that side, since it is dear.
    """
    board = start.rule.board
    assert board
    if board.topology is Topology.PLANE:
        return None
    for side in sorted({board.width, board.height} - {0}):
        now = start
        laps = min(_MOST_LAPS, most // side) if side <= time else 0
        for _ in range(laps):
            now = leap(now, side)
            if cycle := repeats.cycle_between(start, now):
                return _Sighting(start.generation, cycle)
    return None


def _has_cycle(earlier: Configuration, later: Configuration, cycle: Cycle) -> bool:
    board = earlier.rule.board
    assert board
    expected = earlier.cells.translate(cycle.dx, cycle.dy)
    if cycle.moves and board.topology is Topology.TORUS:
        expected = tiling.tiled(expected, board, 0)
    return expected == later.cells
