"""HashLife for any rule of more than two states. See native/families/packed/packing.hpp."""

from collections.abc import Sequence

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane, level_for
from hashlife.configuration import Configuration
from hashlife.engine.protocol import Budget, Setback
from hashlife.support.control import Control


def evolve(
    planes: Sequence[Plane],
    rule: _native.PackedRule,
    generation: int,
    count: int,
    budget: Budget,
    control: Control,
) -> list[Plane] | Setback:
    """The planes of `generation`, `count` later, unless the budget makes HashLife give up.

    The rule says what the planes mean.
    """
    if count == 0 or not any(planes):
        return list(planes)
    added = rule.added_levels
    framed = _in_one_frame(planes)
    frame = framed[0]
    # With the cells in its middle quarter, they can spread by an eighth of its side.
    level = level_for(max(4 * frame.side, 8 * count))
    square = _native.pad(_native.pack([plane.tree for plane in framed], rule), level + added)
    run = control.native_run(generation, added)
    middle = _native.evolve_packed(square, rule, count << added, budget.squares, budget.chaos, run)
    if isinstance(middle, int):
        return Setback(middle >> added)
    margin = ((1 << level - 1) - frame.side) // 2
    return [
        Plane(_native.unpack(middle, index, rule), frame.x - margin, frame.y - margin).trim()
        for index in range(len(planes))
    ]


def walls(start: Configuration, count: int) -> Plane:
    """The ring of places just off a board, as far as its cells could get in `count` generations."""
    assert start.rule.board
    assert start.cells.box
    cells = start.cells
    within_reach = start.cells.box.grown(count + 1, count + 1)
    x, y, width, height = start.rule.board.box
    if width == 0:
        x, width = within_reach.x, within_reach.width
    if height == 0:
        y, height = within_reach.y, within_reach.height
    inside = Box(x, y, width, height)
    outside = inside.grown(1, 1)
    # A solid square that covers the ring and keeps to the grid of the cells.
    left = cells.x + (outside.x - cells.x & -cells.side)
    top = cells.y + (outside.y - cells.y & -cells.side)
    level = level_for(max(outside.width, outside.height) + cells.side)
    solid = Plane(_native.solid(level), left, top)
    return solid.crop(outside) - solid.crop(inside)


def _in_one_frame(planes: Sequence[Plane]) -> list[Plane]:
    """The planes in trees of one corner and level, on the grid of the largest."""
    occupied = list(filter(None, planes))
    largest = max(occupied, key=lambda plane: plane.side)
    x = largest.x + (min(plane.x - largest.x for plane in occupied) & -largest.side)
    y = largest.y + (min(plane.y - largest.y for plane in occupied) & -largest.side)
    level = level_for(max(max(plane.x - x, plane.y - y) + plane.side for plane in occupied))
    return [plane.reframe(x, y, level) for plane in planes]
