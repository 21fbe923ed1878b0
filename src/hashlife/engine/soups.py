"""Runs many small soups at once, and proves most ends: see native/engines/soups/batch.hpp."""

from __future__ import annotations

from typing import NamedTuple

from hashlife import _native
from hashlife.engine.islands import Shape
from hashlife.rules.rule import Rule
from hashlife.support import settings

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


def run_soups(
    bitmaps: bytes, size: tuple[int, int], rule: Rule, limit: int | None, most_cells: int
) -> SoupEnds:
    """Run soups from generation 0. None is proved that comes near to either limit."""
    generations = _MOST_GENERATIONS if limit is None else min(limit, _MOST_GENERATIONS)
    run = _native.Run(settings.kernel(), 1, None)
    ends = _native.run_soups(bitmaps, *size, rule.compiled(0), generations, most_cells, run)
    return SoupEnds(*ends)
