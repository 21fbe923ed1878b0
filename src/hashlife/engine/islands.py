"""Splits cells on the plane into the parts that leave each other alone, under a plain rule."""

from __future__ import annotations

from hashlife import _native
from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.populations import has_room, squeezed_if_vast
from hashlife.support import settings
from hashlife.support.control import UNWATCHED
from hashlife.support.errors import over_memory_limit

_BYTES_PER_SPLIT_CELL = 350
"""What each cell may cost while cells are split into parts, and the parts are worked on."""

Shape = str
"""A few cells as text, which makes a cheap key: "x y" for each, counted from the first cell."""


def islands(start: Configuration, window: int) -> list[tuple[Shape, int, int]]:
    """The parts that keep out of each other's reach for `window` generations.

    Each is given as its shape and the position of its first cell.
    """
    _check_room(start.cells.population * _BYTES_PER_SPLIT_CELL)
    squeezed = squeezed_if_vast(start.cells)
    cells = squeezed.cells if squeezed else start.cells
    rule = start.rule.compiled(start.parity)
    found = _native.islands(cells.tree, rule, window, UNWATCHED.native_run(start.generation))
    left, top = cells.x, cells.y
    if squeezed:
        return [(shape, *squeezed.restore_cell(left + x, top + y)) for shape, x, y in found]
    return [(shape, left + x, top + y) for shape, x, y in found]


def independent_parts(start: Configuration, period: int) -> list[Shape]:
    """The shapes of the smallest parts of periodic cells that need nothing from each other."""
    _check_room(start.cells.population * period * _BYTES_PER_SPLIT_CELL)
    this_table = start.rule.table(start.parity)
    next_table = start.rule.table(1 - start.parity)
    found = _native.objects(start.cells.tree, this_table, next_table, period)
    return [shape for shape, _, _ in found]


def lineages(start: Configuration, window: int, shift: Cell | None) -> list[tuple[Shape, int, int]]:
    """The cells `window` generations later, in parts that have needed nothing from each other.

    Each is given as its shape and the position of its first cell. Unlike islands, two parts may
    pass through the same place at different times. If the parts are thought to come back with a
    `shift`, each cell is also joined to the one that it would repeat.
    """
    cells = start.cells.snug
    dx, dy = shift or (0, 0)
    this_table = start.rule.table(start.parity)
    next_table = start.rule.table(1 - start.parity)
    found = _native.lineages(cells.tree, this_table, next_table, window, shift is not None, dx, dy)
    return [(shape, cells.x + x, cells.y + y) for shape, x, y in found]


def shape_cells(shape: Shape) -> Plane:
    """The cells of a shape, with the first at (0, 0)."""
    return Plane(*_native.decode_points(shape))


def shape_offsets(shape: Shape) -> list[Cell]:
    """The same cells as a list."""
    numbers = map(int, shape.split())
    return list(zip(numbers, numbers, strict=True))


def has_room_to_split(cells: Plane) -> bool:
    return has_room(cells.population * _BYTES_PER_SPLIT_CELL)


def _check_room(needed: int) -> None:
    """Refuse to make lists of that many bytes if they would break the memory limit."""
    if not has_room(needed):
        raise over_memory_limit(settings.memory())
