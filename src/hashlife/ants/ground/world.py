"""The coloured cells of the plane, each kept in the form that suits how it came about.

Tiles hold what ants have stepped on, and roads what they have jumped over. Patches are quadtrees,
for what was there from the start and for roads that were partly erased. A coloured cell is in
exactly one of the three. Before an ant steps on a tile, the tile is opened: it is copied, so that
earlier worlds keep theirs, and it is given every cell within its square.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import product
from operator import itemgetter

from hashlife.ants.ground.roads import Layers, Road, Strand, united
from hashlife.ants.ground.strips import Strip, StripIndex
from hashlife.ants.ground.tiles import SIDE, TILE_BYTES, Key, Tile, layers_of, locate, square
from hashlife.cells.box import Box, Cell, enclosing, moved, overlap
from hashlife.cells.plane import Plane
from hashlife.support import settings
from hashlife.support.errors import over_memory_limit

_BLOCK_SIDE = 4  # Tiles are indexed in square blocks, with this many on a side.
_SPARE_TILES = 256  # With room for fewer, or for under a twentieth more, memory is nearly full.


@dataclass(frozen=True, eq=False)
class Patch:
    """At least one coloured cell, as quadtrees, and a strip that holds them all."""

    layers: Layers
    strip: Strip

    @property
    def population(self) -> int:
        return sum(plane.population for plane in self.layers.values())

    @property
    def box(self) -> Box:
        box = enclosing(plane.box for plane in self.layers.values())
        assert box
        return box


Part = Tile | Road | Patch


class World:
    """The cells under some ants. A snapshot's world never changes: a run works on a copy."""

    def __init__(self, layers: Layers, roads: Iterable[Road] = ()) -> None:
        self.conversions = 0
        """How many times a tile was given the cells of a road or patch, which is slow."""
        self._is_limited = True
        self._tiles: dict[Key, Tile] = {}
        self._blocks: StripIndex[Key] = StripIndex()
        self._untiled: StripIndex[Road | Patch] = StripIndex()
        self._opened: set[Key] = set()
        self._owned: set[Key] = set()  # tiles that no other world has
        if box := enclosing(plane.box for plane in layers.values()):
            self._add_patch(layers, Strip.of_box(box))
        for road in roads:
            self.lay(road)

    def copy(self, *, limited: bool = True) -> World:
        """A world to write on. One that is not `limited` may pass the limit on memory."""
        world = World({})
        world._is_limited = limited
        world._tiles = self._tiles.copy()
        world._blocks = self._blocks.copy()
        world._untiled = self._untiled.copy()
        return world

    def open(self, key: Key) -> bytearray:
        """All the cells within a tile's square, to read and write until a road is laid over it."""
        tile = self._own(key)
        if key not in self._opened:
            self._opened.add(key)
            for part in self._untiled.overlapping(tile.strip):
                if isinstance(part, Road):
                    self._take_from_road(tile, part)
                else:
                    self._take_from_patch(tile, part)
        return tile.cells

    def add_tile(self, key: Key, cells: bytes) -> None:
        """Restore a stored tile, beside whatever roads and patches have in its square."""
        self._own(key).cells[:] = cells

    def _own(self, key: Key) -> Tile:
        """The tile with that key, which is first made or copied if this world cannot write it."""
        if key not in self._owned:
            if self._is_limited and (len(self._tiles) + 1) * TILE_BYTES > settings.memory():
                raise over_memory_limit(settings.memory())
            self._tiles[key] = Tile(key, self._tiles.get(key))
            self._owned.add(key)
            block = key[0] // _BLOCK_SIDE, key[1] // _BLOCK_SIDE
            if block not in self._blocks:
                self._blocks.add(block, _strip_of_block(block))
        return self._tiles[key]

    def _take_from_road(self, tile: Tile, road: Road) -> None:
        inside, outside = road.split(square(tile.key))
        if not inside:
            return
        self.conversions += 1
        # Short strands go to tiles too, or an ant that follows a road would cut it into thousands.
        longest_taken = 2 * SIDE // max(map(abs, road.step))
        short = [strand for strand in outside if strand.length <= longest_taken]
        rest = Road.of(road.step, (strand for strand in outside if strand.length > longest_taken))
        self._untiled.remove(road)
        for piece in rest.on_either_side_of(inside[0].first) if rest else ():
            self._untiled.add(piece, piece.strip)
        for strand in inside + short:
            self._write_to_tiles(strand, road.step)

    def _write_to_tiles(self, strand: Strand, step: Cell) -> None:
        cell, length, colour = strand
        while length > 0:
            key, _, _ = locate(*cell)
            written = self._own(key).write_line(cell, step, length, colour)
            cell = moved(cell, step, written)
            length -= written

    def _take_from_patch(self, tile: Tile, patch: Patch) -> None:
        box = square(tile.key)
        changed = {}
        for colour, plane in patch.layers.items():
            if plane.box and overlap(plane.box, box) and (inside := plane.crop(box)):
                tile.paint(inside, colour)
                changed[colour] = plane - inside
        if changed:
            self.conversions += 1
            self._untiled.remove(patch)
            self._add_patch(patch.layers | changed, patch.strip)

    def _add_patch(self, layers: Layers, strip: Strip) -> None:
        if kept := {colour: plane for colour, plane in layers.items() if plane}:
            self._untiled.add(Patch(kept, strip), strip)

    def __getitem__(self, cell: Cell) -> int:
        key, i, j = locate(*cell)
        return self.open(key)[j * SIDE + i]

    def __setitem__(self, cell: Cell, colour: int) -> None:
        key, i, j = locate(*cell)
        self.open(key)[j * SIDE + i] = colour

    def lay(self, road: Road) -> None:
        """Add a road, on cells that are blank."""
        self._untiled.add(road, road.strip)
        self._opened.clear()

    def erase(self, road: Road) -> None:
        """Make the cells of a road blank, whichever parts of the world hold them."""
        cells = Plane.union_of(road.layers.values())
        for _, part in list(self.parts_along(road.strip)):
            if isinstance(part, Tile):
                self._own(part.key).paint(cells.crop(square(part.key)), 0)
            else:
                # Only a quadtree can lose any set of cells at once, so a road becomes a patch.
                self._untiled.remove(part)
                left = {colour: plane - cells for colour, plane in part.layers.items()}
                self._add_patch(left, part.strip)

    def parts_along(self, strip: Strip) -> Iterator[tuple[int, Part]]:
        """The parts that may have cells in a strip, as `StripIndex.along` gives them."""
        return merge(self.tiles_along(strip), self._untiled.along(strip), key=itemgetter(0))

    def tiles_along(self, strip: Strip) -> Iterator[tuple[int, Tile]]:
        """The tiles that overlap a strip. Each comes with the distance of its block."""
        for distance, (column, row) in self._blocks.along(strip):
            columns = range(column * _BLOCK_SIDE, (column + 1) * _BLOCK_SIDE)
            rows = range(row * _BLOCK_SIDE, (row + 1) * _BLOCK_SIDE)
            for key in product(columns, rows):
                tile = self._tiles.get(key)
                if tile and tile.strip.overlaps(strip):
                    yield distance, tile

    def finish(self) -> None:
        """End all writing. Only then may the world be measured."""
        for key in self._owned:
            if self._tiles[key].is_blank:
                del self._tiles[key]
        self._opened = set()
        self._owned = set()

    @property
    def is_nearly_full(self) -> bool:
        """Whether the tiles will soon meet the limit on memory."""
        count = len(self._tiles)
        return (count + max(count // 20, _SPARE_TILES)) * TILE_BYTES > settings.memory()

    @property
    def written_tiles(self) -> int:
        """How many tiles this world has made or copied for itself."""
        return len(self._owned)

    @property
    def tiles(self) -> list[Tile]:
        return list(self._tiles.values())

    @property
    def roads(self) -> list[Road]:
        return [part for part in self._untiled if isinstance(part, Road)]

    @property
    def patches(self) -> list[Patch]:
        return [part for part in self._untiled if isinstance(part, Patch)]

    @property
    def population(self) -> int:
        parts: list[Part] = [*self._tiles.values(), *self._untiled]
        return sum(part.population for part in parts)

    @property
    def box(self) -> Box | None:
        parts: list[Part] = [*self._untiled, *self._outermost_tiles()]
        return enclosing(part.box for part in parts)

    def _outermost_tiles(self) -> list[Tile]:
        if not self._tiles:
            return []
        columns, rows = zip(*self._tiles, strict=True)
        outer_columns = min(columns), max(columns)
        outer_rows = min(rows), max(rows)
        return [
            tile
            for (column, row), tile in self._tiles.items()
            if column in outer_columns or row in outer_rows
        ]

    def layers(self, *, with_roads: bool = True, with_tiles: bool = True) -> Layers:
        patches = [patch.layers for patch in self.patches]
        roads = [road.layers for road in self.roads] if with_roads else []
        tiles = self.tiles if with_tiles else []
        return united([*patches, layers_of(tiles), *roads])


def layers_within(parts: Iterable[Part], box: Box) -> Layers:
    """The cells that some parts of a world have within a box, and perhaps others of theirs."""
    tiles = []
    stack = []
    for part in parts:
        if isinstance(part, Tile):
            tiles.append(part)
        elif isinstance(part, Patch):
            stack.append({colour: plane.crop(box) for colour, plane in part.layers.items()})
        elif piece := Road.of(part.step, part.split(box)[0]):
            stack.append(piece.layers)
    return united([layers_of(tiles), *stack])


class Draft:
    """A world's cells for a trial run, whose changes do not reach the world."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._copies: dict[Key, bytearray] = {}

    def open(self, key: Key) -> bytearray:
        if key not in self._copies:
            self._copies[key] = self._world.open(key).copy()
        return self._copies[key]

    def __getitem__(self, cell: Cell) -> int:
        key, i, j = locate(*cell)
        return self.open(key)[j * SIDE + i]


def _strip_of_block(block: Key) -> Strip:
    corner = square((block[0] * _BLOCK_SIDE, block[1] * _BLOCK_SIDE))
    return Strip.of_box(Box(corner.x, corner.y, _BLOCK_SIDE * SIDE, _BLOCK_SIDE * SIDE))
