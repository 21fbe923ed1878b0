"""The tile engine, which simulates the plane tile by tile and suits chaos.

Each kind of kernel has its own tiles: see native/engines/tiles/field.hpp, and for Larger than Life
native/families/range/field.hpp. Those rules have no HashLife to skip ahead for them, so their runs
look for a cycle here.
"""

from __future__ import annotations

from collections.abc import Iterable
from time import perf_counter

from hashlife import _native
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine.protocol import Budget, Stretch
from hashlife.engine.repeats import Landmark
from hashlife.rules.rule import Rule
from hashlife.support import settings
from hashlife.support.control import Control, hold_error
from hashlife.support.errors import LimitError, MemoryLimitError

HIGHEST_LEVEL = 60
_MOST_GENERATIONS = 2**58
_BYTES_PER_LEAF = 3000
"""Tiles are made where there are leaves and around them, and may have half of the memory."""

_GENERATIONS_BETWEEN_LOOKS = 1680
"""How often Larger than Life looks for a cycle. Most short periods divide it."""
_LEAVES_PER_LOOK = 256
"""More cells take longer to look at, so each so many leaves add that many generations."""

Axis = tuple[int, int, bool]
"""Where a board begins along one axis, its length, and whether its ends are joined."""
_ENDLESS = (0, 0, False)


def runs(rule: Rule) -> bool:
    return rule.is_plain or rule.has_state_kernel or rule.has_range_kernel


def fits(start: Configuration) -> bool:
    cells = start.cells
    if cells.tree.level > HIGHEST_LEVEL:
        return False
    if start.rule.has_range_kernel:
        return True
    return planes_needed(start) * cells.leaves * _BYTES_PER_LEAF < settings.memory()


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by `count`, or for about the budget's seconds if the end is far off by then."""
    rule = start.rule
    if rule.has_range_kernel:
        return Stretch(_run_range_and_skip_cycles(start, count, budget.seconds, control))
    cells = start.cells
    if cells.tree.level > HIGHEST_LEVEL:
        raise LimitError(f"the tile engine runs patterns of up to 2^{HIGHEST_LEVEL} cells across")
    count = min(count, _MOST_GENERATIONS)
    run = control.native_run(start.generation)
    if rule.is_plain:
        compiled = rule.compiled(start.parity)
        tree, dx, dy, done = _native.run_tiles(cells.tree, compiled, count, budget.seconds, run)
        return Stretch(start.with_cells(Plane(tree, cells.x + dx, cells.y + dy), after=done))
    trees = binary_trees(start, cells.x, cells.y, cells.tree.level)
    kernel = rule.state_kernel(start.states)
    planes, done, _ = _native.run_state_tiles(trees, kernel, count, budget.seconds, run)
    return Stretch(start.with_states(from_binary_trees(planes, cells.x, cells.y), after=done))


# A state kernel takes the states as binary planes, here and in the dense engine.


def planes_needed(start: Configuration) -> int:
    """How many planes of bits hold the cells while they are run."""
    return 1 if start.rule.is_plain else start.rule.state_kernel(start.states).planes


def binary_trees(start: Configuration, x: int, y: int, level: int) -> list[_native.Tree]:
    """The planes in trees of one corner and level, which must cover the cells."""
    return [plane.reframe(x, y, level).tree for plane in start.states.binary(planes_needed(start))]


def from_binary_trees(placed: Iterable[tuple[_native.Tree, int, int]], x: int, y: int) -> States:
    """The states whose planes these are, each with its offset from (x, y)."""
    return States.from_binary(Plane(tree, x + dx, y + dy).trim() for tree, dx, dy in placed)


# A range kernel has tiles that also serve for a board.


def _run_range_and_skip_cycles(
    start: Configuration, count: int, seconds: float, control: Control
) -> Configuration:
    """Once all the cells repeat, in place or moved, the rest is arithmetic."""
    deadline = perf_counter() + seconds
    end = start.generation + count
    now = start
    landmark = Landmark(start)
    while True:
        try:
            now = run_range(now, end - now.generation, control)
        except (KeyboardInterrupt, SystemExit, MemoryLimitError) as error:
            # On a board, the caller has other ways to go on when memory is short.
            if start.rule.board and isinstance(error, MemoryLimitError):
                raise
            hold_error(error)
            return now
        if now.generation == end:
            return now
        if displacement := now.states.offset_from(landmark.saved.states):
            cycle = Cycle(now.generation - landmark.saved.generation, *displacement)
            period, dx, dy = cycle.repeated((end - now.generation) // cycle.period)
            now = now.with_states(now.states.translate(dx, dy), after=period)
        if perf_counter() > deadline:
            return now
        landmark.visit(now)


def run_range(
    start: Configuration,
    most: int,
    control: Control,
    across: Axis = _ENDLESS,
    down: Axis = _ENDLESS,
) -> Configuration:
    """Advance by `most` generations, or by a smaller number that is even."""
    cells = start.cells
    if not cells:
        return start.with_cells(cells, after=most)
    if cells.tree.level > HIGHEST_LEVEL:
        raise LimitError(f"Larger than Life runs patterns of up to 2^{HIGHEST_LEVEL} cells across")
    count = min(most, _GENERATIONS_BETWEEN_LOOKS)
    if count < most:
        count = min(most, count * (1 + cells.leaves // _LEAVES_PER_LOOK))
    trees, dx, dy = _native.run_range(
        start.states.trees(cells.x, cells.y, cells.tree.level),
        start.rule.range_kernel(start.parity),
        across,
        down,
        count,
        control.native_run(start.generation),
    )
    later = States.from_trees(trees, cells.x + dx, cells.y + dy)
    return start.with_states(later, after=count)
