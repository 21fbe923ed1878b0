"""Finds how an animation can end where it began."""

from __future__ import annotations

from math import gcd
from typing import NamedTuple

from hashlife.analysis.identity import identity_of
from hashlife.cells.cycle import Cycle
from hashlife.render.cell_scene import CellScene
from hashlife.render.scene import Scene
from hashlife.rules.parsing import check_runnable

_LONGEST_SEARCH = 2048  # generations
_LARGEST_POPULATION = 100_000


class Loop(NamedTuple):
    """How a pattern repeats."""

    cycle: Cycle
    has_output: bool
    """True of a gun, puffer or rake: only the part near it repeats."""

    def frames(self, step: int) -> int:
        """How many frames, `step` generations apart, it takes to be back in the first phase."""
        return self.cycle.period // gcd(self.cycle.period, step)


def loop_of(scene: Scene) -> Loop | None:
    """How the scene repeats, if a short search shows that it does."""
    if not isinstance(scene, CellScene) or scene.population > _LARGEST_POPULATION:
        return None
    start = scene.document.configuration
    check_runnable(start.rule)
    found = identity_of(start, _LONGEST_SEARCH)
    if found.period is None or found.displacement is None:
        return None
    cycle = Cycle(found.period, *found.displacement)
    return Loop(cycle, has_output=found.kind in ("gun", "puffer", "rake"))
