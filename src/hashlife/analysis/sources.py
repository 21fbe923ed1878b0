"""Takes apart a pattern that grows linearly: what makes things, and what it makes."""

from __future__ import annotations

from collections import defaultdict

from hashlife.analysis.ash import STILL
from hashlife.analysis.growth import Growth
from hashlife.analysis.pieces import motions
from hashlife.engine.clock import Cycle
from hashlife.engine.law import Law, shape_cells
from hashlife.plane import Plane

_WINDOW = 12
_LONGEST_OUTPUT_PERIOD = 512


Census = dict[Cycle | None, list[Plane]]
"""Islands by velocity. Those that do not come back when run alone, the *active* ones, have None."""


def sources_of(cells: Plane, law: Law, growth: Growth) -> tuple[list[Cycle], bool]:
    """The least cycle of each source, and whether any leaves things that stay where they are."""
    later = law.advance(cells, growth.period)
    before, after = _census(cells, law, growth), _census(later, law, growth)
    sources = []
    for step in growth.steps:
        active = [island for island in before[None] if _holds(later, cells, [island], *step)]
        if active:
            sources.append(
                _least_cycle(cells, law, growth, before, Cycle(growth.period, *step), active)
            )
    outputs = {speed for speed in after if speed and len(after[speed]) > len(before[speed])}
    if outputs:
        return sources, STILL in outputs
    # The output is too dense to split into islands. It stays if ever more cells are unchanged.
    unchanged = later & law.advance(later, growth.period)
    return sources, (0, 0) in growth.steps and unchanged.population > (cells & later).population


def _census(cells: Plane, law: Law, growth: Growth) -> Census:
    census: Census = defaultdict(list)
    motion_of = motions(law, min(growth.period, _LONGEST_OUTPUT_PERIOD))
    for shape, x, y in law.islands(cells, min(_WINDOW, growth.period // 4)):
        motion = motion_of(shape)
        census[motion.velocity if motion else None].append(shape_cells(shape).translate(x, y))
    return census


def _holds(other: Plane, cells: Plane, islands: list[Plane], dx: int, dy: int) -> bool:
    """Whether `other` has, that far away, just what `cells` has in the boxes of the islands."""
    moved = other.translate(-dx, -dy)
    return all(cells.crop(one.box) == moved.crop(one.box) for one in islands if one.box)


def _least_cycle(
    cells: Plane, law: Law, growth: Growth, census: Census, cycle: Cycle, active: list[Plane]
) -> Cycle:
    """The source is its active islands and all that travels with them, some of which may come and
    go while the rest repeats."""
    velocity = cycle.velocity
    for times in range(cycle.period, 1, -1):
        period, dx, dy = shorter = Cycle(*(part // times for part in cycle))
        if any(part % times for part in cycle) or law.later(period) != law:
            continue
        later = law.advance(cells, period)
        if _holds(later, cells, active + census[velocity], dx, dy) and _holds(
            cells, later, _census(later, law, growth)[velocity], -dx, -dy
        ):
            return shorter
    return cycle
