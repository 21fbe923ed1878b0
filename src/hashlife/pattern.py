"""Pattern: the library's central value."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from hashlife import _native, engine, limits
from hashlife.board import Side, Topology, make_board
from hashlife.count import as_count, whole
from hashlife.errors import ArgumentError, HashlifeError, HashlifeWarning, RuleError
from hashlife.plane import Box, Cell, Plane
from hashlife.rule import LIFE, Rule, parse_rule, runnable_rule
from hashlife.text import brief, digits

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_PICKLE_VERSION = 1


@dataclass(frozen=True)
class Notes:
    """What people have said about a pattern."""

    name: str | None = None
    author: str | None = None
    comments: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Pattern:
    """Live cells under a rule, at some generation. x grows right and y down.

    Get one from `hashlife.load`, `hashlife.loads`, `from_cells` or `from_numpy`; the constructor is
    private. A pattern never changes. It equals another with the same rule and the same cells at the
    same positions, whatever their generations and notes.
    """

    _cells: Plane
    _rule: Rule
    _generation: int = 0
    _notes: Notes = Notes()

    def __post_init__(self) -> None:
        object.__setattr__(self, "_cells", _within_board(self._cells, self._rule))

    @classmethod
    def from_cells(cls, cells: Iterable[tuple[int, int]], rule: str = str(LIFE)) -> Pattern:
        """The pattern whose live cells are the given (x, y) pairs."""
        return cls(Plane.of(map(_as_cell, cells)), runnable_rule(rule))

    @classmethod
    def from_numpy(cls, array: ArrayLike, rule: str = str(LIFE)) -> Pattern:
        """The pattern whose cell (x, y) is live where `array[y, x]` is not zero."""
        from hashlife import arrays

        return cls(arrays.to_plane(array), runnable_rule(rule))

    @property
    def rule(self) -> str:
        """The rule in its canonical spelling, such as "B3/S23" or "B36/S23:T64,64"."""
        return str(self._rule)

    @property
    def generation(self) -> int:
        return self._generation

    @property
    def population(self) -> int:
        return self._cells.population

    @property
    def bounding_box(self) -> Box | None:
        """(x, y, width, height) of the live cells, or None if there are none."""
        return self._cells.box

    @property
    def name(self) -> str | None:
        return self._notes.name

    @property
    def author(self) -> str | None:
        return self._notes.author

    @property
    def comments(self) -> tuple[str, ...]:
        return self._notes.comments

    def advance(
        self, count: SupportsIndex | str, *, progress: Callable[[int], object] | None = None
    ) -> Pattern:
        """The pattern `count` generations later. The count may be text, such as "2^100".

        During a long run, `progress` is told a few times a second roughly how many generations are
        done. It may raise an exception to stop the run, but may not use this library.
        """
        steps = as_count(count)
        cells = engine.advance(self._cells, self._rule, self._generation, steps, progress)
        return replace(self, _cells=cells, _generation=self._generation + steps)

    def __getitem__(self, count: SupportsIndex | str) -> Pattern:
        return self.advance(count)

    def cells(self) -> Iterator[tuple[int, int]]:
        """The live cells as (x, y), row by row. They come lazily, so there may be any number."""
        return iter(self._cells)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return self.cells()

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return _as_cell(cell) in self._cells

    def __bool__(self) -> bool:
        return bool(self._cells)

    def to_numpy(self) -> NDArray[np.bool_]:
        """The bounding box as a boolean array, indexed [y, x] from the box's corner."""
        from hashlife import arrays

        return arrays.from_plane(self._cells)

    def crop(self, x: int, y: int, width: int, height: int) -> Pattern:
        """The cells within a box, where they were."""
        box = Box(*(whole(value, "a position or size") for value in (x, y, width, height)))
        if box.width < 0 or box.height < 0:
            raise ArgumentError("a width or height cannot be negative")
        return replace(self, _cells=self._cells.crop(box))

    def translate(self, dx: int, dy: int) -> Pattern:
        return replace(self, _cells=self._cells.translate(*_as_cell((dx, dy))))

    def rotate(self, degrees: int) -> Pattern:
        """Turned clockwise, as seen on a screen, about the cell (0, 0), by a multiple of 90."""
        turns, remainder = divmod(whole(degrees, "an angle") % 360, 90)
        if remainder:
            raise ArgumentError("a pattern can only be rotated by a multiple of 90 degrees")
        turned = self._cells.orient(
            transpose=turns % 2 == 1, flip_x=turns in (1, 2), flip_y=turns > 1
        )
        return replace(self, _cells=turned)

    def flip(self, axis: Literal["x", "y"]) -> Pattern:
        """Mirrored by negating that coordinate: "x" swaps left and right."""
        if axis not in ("x", "y"):
            raise ArgumentError("the axis to flip must be 'x' or 'y'")
        return replace(self, _cells=self._cells.orient(flip_x=axis == "x", flip_y=axis == "y"))

    def with_rule(self, rule: str) -> Pattern:
        """The same cells under another rule."""
        return replace(self, _rule=runnable_rule(rule))

    def on_board(self, width: int, height: int) -> Pattern:
        """Centred on a board with dead edges."""
        sides = [Side(whole(size, "a board's size")) for size in (width, height)]
        if min(side.size for side in sides) < 1:
            raise ArgumentError("a board must be at least 1 by 1")
        x, y, own_width, own_height = self.bounding_box or (0, 0, 0, 0)
        centred = self._cells.translate(-x - own_width // 2, -y - own_height // 2)
        return replace(
            self, _cells=centred, _rule=self._rule.on(make_board(Topology.PLANE, *sides))
        )

    def with_notes(
        self, *, name: str | None = None, author: str | None = None, comments: Iterable[str] = ()
    ) -> Pattern:
        """The same pattern with this name, author and comments in place of its own."""
        lines = (comments,) if isinstance(comments, str) else tuple(comments)
        return replace(self, _notes=Notes(name, author, lines))

    def _combine(self, other: Pattern, operation: Callable[[Plane, Plane], Plane]) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        if self._rule != other._rule:
            raise RuleError(f"cannot combine patterns under {self.rule} and {other.rule}")
        return Pattern(operation(self._cells, other._cells), self._rule, self._generation)

    def __or__(self, other: Pattern) -> Pattern:
        return self._combine(other, Plane.__or__)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combine(other, Plane.__and__)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combine(other, Plane.__sub__)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combine(other, Plane.__xor__)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._rule == other._rule and self._cells == other._cells

    def __hash__(self) -> int:
        return hash((self._rule, self._cells))

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        counts = f"generation {brief(self.generation)}, population {brief(self.population)}"
        return f"<Pattern{name}: {self.rule}, {counts}>"

    def _repr_png_(self) -> bytes:
        """How Jupyter shows it."""
        from hashlife.render.picture import draw

        return draw(self).png()

    # The formats are built on Pattern, so these two conveniences import them only when called.

    def dumps(self, format: str = "rle") -> str:
        """The pattern as the text of a file in that format."""
        from hashlife import formats

        return formats.encode(self, format).decode()

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write a file, whole or not at all. The format comes from its extension unless given."""
        from hashlife import formats

        formats.save(self, path, format)

    def __reduce__(self) -> tuple[Any, ...]:
        cells, notes = self._cells, self._notes
        state = (cells.nodes(), cells.x, cells.y, self.rule, self._generation)
        return _unpickle, (_PICKLE_VERSION, *state, notes.name, notes.author, notes.comments)


def _unpickle(version: int, *state: Any) -> Pattern:
    """Stored pickles name this function, so it can be neither moved nor renamed."""
    if version != _PICKLE_VERSION:
        raise HashlifeError(f"this pickle (version {digits(version)}) is from a newer hashlife")
    nodes, x, y, rule, generation, name, author, comments = state
    tree, _ = _native.decode_macrocell(nodes.decode(), False, limits.TREE_LEVELS)
    return Pattern(Plane(tree, x, y), parse_rule(rule), generation, Notes(name, author, comments))


def _as_cell(cell: tuple[int, int]) -> Cell:
    try:
        x, y = cell
    except (TypeError, ValueError):
        raise ArgumentError("a cell must be a pair, (x, y)") from None
    return whole(x, "a coordinate"), whole(y, "a coordinate")


def _within_board(cells: Plane, rule: Rule) -> Plane:
    """The cells that lie on the rule's board, with a warning if that is not all."""
    board = rule.board
    if board is None or cells.box is None:
        return cells
    x, width = (board.corner[0], board.width) if board.width else (cells.x, cells.side)
    y, height = (board.corner[1], board.height) if board.height else (cells.y, cells.side)
    box = cells.box
    if 0 <= box.x - x <= width - box.width and 0 <= box.y - y <= height - box.height:
        return cells
    kept = cells.crop(Box(x, y, width, height))
    lost = brief(cells.population - kept.population)
    warnings.warn(
        f"dropped {lost} of {brief(cells.population)} cells for lying outside the board {board}",
        HashlifeWarning,
        stacklevel=2,
    )
    return kept
