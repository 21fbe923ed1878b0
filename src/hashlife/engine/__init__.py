"""Advances cells under a rule."""

from __future__ import annotations

from collections.abc import Callable

from hashlife import _native, settings
from hashlife.engine import unbounded
from hashlife.errors import RuleError
from hashlife.plane import Plane
from hashlife.rule import Rule

Progress = Callable[[int], object]
"""Is told, a few times a second, roughly how many generations of a run are done."""


def advance(
    cells: Plane, rule: Rule, generation: int, count: int, progress: Progress | None
) -> Plane:
    """What `cells`, which stand at `generation`, are `count` generations later."""
    if rule.runnable().board:
        raise RuleError("bounded boards cannot be run")
    run = _native.Run(settings.kernel(), settings.threads(), progress)
    return unbounded.advance(cells, unbounded.compiled(rule, generation % 2), count, run)
