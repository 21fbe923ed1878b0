"""What the tile engine can tell about cells on the plane: populations, islands and periods."""

from __future__ import annotations

from typing import NamedTuple

from hashlife import _native
from hashlife.cells.box import Cell
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.cells.squeezing import FREE_DISTANCE, Squeezed
from hashlife.configuration import Configuration
from hashlife.engine import tiles
from hashlife.engine.running import advance
from hashlife.support import limits, settings
from hashlife.support.control import UNWATCHED, Control
from hashlife.support.errors import over_memory_limit

COMMON_PERIOD = 12
"""Nearly all ash and ships come back within this many generations."""

_BYTES_PER_SPLIT_CELL = 350
"""What each cell may cost while cells are split into parts, and the parts are worked on."""
_BYTES_ALWAYS_ALLOWED = 32 << 20
"""Lists of up to this size count as part of the interpreter, which is outside the memory limit."""

Shape = str
"""A few cells as text, which makes a cheap key: "x y" for each, counted from the first cell."""


class Watched(NamedTuple):
    """A run in which the population was counted at every generation."""

    end: Configuration
    populations: list[int]
    """The population after each generation that was run."""
    work: int
    """The tiles that were worked out: a measure of time that is the same on every machine."""


def watchable(cells: Plane) -> bool:
    """Whether the cells are few enough, and in few enough far parts, for the functions here."""
    if cells.population > limits.STUDIED_POPULATION:
        return False
    return cells.tree.level <= tiles.HIGHEST_LEVEL or Squeezed.of(cells) is not None


def _squeezed(cells: Plane) -> Squeezed | None:
    """The cells squeezed, if they are too far apart for the tile engine as they are."""
    return Squeezed.of(cells) if cells.tree.level > tiles.HIGHEST_LEVEL else None


def _check_room(needed: int) -> None:
    """Refuse to make lists of that many bytes if they would break the memory limit."""
    if not has_room(needed):
        raise over_memory_limit(settings.memory())


def has_room(needed: int) -> bool:
    return needed <= max(settings.memory(), _BYTES_ALWAYS_ALLOWED)


def has_room_to_split(cells: Plane) -> bool:
    return has_room(cells.population * _BYTES_PER_SPLIT_CELL)


def watch(
    start: Configuration,
    count: int,
    control: Control = UNWATCHED,
    *,
    stop_if_calm_after: int | None = None,
    most_cells: int = 2**63,
) -> Watched:
    """Run for up to `count` generations, and at least one.

    The run stops early if the population passes `most_cells`. From generation `stop_if_calm_after`
    on, it also stops if the population repeats every `COMMON_PERIOD` generations.
    """
    cells = start.cells
    if squeezed := _squeezed(cells):
        cells = squeezed.cells
        count = min(count, FREE_DISTANCE // start.rule.reach)
    tree, dx, dy, populations, work = _native.watch(
        cells.tree,
        start.rule.compiled(start.parity),
        count,
        count if stop_if_calm_after is None else min(stop_if_calm_after, count),
        most_cells,
        control.native_run(start.generation),
    )
    later = Plane(tree, cells.x + dx, cells.y + dy)
    if squeezed:
        later = squeezed.restore(later)
    return Watched(start.with_cells(later, after=len(populations)), populations, work)


def islands(start: Configuration, window: int) -> list[tuple[Shape, int, int]]:
    """The parts that keep out of each other's reach for `window` generations.

    Each is given as its shape and the position of its first cell.
    """
    _check_room(start.cells.population * _BYTES_PER_SPLIT_CELL)
    squeezed = _squeezed(start.cells)
    cells = squeezed.cells if squeezed else start.cells
    rule = start.rule.compiled(start.parity)
    found = _native.islands(cells.tree, rule, window, UNWATCHED.native_run(start.generation))
    left, top = cells.x, cells.y
    if squeezed:
        return [(shape, *squeezed.restore_cell(left + x, top + y)) for shape, x, y in found]
    return [(shape, left + x, top + y) for shape, x, y in found]


def independent_parts(start: Configuration, period: int) -> list[Shape]:
    """The shapes of the smallest parts of periodic cells that need nothing from each other."""
    _check_room(start.cells.population * period * _BYTES_PER_SPLIT_CELL)
    this_table = start.rule.table(start.parity)
    next_table = start.rule.table(1 - start.parity)
    found = _native.objects(start.cells.tree, this_table, next_table, period)
    return [shape for shape, _, _ in found]


def lineages(start: Configuration, window: int, shift: Cell | None) -> list[tuple[Shape, int, int]]:
    """The cells `window` generations later, in parts that have needed nothing from each other.

    Each is given as its shape and the position of its first cell. Unlike islands, two parts may
    pass through the same place at different times. If the parts are thought to come back with a
    `shift`, each cell is also joined to the one that it would repeat.
    """
    cells = start.cells.snug
    dx, dy = shift or (0, 0)
    this_table = start.rule.table(start.parity)
    next_table = start.rule.table(1 - start.parity)
    found = _native.lineages(cells.tree, this_table, next_table, window, shift is not None, dx, dy)
    return [(shape, cells.x + x, cells.y + y) for shape, x, y in found]


def shape_cells(shape: Shape) -> Plane:
    """The cells of a shape, with the first at (0, 0)."""
    return Plane(*_native.decode_points(shape))


def shape_offsets(shape: Shape) -> list[Cell]:
    """The same cells as a list."""
    numbers = map(int, shape.split())
    return list(zip(numbers, numbers, strict=True))


def cycle_within(start: Configuration, longest: int) -> Cycle | None:
    """The least cycle of the cells, if its period is at most `longest`."""
    found = _patch_cycle(start, longest)
    if found is None:
        return _watched_cycle(start, longest)
    return found if found.period else None


def small_cycle_within(start: Configuration, longest: int) -> Cycle | None:
    """Like `cycle_within`, but quick to give up: it is also None if the cells outgrow a patch."""
    found = _patch_cycle(start, longest)
    return found if found and found.period else None


def _patch_cycle(start: Configuration, longest: int) -> Cycle | None:
    """The least cycle, or one of period 0 if there is none. It is None if a patch cannot tell."""
    rule = start.rule.compiled(start.parity)
    found = _native.patch_cycle(start.cells.tree, rule, min(longest, 2**63), settings.kernel())
    return found and Cycle(*found)


def _watched_cycle(start: Configuration, longest: int) -> Cycle | None:
    # One copy runs ahead and counts. Another follows, to where the population is the first again.
    ahead = behind = start
    done = 0
    while done < longest and watchable(ahead.cells):
        ahead, populations, _ = watch(ahead, min(longest - done, done + COMMON_PERIOD))
        for period, population in enumerate(populations, done + 1):
            if population == start.cells.population and start.keeps_parity(period):
                behind = advance(behind, start.generation + period - behind.generation)
                if displacement := behind.cells.offset_from(start.cells):
                    return Cycle(period, *displacement)
        done += len(populations)
    return None
