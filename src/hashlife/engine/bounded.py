"""Runs cells on a board: measures, asks the board scheduler, and does what it says.

Once the cells repeat, perhaps further along a strip or round a torus, the rest is arithmetic.
"""

from __future__ import annotations

from collections.abc import Iterator
from time import perf_counter

from hashlife.cells.cycle import Cycle
from hashlife.configuration import Configuration
from hashlife.engine import board_strides, statistics, tiling
from hashlife.engine.board_scheduler import BITMAP, BoardJob, BoardScheduler
from hashlife.engine.registry import bitmap_bytes, carry_out, has
from hashlife.engine.scheduler import Outcome, Races
from hashlife.engine.windows import Window, window_on
from hashlife.rules.board import Topology
from hashlife.support.control import Control


def stretches(
    start: Configuration, count: int, setting: str, control: Control, races: Races | None
) -> Iterator[Configuration]:
    """Each generation that becomes known in full on the way, as `unbounded.stretches` has it."""
    end = start.generation + count
    scheduler = BoardScheduler(races=has(start.rule, "hashlife"))
    # Brent's method: compare each state with one that is saved at ever longer intervals.
    now = saved = start
    turns = 0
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
            for later in board_strides.take_stride(now, decision, setting, control, races):
                yield later
        if later.generation == end:
            return
        done = later.generation - now.generation
        now = later
        if done:
            cycle = cycle or cycle_between(saved, now)
        scheduler.record(job, decision, Outcome(done, 0, perf_counter() - began))
        if cycle:
            now = _skip_laps(now, cycle, end)
            yield now
        turns += 1
        if turns.bit_count() == 1:
            saved = now


def cycle_between(earlier: Configuration, later: Configuration) -> Cycle | None:
    """How the later cells repeat the earlier ones, if they do so in a way that must go on."""
    if later.parity != earlier.parity or later.cells.population != earlier.cells.population:
        return None
    displacement = later.states.offset_from(earlier.states)
    if displacement is None:
        return None
    dx, dy = displacement
    free_x, free_y = free_axes(later)
    if (dx and not free_x) or (dy and not free_y):
        return None
    return Cycle(later.generation - earlier.generation, dx, dy)


def free_axes(start: Configuration) -> tuple[bool, bool]:
    """Whether cells act the same wherever they are along the x axis, and along the y axis."""
    board = start.rule.board
    assert board
    is_torus = board.topology is Topology.TORUS
    return is_torus or board.width == 0, is_torus or board.height == 0


def _measure(now: Configuration, window: Window, generations: int) -> BoardJob:
    return BoardJob(
        generations=generations,
        leaves=now.cells.leaves,
        free_generations=board_strides.free_generations(now),
        longest_stride=board_strides.longest_stride(now),
        bitmap_bytes=bitmap_bytes(window.start),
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
