"""A set of cells on the unbounded plane: a native quadtree, and where its corner is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Final

from hashlife import _native
from hashlife._native import SetOperation
from hashlife.cells.box import Box, Cell
from hashlife.support import limits
from hashlife.support.errors import LimitError

# Cells go to and from native code in lists of 64-bit coordinates, within squares of this level.
_FLAT_LEVEL = 58
_CELLS_AT_A_TIME = 1 << 16
_SHALLOW_LEVEL = 12
"""Any work on a tree of up to this level is quick, since it has few leaves."""
_NEAR = 1 << 31
"""Native code can combine two trees of few leaves at once if their corners are closer than this."""


class Plane:
    """A set of cells. It never changes.

    The position is a Python integer outside the tree, so moving cells never rebuilds it.
    Scripts make planes by the million, so this is a plain class: a frozen dataclass with cached
    properties would cost more than most operations on a small pattern.
    """

    __slots__ = (
        "__weakref__",
        "_box",
        "_hash",
        "_leaves",
        "_population",
        "_snug",
        "tree",
        "x",
        "y",
    )

    def __init__(self, tree: _native.Tree, x: int = 0, y: int = 0) -> None:
        self.tree: Final = tree
        self.x: Final = x
        self.y: Final = y
        # Each of these is worked out when it is first asked for.
        self._population: int | None = None
        self._leaves: int | None = None
        self._box: Box | None = None
        self._snug: Plane | None = None
        self._hash: int | None = None

    @staticmethod
    def from_nodes(nodes: bytes, x: int, y: int) -> Plane:
        """The plane whose `nodes()` and corner these are."""
        [tree], _ = _native.decode_macrocell(nodes.decode(), 2, limits.TREE_LEVELS)
        return Plane(tree, x, y)

    @staticmethod
    def of(cells: Iterable[Cell]) -> Plane:
        """The plane in which these cells are live."""
        listed = list(cells)
        half = 1 << _FLAT_LEVEL - 1  # so that everything near the origin is in one square
        if max(map(abs, chain.from_iterable(listed)), default=0) < half:
            return Plane(*_native.from_cells(listed))
        squares = defaultdict(list)
        for x, y in listed:
            column, row = (x + half) >> _FLAT_LEVEL, (y + half) >> _FLAT_LEVEL
            squares[column, row].append((x - (column << _FLAT_LEVEL), y - (row << _FLAT_LEVEL)))
        return Plane.union_of(
            Plane(*_native.from_cells(near)).translate(column << _FLAT_LEVEL, row << _FLAT_LEVEL)
            for (column, row), near in squares.items()
        )

    @staticmethod
    def union_of(planes: Iterable[Plane]) -> Plane:
        """All their cells. They are united in pairs, so that no cell is copied many times."""
        parts = list(planes) or [Plane(*_native.from_cells([]))]
        while len(parts) > 1:
            united = [
                first | second for first, second in zip(parts[::2], parts[1::2], strict=False)
            ]
            parts = united + parts[2 * len(united) :]
        return parts[0]

    def known_to_have(self, population: int, box: Box | None) -> Plane:
        """The same plane, for a maker that has already measured it."""
        self._population = population
        self._box = box
        return self

    @property
    def side(self) -> int:
        return 1 << self.tree.level

    @property
    def population(self) -> int:
        if self._population is None:
            self._population = _native.population(self.tree)
        return self._population

    @property
    def leaves(self) -> int:
        """How many squares of 32x32 have cells: a measure of the work in a generation."""
        if self._leaves is None:
            self._leaves = _native.count_leaves(self.tree)
        return self._leaves

    @property
    def box(self) -> Box | None:
        if self._box is None and (bounds := _native.bounds(self.tree)):
            left, top, right, bottom = bounds
            self._box = Box(self.x + left, self.y + top, right - left + 1, bottom - top + 1)
        return self._box

    @property
    def snug(self) -> Plane:
        """The same cells in the smallest tree whose corner is that of their box.

        Equal shapes have the same snug tree, wherever they are and however they were made.
        """
        if self._snug is None:
            x, y, width, height = self.box or (0, 0, 1, 1)
            self._snug = self.reframe(x, y, level_for(max(width, height)))
        return self._snug

    @property
    def first_cell(self) -> Cell:
        """The first live cell in reading order. The plane must not be empty."""
        assert self.box
        top_row = self.crop(self.box._replace(height=1)).box
        assert top_row
        return top_row.x, top_row.y

    def offset_from(self, other: Plane) -> Cell | None:
        """How far `other` must be moved to be these cells, if it has the same shape."""
        x, y, *size = self.box or (0, 0, 0, 0)
        other_x, other_y, *other_size = other.box or (0, 0, 0, 0)
        dx = x - other_x
        dy = y - other_y
        if size == other_size and self._has_cells_of(other.translate(dx, dy)):
            return dx, dy
        return None

    def _has_cells_of(self, other: Plane) -> bool:
        """Whether two planes that have the same box are equal."""
        if self.box is None:
            return True
        # Moving a deep tree onto another grid can be very dear, but not if the result exists.
        if self.tree.level > _SHALLOW_LEVEL and hash(self) != hash(other):
            return False
        return _native.same(self.reframe(other.x, other.y, other.tree.level).tree, other.tree)

    def __bool__(self) -> bool:
        return self.box is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Plane):
            return NotImplemented
        return self.box == other.box and self._has_cells_of(other)

    def __hash__(self) -> int:
        """A number that depends on the cells alone, and not on how the tree's grid lies."""
        if self._hash is None:
            # The position is an exponent, and by Fermat's little theorem only its remainder counts.
            order = _native.FINGERPRINT_MODULUS - 1
            self._hash = _native.fingerprint(self.tree, self.x % order, self.y % order)
        return self._hash

    def nodes(self) -> bytes:
        """The tree as the node lines of a macrocell file, however long they are."""
        return _native.encode_macrocell(self.tree, 2**62)

    def __contains__(self, cell: Cell) -> bool:
        x, y = cell[0] - self.x, cell[1] - self.y
        return 0 <= x < self.side and 0 <= y < self.side and _native.is_live(self.tree, x, y)

    def __iter__(self) -> Iterator[Cell]:
        """The live cells in reading order, found a piece at a time."""
        for piece in self.listable_pieces():
            if piece.box:
                x, y, _, _ = piece.box
                yield from ((x + dx, y + dy) for dx, dy in _native.to_cells(piece.snug.tree))

    def listable_pieces(self) -> Iterable[Plane]:
        """Parts of the plane, in reading order, that each have few enough cells to list at once."""
        return [self] if self._is_listable() else self._listable_pieces(by_rows=True)

    def _is_listable(self) -> bool:
        _, _, width, height = self.box or (0, 0, 0, 0)
        return max(width, height) <= 1 << _FLAT_LEVEL and self.population <= _CELLS_AT_A_TIME

    def _listable_pieces(self, *, by_rows: bool) -> Iterator[Plane]:
        """Peel bands of rows off the top, or bands of columns off the left of a single row."""
        rest = self
        length = 1
        while rest.box:
            x, y, width, height = rest.box
            band = rest.crop(Box(x, y, width, length) if by_rows else Box(x, y, length, 1))
            is_listable = band._is_listable()
            if not is_listable and length > 1:
                length //= 2
                continue
            yield from [band] if is_listable else band._listable_pieces(by_rows=False)
            rest = rest.crop(
                Box(x, y + length, width, height) if by_rows else Box(x + length, y, width, 1)
            )
            if is_listable and band.population < _CELLS_AT_A_TIME // 2:
                length *= 2

    def translate(self, dx: int, dy: int) -> Plane:
        return Plane(self.tree, self.x + dx, self.y + dy)

    def centred(self) -> Plane:
        """The same shape, moved so that the middle of its box is at (0, 0)."""
        x, y, width, height = self.box or (0, 0, 0, 0)
        return self.translate(-x - width // 2, -y - height // 2)

    def orient(
        self, *, transpose: bool = False, flip_x: bool = False, flip_y: bool = False
    ) -> Plane:
        """Swap x and y, and then negate each, as asked."""
        x, y = (self.y, self.x) if transpose else (self.x, self.y)
        return Plane(
            _native.orient(self.tree, transpose, flip_x, flip_y),
            1 - x - self.side if flip_x else x,
            1 - y - self.side if flip_y else y,
        )

    def crop(self, box: Box) -> Plane:
        left, top = max(box.x - self.x, 0), max(box.y - self.y, 0)
        right = min(box.x + box.width - self.x, self.side) - 1
        bottom = min(box.y + box.height - self.y, self.side) - 1
        if left > right or top > bottom:
            return Plane.of([])
        return Plane(_native.crop(self.tree, left, top, right, bottom), self.x, self.y).trim()

    def trim(self) -> Plane:
        """The same cells without needless levels above them."""
        tree, dx, dy = _native.trim(self.tree)
        return Plane(tree, self.x + dx, self.y + dy)

    def reframe(self, x: int, y: int, level: int) -> Plane:
        """The same cells in the tree of that corner and level, which must cover them all."""
        wrap = (1 << max(level, self.tree.level)) - 1
        tree = _native.reframe(self.tree, (x - self.x) & wrap, (y - self.y) & wrap, level)
        return Plane(unless_too_varied(tree), x, y)

    def _combine(self, other: Plane, operation: SetOperation) -> Plane:
        dx = other.x - self.x
        dy = other.y - self.y
        is_near = abs(dx) < _NEAR and abs(dy) < _NEAR
        if is_near and (combined := _native.combine_few(self.tree, other.tree, dx, dy, operation)):
            tree, left, top = combined
            return Plane(tree, self.x + left, self.y + top)
        return self._combine_in_one_frame(other, operation)

    def _combine_in_one_frame(self, other: Plane, operation: SetOperation) -> Plane:
        # The frame keeps to the grid of the larger plane, so that only the smaller one is rebuilt.
        large, small = (self, other) if self.side >= other.side else (other, self)
        if small.tree.level > _SHALLOW_LEVEL and small.leaves > large.leaves:
            large, small = small, large
        x = large.x + min(0, (small.x - large.x) & -large.side)
        y = large.y + min(0, (small.y - large.y) & -large.side)
        level = level_for(max(max(part.x - x, part.y - y) + part.side for part in (self, other)))
        first, second = self.reframe(x, y, level), other.reframe(x, y, level)
        tree = _native.combine(first.tree, second.tree, operation)
        return Plane(unless_too_varied(tree), x, y).trim()

    def __or__(self, other: Plane) -> Plane:
        return self._combine(other, SetOperation.UNION)

    def __and__(self, other: Plane) -> Plane:
        return self._combine(other, SetOperation.INTERSECTION)

    def __sub__(self, other: Plane) -> Plane:
        return self._combine(other, SetOperation.DIFFERENCE)

    def __xor__(self, other: Plane) -> Plane:
        return self._combine(other, SetOperation.SYMMETRIC_DIFFERENCE)


def unless_too_varied(tree: _native.Tree | None) -> _native.Tree:
    """Native code gives up on a tree that is out of all proportion to those that it comes from."""
    if tree is None:
        raise LimitError(
            "the result would have too many different squares. This pattern is compact only as "
            "it lies on its own grid, so move it only by multiples of a large power of two"
        )
    return tree


def level_for(side: int) -> int:
    """The level of the smallest tree that is at least `side` cells wide."""
    level = max((side - 1).bit_length(), _native.LOWEST_ROOT)
    if level > limits.TREE_LEVELS:
        raise LimitError(f"a pattern may be at most 2^{limits.TREE_LEVELS} cells across")
    return level
