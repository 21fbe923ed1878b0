"""The HashLife engine, which suits patterns on the plane that repeat in space or time."""

import math

from hashlife import _native
from hashlife.cells.plane import Plane, level_for
from hashlife.configuration import Configuration
from hashlife.engine.protocol import Budget, Setback, Stretch
from hashlife.support.control import Control

_PASSING_SHARE = 0.7
"""Of the work. Self-constructing patterns have 0.75 to 1, and a prime sieve 0.6."""


def fits(start: Configuration) -> bool:
    """HashLife works on the quadtree in which the cells already are."""
    return True


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by all of `count`, or give up as the budget allows and not advance at all."""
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
    # With the cells in its middle quarter, they can spread by an eighth of its side.
    cells = start.cells
    spread = start.rule.reach * count
    tree = _native.pad(cells.tree, level_for(max(4 * cells.side, 8 * spread)))
    margin = ((1 << tree.level) - cells.side) // 2
    return Plane(tree, cells.x - margin, cells.y - margin)


def placed(middle: _native.Tree, square: Plane) -> Plane:
    """The cells of a tree that is the middle half of a square."""
    return Plane(middle, square.x + square.side // 4, square.y + square.side // 4).trim()
