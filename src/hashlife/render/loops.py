"""Finds how an animation can end where it began."""

from __future__ import annotations

from math import gcd
from typing import NamedTuple

from hashlife.analysis.identity import identify
from hashlife.engine.clock import Cycle
from hashlife.render.scenes import CellScene, Scene

_LONGEST_SEARCH = 2048  # generations
_LARGEST_POPULATION = 100_000


class Loop(NamedTuple):
    cycle: Cycle
    leaves_a_trail: bool
    """True of a gun, puffer or rake: only the part near it repeats."""

    def frames(self, step: int) -> int:
        return self.cycle.period // gcd(self.cycle.period, step)


def loop_of(scene: Scene) -> Loop | None:
    """How the scene repeats, if a short search shows that it does."""
    if not isinstance(scene, CellScene) or scene.population > _LARGEST_POPULATION:
        return None
    found = identify(scene.pattern, limit=_LONGEST_SEARCH)
    if found.period is None or found.displacement is None:
        return None
    return Loop(Cycle(found.period, *found.displacement), found.kind in ("gun", "puffer", "rake"))
