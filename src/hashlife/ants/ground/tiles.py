"""Squares of cells, a byte each, on which ants step."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from hashlife import _native
from hashlife.ants.ground.roads import Layers, united
from hashlife.ants.ground.strips import Strip
from hashlife.cells.box import Box, Cell
from hashlife.cells.plane import Plane, level_for

SIDE = _native.TILE_SIDE
TILE_BYTES = SIDE * SIDE + 700
"""The memory that a tile takes, with its entries in the tables that lead to it."""

Key = tuple[int, int]
"""A tile's column and row."""

# Tiles are centred on multiples of their side, so that an ant near (0, 0) seldom changes tile.
_MARGIN = SIDE // 2
_BLANK = bytes(SIDE * SIDE)
_REGION = 1 << 48  # tiles across: their places within a region fit native integers


def locate(x: int, y: int) -> tuple[Key, int, int]:
    """The tile that has a cell, and where in it the cell is."""
    column, i = divmod(x + _MARGIN, SIDE)
    row, j = divmod(y + _MARGIN, SIDE)
    return (column, row), i, j


def square(key: Key) -> Box:
    """The cells that a tile covers."""
    return Box(key[0] * SIDE - _MARGIN, key[1] * SIDE - _MARGIN, SIDE, SIDE)


class Tile:
    """A square of cells. Only the world that made it writes to it, before it is measured."""

    def __init__(self, key: Key, original: Tile | None) -> None:
        self.key = key
        self.cells: bytearray = original.cells.copy() if original else bytearray(_BLANK)

    @property
    def strip(self) -> Strip:
        return Strip.of_box(square(self.key))

    def paint(self, cells: Plane, colour: int) -> None:
        """Give a colour to some cells, which must all lie within the tile."""
        if cells:
            corner = square(self.key)
            tree = cells.reframe(corner.x, corner.y, level_for(SIDE)).tree
            _native.paint_tile(tree, colour, self.cells)

    def write_line(self, first: Cell, step: Cell, most: int, colour: int) -> int:
        """Colour up to `most` cells a step apart, as far as the tile's edge. Return how many."""
        _, i, j = locate(*first)
        count = most
        for place, speed in ((i, step[0]), (j, step[1])):
            if speed:
                room = SIDE - 1 - place if speed > 0 else place
                count = min(count, room // abs(speed) + 1)
        index = j * SIDE + i
        bytes_apart = step[1] * SIDE + step[0]
        for _ in range(count):
            self.cells[index] = colour
            index += bytes_apart
        return count

    @property
    def is_blank(self) -> bool:
        return self.cells == _BLANK

    @cached_property
    def population(self) -> int:
        return len(self.cells) - self.cells.count(0)

    @cached_property
    def box(self) -> Box:
        """The bounding box of the coloured cells. The tile must not be blank."""
        rows = [j for j in range(SIDE) if any(self.cells[j * SIDE : (j + 1) * SIDE])]
        columns = [i for i in range(SIDE) if any(self.cells[i::SIDE])]
        corner = square(self.key)
        width = columns[-1] - columns[0] + 1
        height = rows[-1] - rows[0] + 1
        return Box(corner.x + columns[0], corner.y + rows[0], width, height)


def layers_of(tiles: Iterable[Tile]) -> Layers:
    """The cells of some tiles, as quadtrees."""
    regions = defaultdict(list)
    for tile in tiles:
        column, row = tile.key
        region = (column + _REGION // 2) // _REGION, (row + _REGION // 2) // _REGION
        regions[region].append(tile)
    return united(map(_layers_of_region, regions.values()))


def _layers_of_region(tiles: list[Tile]) -> Layers:
    left = min(tile.key[0] for tile in tiles)
    top = min(tile.key[1] for tile in tiles)
    placed = [(tile.key[0] - left, tile.key[1] - top, tile.cells) for tile in tiles]
    tiles_across = 1 + max(max(column, row) for column, row, _ in placed)
    trees = _native.tiles_to_layers(placed, level_for(SIDE * tiles_across))
    corner = square((left, top))
    return {colour: Plane(tree, corner.x, corner.y) for colour, tree in trees.items()}
