"""Finds the part of a pattern that is worth framing: all but the spaceships that have escaped.

A gun's stream may have 10^29 gliders, so ships are never listed. Only the objects on the four
edges of the pattern are looked at. If one is a ship on its way out, the whole pattern is run for a
few of its periods, and every cell that has kept pace with it is taken to be in its fleet. What is
in no fleet is the core, and a fleet has escaped as far as it lies beyond the core.

That proves nothing, and need not: it chooses a frame and changes no cell.
"""

from __future__ import annotations

from collections.abc import Iterator

from hashlife.cells.box import Box, Cell
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.repeats import cycle_between
from hashlife.engine.running import advance
from hashlife.support.errors import LimitError

_LONGEST_PERIOD = 32
_LARGEST_SHIP = 48  # cells a side
_MOST_FLEETS = 16
_DEEPEST_TREE = 1024
_TEST_FLIGHT = 7
"""How many cells a fleet must fly. After fewer, a cell of ash might land on its own object."""
_LEAST_MARGIN = 12
"""A ship that is within this many cells of the core has not left it yet."""


def focus_of(start: Configuration) -> Box | None:
    """The box of cells on the plane, without escaped ships unless there is nothing else."""
    if start.rule.refusal or start.cells.tree.level > _DEEPEST_TREE:
        return start.cells.box
    try:
        return _without_escaped_ships(start).box
    except LimitError:
        return start.cells.box


def _without_escaped_ships(start: Configuration) -> Plane:
    fleets: dict[Cycle, Plane] = {}
    core = start.cells
    while core and len(fleets) < _MOST_FLEETS:
        cycle = next((each for each in _outward_cycles(start, core) if each not in fleets), None)
        if cycle is None:
            break
        fleets[cycle] = _fleet(start, cycle)
        core -= fleets[cycle]
    kept = start.cells
    if core.box:
        near = core.box.grown(_LEAST_MARGIN, _LEAST_MARGIN)
        for cycle, fleet in fleets.items():
            kept -= fleet - _not_past(fleet, cycle, near)
    return kept


def _outward_cycles(start: Configuration, core: Plane) -> Iterator[Cycle]:
    """The cycles of the ships that lie on an edge of the core and fly out through that edge."""
    assert core.box
    x, y, width, height = core.box
    edges = {
        (0, -1): Box(x, y, width, 1),
        (0, 1): Box(x, y + height - 1, width, 1),
        (-1, 0): Box(x, y, 1, height),
        (1, 0): Box(x + width - 1, y, 1, height),
    }
    for (outward_x, outward_y), edge in edges.items():
        alone = _object_at(start, core.crop(edge).first_cell)
        cycle = alone and _cycle_of(alone)
        if cycle and cycle.dx * outward_x + cycle.dy * outward_y > 0:
            yield cycle


def _object_at(start: Configuration, cell: Cell) -> Configuration | None:
    """The smallest box of cells around this one that has empty space all round, if it is small."""
    gap = 2 * start.rule.reach
    box = Box(*cell, 1, 1)
    nearby = start.states.crop(box.grown(_LARGEST_SHIP + gap, _LARGEST_SHIP + gap))
    while max(box.width, box.height) <= _LARGEST_SHIP:
        found = nearby.crop(box.grown(gap, gap))
        if found.cells.box == box:
            return start.with_states(found)
        assert found.cells.box
        box = found.cells.box
    return None


def _cycle_of(alone: Configuration) -> Cycle | None:
    """When and where the object first comes back, if it does soon."""
    later = alone
    for _ in range(_LONGEST_PERIOD):
        later = advance(later, 1)
        _, _, width, height = later.cells.box or (0, 0, 0, 0)
        if not 0 < max(width, height) <= 2 * _LARGEST_SHIP:
            return None
        if cycle := cycle_between(alone, later):
            return cycle
    return None


def _fleet(start: Configuration, cycle: Cycle) -> Plane:
    """The cells that move as a ship of that cycle does."""
    laps = -(-_TEST_FLIGHT // max(abs(cycle.dx), abs(cycle.dy)))
    period, dx, dy = cycle.repeated(laps)
    return start.cells & advance(start, period).cells.translate(-dx, -dy)


def _not_past(fleet: Plane, cycle: Cycle, near: Box) -> Plane:
    """The cells of a fleet that have yet to pass the far side of the box, along both axes."""
    x, y, width, height = fleet.box or near
    left = near.x if cycle.dx < 0 else x
    top = near.y if cycle.dy < 0 else y
    right = near.x + near.width if cycle.dx > 0 else x + width
    bottom = near.y + near.height if cycle.dy > 0 else y + height
    return fleet.crop(Box(left, top, right - left, bottom - top))
