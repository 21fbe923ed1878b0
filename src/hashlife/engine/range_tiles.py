"""Larger than Life on the plane. See native/families/range/field.hpp."""

from __future__ import annotations

from time import perf_counter

from hashlife import _native
from hashlife.cells.cycle import Cycle
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine import range_sums
from hashlife.engine.protocol import Budget, Stretch
from hashlife.rules.larger_than_life import RangeRule
from hashlife.support.control import Control, hold_error
from hashlife.support.errors import LimitError, MemoryLimitError

HIGHEST_LEVEL = 60

Axis = tuple[int, int, bool]
"""Where a board begins along one axis, its length, and whether its ends are joined."""
_ENDLESS = (0, 0, False)

_STRIDE = 1680
"""The generations between looks for a cycle. Most short periods divide it."""
_LEAVES_PER_STRIDE = 256
"""More cells take longer to look at, so each so many leaves add that many generations."""


def fits(start: Configuration) -> bool:
    return start.cells.tree.level <= HIGHEST_LEVEL


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by `count`, or for about the budget's seconds.

    Once all the cells repeat, in place or moved, the rest is arithmetic.
    """
    deadline = perf_counter() + budget.seconds
    end = start.generation + count
    # Brent's method: compare each state with one that is saved at ever longer intervals.
    now = saved = start
    turns = 0
    while True:
        try:
            now = take_stride(now, end - now.generation, control)
        except (KeyboardInterrupt, SystemExit, MemoryLimitError) as error:
            # On a board, the caller has other ways to go on when memory is short.
            if start.rule.board and isinstance(error, MemoryLimitError):
                raise
            hold_error(error)
            return Stretch(now)
        if now.generation == end:
            return Stretch(now)
        if displacement := now.states.offset_from(saved.states):
            cycle = Cycle(now.generation - saved.generation, *displacement)
            period, dx, dy = cycle.repeated((end - now.generation) // cycle.period)
            now = now.with_states(now.states.translate(dx, dy), after=period)
        if perf_counter() > deadline:
            return Stretch(now)
        turns += 1
        if turns.bit_count() == 1:
            saved = now


def take_stride(
    start: Configuration,
    most: int,
    control: Control,
    across: Axis = _ENDLESS,
    down: Axis = _ENDLESS,
) -> Configuration:
    """Advance by `most` generations, or by a smaller number that is even."""
    cells = start.cells
    assert isinstance(start.rule, RangeRule)
    if not cells:
        return start.with_cells(cells, after=most)
    if not fits(start):
        raise LimitError(f"Larger than Life runs patterns of up to 2^{HIGHEST_LEVEL} cells across")
    count = most if most <= _STRIDE else _STRIDE * (1 + cells.leaves // _LEAVES_PER_STRIDE)
    count = min(count, most)
    trees, dx, dy = _native.run_range(
        start.states.trees(cells.x, cells.y, cells.tree.level),
        range_sums.compiled(start.rule, start.parity),
        across,
        down,
        count,
        control.native_run(start.generation),
    )
    later = States.from_trees(trees, cells.x + dx, cells.y + dy)
    return start.with_states(later, after=count)
