"""Runs cells on the plane with the tile engine, and counts them at every generation."""

from __future__ import annotations

from typing import NamedTuple

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.cells.squeezing import FREE_DISTANCE, Squeezed
from hashlife.configuration import Configuration
from hashlife.engine.algorithms import tiles
from hashlife.support import limits, settings
from hashlife.support.control import UNWATCHED, Control

COMMON_PERIOD = 12
"""Nearly all ash and ships come back within this many generations."""

_BYTES_ALWAYS_ALLOWED = 32 << 20
"""Lists of up to this size count as part of the interpreter, which is outside the memory limit."""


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


def squeezed_if_vast(cells: Plane) -> Squeezed | None:
    """The cells squeezed, if they are too far apart for the tile engine as they are."""
    return Squeezed.of(cells) if cells.tree.level > tiles.HIGHEST_LEVEL else None


def has_room(needed: int) -> bool:
    return needed <= max(settings.memory(), _BYTES_ALWAYS_ALLOWED)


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
    if squeezed := squeezed_if_vast(cells):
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
