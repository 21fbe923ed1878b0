"""Merges the histories of the patterns in a box: see native/engines/boxes/merger.hpp."""

from __future__ import annotations

from hashlife import _native
from hashlife.rules.rule import Rule
from hashlife.support import settings

_STAGES = (1, 2, 4, 8, 16, 24, 32, 48, 64, 80, 96, 112, 128)
"""The generations at which patterns are compared. Most merge early, and few fit for longer."""


def new_merger(
    size: tuple[int, int], keeps_population: bool, rule: Rule, limit: int | None
) -> _native.Merger:
    """A merger for a box of up to 64 cells, which compares no generation after the limit."""
    symmetries = [(*east, *south) for east, south in rule.symmetries]
    stages = [stage for stage in _STAGES if limit is None or stage <= limit]
    run = _native.Run(settings.kernel(), 1, None)
    return _native.Merger(*size, keeps_population, symmetries, stages, rule.compiled(0), run)
