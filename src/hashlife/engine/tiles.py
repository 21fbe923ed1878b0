"""The tile engine, which simulates the plane tile by tile and suits chaos."""

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.protocol import Budget, Stretch
from hashlife.support import settings
from hashlife.support.control import Control
from hashlife.support.errors import LimitError

HIGHEST_LEVEL = 60
MOST_GENERATIONS = 2**58
_BYTES_PER_LEAF = 3000
"""Tiles are made where there are leaves and around them, and may have half of the memory."""


def fits(start: Configuration, planes: int = 1) -> bool:
    cells = start.cells
    bytes_per_leaf = planes * _BYTES_PER_LEAF
    return cells.tree.level <= HIGHEST_LEVEL and cells.leaves * bytes_per_leaf < settings.memory()


def check_size(cells: Plane) -> None:
    if cells.tree.level > HIGHEST_LEVEL:
        raise LimitError(f"the tile engine runs patterns of up to 2^{HIGHEST_LEVEL} cells across")


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by `count`, or for about the budget's seconds if the end is far off by then."""
    cells = start.cells
    check_size(cells)
    tree, dx, dy, done = _native.run_tiles(
        cells.tree,
        start.rule.compiled(start.parity),
        min(count, MOST_GENERATIONS),
        budget.seconds,
        control.native_run(start.generation),
    )
    return Stretch(start.with_cells(Plane(tree, cells.x + dx, cells.y + dy), after=done))
