"""Runs cells on a board: measures, asks the board scheduler, and does what it says.

Once the cells repeat, perhaps further along a strip or round a torus, the rest is arithmetic.
"""

from __future__ import annotations

from collections.abc import Iterator
from time import perf_counter

from hashlife.cells.cycle import Cycle
from hashlife.configuration import Configuration
from hashlife.engine import statistics
from hashlife.engine.algorithms import dense
from hashlife.engine.algorithms.registry import carry_out, fits, has
from hashlife.engine.boards import strides, tiling
from hashlife.engine.boards.scheduler import BITMAP, BoardJob, BoardScheduler
from hashlife.engine.boards.windows import Window, window_on
from hashlife.engine.repeats import Landmark, cycle_between
from hashlife.engine.scheduler import Experience, Outcome
from hashlife.rules.board import Topology
from hashlife.support.control import Control


def stretches(
    start: Configuration, count: int, setting: str, control: Control, experience: Experience
) -> Iterator[Configuration]:
    """Each generation that becomes known in full on the way, as `unbounded.stretches` has it."""
    end = start.generation + count
    scheduler = BoardScheduler(races=has(start.rule, "hashlife"))
    now = start
    landmark = Landmark(start)
    while now.generation < end:
        if not now.cells:
            yield _skip_laps(now, Cycle(1), end)
            return
        window = window_on(now)
        job = _measure(now, window, end - now.generation)
        decision = scheduler.decide(job)
        began = perf_counter()
        if decision.engine == BITMAP:
            later, _, cycle = carry_out(decision, window.start, control)
            later = window.restore(later, start.rule.board)
            yield later
        else:
            later, cycle = now, None
            for later in strides.take_stride(now, decision, setting, control, experience):
                yield later
        if later.generation == end:
            return
        done = later.generation - now.generation
        now = later
        if done:
            cycle = cycle or cycle_between(landmark.saved, now)
        scheduler.record(job, decision, Outcome(done, 0, perf_counter() - began))
        if cycle:
            now = _skip_laps(now, cycle, end)
            yield now
        landmark.visit(now)


def _measure(now: Configuration, window: Window, generations: int) -> BoardJob:
    return BoardJob(
        generations=generations,
        leaves=now.cells.leaves,
        free_generations=strides.free_generations(now),
        longest_stride=strides.longest_stride(now),
        bitmap_bytes=dense.bytes_needed(window.start) if fits(BITMAP, window.start) else None,
        bitmap_generations=window.generations,
    )


def _skip_laps(now: Configuration, cycle: Cycle, end: int) -> Configuration:
    """The last configuration, up to the generation `end`, that is whole cycles from now."""
    board = now.rule.board
    assert board
    skipped = cycle.repeated((end - now.generation) // cycle.period)
    statistics.generations_by_engine["cycle"] += skipped.period
    states = now.states.translate(skipped.dx, skipped.dy)
    if skipped.moves and board.topology is Topology.TORUS:
        states = states.map(lambda plane: tiling.tiled(plane, board, 0))
    return now.with_states(states, after=skipped.period)
