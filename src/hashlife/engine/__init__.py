"""Advances cells under a rule."""

from __future__ import annotations

from hashlife.engine import unbounded
from hashlife.engine.clock import Clock, Progress
from hashlife.plane import Plane
from hashlife.rule import Rule


def advance(
    cells: Plane, rule: Rule, generation: int, count: int, progress: Progress | None = None
) -> Plane:
    """What `cells`, which stand at `generation`, are `count` generations later."""
    clock = Clock(rule.runnable(), generation, progress)
    if rule.board is None:
        return unbounded.advance(cells, count, clock)
    from hashlife.engine import bounded

    return bounded.advance(cells, rule.board, count, clock)
