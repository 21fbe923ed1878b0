"""Runs many small soups at once, and proves most ends: see native/engines/soups/batch.hpp."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.engine.islands import Shape
from hashlife.rules.rule import Rule
from hashlife.support import limits, settings

_MOST_GENERATIONS = 12_000
"""Few soups last longer. One that is still awake by then most likely has an uncommon period."""


class SoupEnds(NamedTuple):
    """What became of some soups, which are numbered from 0."""

    settled_by: list[int | None]
    """For each soup, a generation by which it had settled, or None if it was not proved to."""
    shapes: list[tuple[Shape, int, int]]
    """The islands and ships that the proved soups leave, with how many and the first such soup."""
    died: int
    """How many of the proved soups leave nothing."""
    dead: list[int]
    """Which soups those are."""
    leaves: list[list[int]]
    """If `itemised`: for each soup, the places in `shapes` of all that it is proved to leave."""


class Life(NamedTuple):
    """The exact course of a pattern that settles or dies."""

    lifespan: int
    final_population: int
    peak_population: int
    peak_generation: int
    left: list[Shape]
    """The islands and ships that it leaves, as they are at a generation of the start's parity."""


def run_soups(
    bitmaps: bytes,
    size: tuple[int, int],
    rule: Rule,
    limit: int | None,
    most_cells: int,
    *,
    itemised: bool = False,
) -> SoupEnds:
    """Run soups from generation 0. None is proved that comes near to either limit."""
    ends = _native.run_soups(
        bitmaps, *size, itemised, rule.compiled(0), _generations(limit), most_cells, _run()
    )
    return SoupEnds(*ends)


def run_lives(
    cells: Sequence[Plane], rule: Rule, parity: int, limit: int | None
) -> list[Life | None]:
    """The life of each pattern that is small enough, and is proved to settle within the limit."""
    trees = [each.tree for each in cells]
    lives, shapes = _native.run_lives(
        trees, rule.compiled(parity), _generations(limit), limits.STUDIED_POPULATION, _run()
    )
    return [life and Life(*life[:4], [shapes[number] for number in life[4]]) for life in lives]


def _generations(limit: int | None) -> int:
    return _MOST_GENERATIONS if limit is None else min(limit, _MOST_GENERATIONS)


def _run() -> _native.Run:
    return _native.Run(settings.kernel(), 1, None)
