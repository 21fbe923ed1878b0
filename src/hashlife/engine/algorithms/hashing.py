"""The HashLife engine, which suits patterns on the plane that repeat in space or time.

HashLife gives the middle half of a square, so the cells are first padded with empty space. It never
looks inside a leaf, so a rule with more states packs all its planes into one tree, at a larger
scale. See native/engines/hashing/task.hpp and native/families/packed/packing.hpp.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from hashlife import _native
from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane, level_for
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine.protocol import Budget, Setback, Stretch
from hashlife.rules.rule import Rule
from hashlife.support.control import Control

_PASSING_SHARE = 0.7
"""Of the work. Self-constructing patterns have 0.75 to 1, and a prime sieve 0.6."""
_MOST_PACKED_CHAOS = 0.2
"""A packed square covers a quarter of the cells or fewer, so the tiles gain on HashLife sooner."""


def runs(rule: Rule) -> bool:
    return rule.is_plain or rule.has_packing


def fits(start: Configuration) -> bool:
    """HashLife works on the quadtree in which the cells already are."""
    return True


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by all of `count`, or give up as the budget allows and not advance at all."""
    if not start.rule.is_plain:
        return run_packed(start, count, budget, control)
    square = padded(start, count)
    rule = start.rule.compiled(start.parity)
    settings = control.native_run(start.generation)
    lookout = None
    if budget.lookups < math.inf:
        lookout = _native.Lookout(rule, settings, budget.lookups, _PASSING_SHARE)
    middle = _native.evolve_middle(
        square.tree, rule, count, budget.squares, budget.chaos, settings, lookout
    )
    if isinstance(middle, int):
        passing_ships = lookout is not None and lookout.has_stopped
        return Stretch(start, Setback(middle, passing_ships))
    return Stretch(start.with_cells(placed(middle, square), after=count))


def padded(start: Configuration, count: int) -> Plane:
    """The cells in a square whose middle half will hold them all `count` generations later."""
    return _centred_in(start.cells, _padded_level(start.cells.side, start.rule.reach * count))


def _centred_in(cells: Plane, level: int) -> Plane:
    margin = ((1 << level) - cells.side) // 2
    return Plane(_native.pad(cells.tree, level), cells.x - margin, cells.y - margin)


def placed(middle: _native.Tree, square: Plane) -> Plane:
    """The cells of a tree that is the middle half of a square."""
    return Plane(middle, square.x + square.side // 4, square.y + square.side // 4).trim()


def run_packed(
    start: Configuration, count: int, budget: Budget, control: Control, walls: Plane | None = None
) -> Stretch:
    """As `run`, for a rule that has a packing. The places in `walls` stay dead."""
    if count == 0 or not start.cells:
        return Stretch(start.with_states(start.states, after=count))
    later = Packed.of(start, walls).advance(count, budget, control)
    return Stretch(start, later) if isinstance(later, Setback) else Stretch(later.unpacked())


class Packed(NamedTuple):
    """A configuration with all its planes in one tree."""

    square: Plane
    """Its corner is at the tree's larger scale too."""
    kernel: _native.PackedRule
    planes: int
    """How many of the planes hold states, and not walls."""
    rule: Rule
    generation: int

    @staticmethod
    def of(start: Configuration, walls: Plane | None = None) -> Packed:
        """There must be some cells."""
        kernel, plane_count = start.rule.packing(start.states, walled=walls is not None)
        planes = start.states.binary(plane_count)
        framed = _in_one_frame(planes if walls is None else [*planes, walls])
        tree = _native.pack([plane.tree for plane in framed], kernel)
        added = kernel.added_levels
        square = Plane(tree, framed[0].x << added, framed[0].y << added)
        return Packed(square, kernel, len(planes), start.rule, start.generation)

    @property
    def corner(self) -> Cell:
        added = self.kernel.added_levels
        return self.square.x >> added, self.square.y >> added

    @property
    def side(self) -> int:
        return self.square.side >> self.kernel.added_levels

    def advance(self, count: int, budget: Budget, control: Control) -> Packed | Setback:
        added = self.kernel.added_levels
        square = _centred_in(self.square, _padded_level(self.side, count) + added)
        chaos = min(budget.chaos, _MOST_PACKED_CHAOS)
        settings = control.native_run(self.generation, added)
        middle = _native.evolve_packed(
            square.tree, self.kernel, count << added, budget.squares, chaos, settings
        )
        if isinstance(middle, int):
            return Setback(middle >> added)
        later = placed(middle, square)
        if later.tree.level < _native.LOWEST_ROOT + added:
            later = _centred_in(later, _native.LOWEST_ROOT + added)  # or it could not be unpacked
        return self._replace(square=later, generation=self.generation + count)

    def unpacked(self) -> Configuration:
        cells, bits = States.from_binary(
            Plane(_native.unpack(self.square.tree, index, self.kernel), *self.corner).trim()
            for index in range(self.planes)
        )
        return Configuration(cells, self.rule, self.generation, bits)


def _padded_level(side: int, spread: int) -> int:
    """With the cells in a square's middle quarter, they can spread by an eighth of its side."""
    return level_for(max(4 * side, 8 * spread))


def _in_one_frame(planes: Sequence[Plane]) -> list[Plane]:
    """The planes in trees of one corner and level, on the grid of the largest."""
    occupied = list(filter(None, planes))
    largest = max(occupied, key=lambda plane: plane.side)
    x = largest.x + (min(plane.x - largest.x for plane in occupied) & -largest.side)
    y = largest.y + (min(plane.y - largest.y for plane in occupied) & -largest.side)
    level = level_for(max(max(plane.x - x, plane.y - y) + plane.side for plane in occupied))
    return [plane.reframe(x, y, level) for plane in planes]
