"""Pattern: the library's central value, as users see it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from hashlife.api.arguments import as_box, as_cell, as_notes, as_state, as_states
from hashlife.api.rule import Rule, as_public
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration, check_fits, check_states, most_states
from hashlife.formats.document import Document
from hashlife.pickling import reduced
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.parsing import runnable_rule
from hashlife.rules.rule import Rule as ParsedRule
from hashlife.support import arguments, files
from hashlife.support.control import Control
from hashlife.support.counts import ONLY_FORWARDS, as_count, whole
from hashlife.support.errors import ArgumentError, RuleError
from hashlife.support.frozen import Frozen
from hashlife.support.text import brief

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from hashlife.rules.board import Board


class Pattern(Frozen):
    """Cells under a rule, at some generation. x grows right and y down.

    Get one from `hashlife.load`, `hashlife.loads`, `from_cells` or `from_numpy`; the constructor is
    private. A pattern never changes. Equal patterns have equal futures: they have the same rule
    and the same states at the same positions, and under a B0 rule the same background. Their
    generations and notes may differ. Under a rule with more than two states, the "live" cells are
    all those that are not in state 0.

    A pattern is hashable, picklable and safe to share between threads. A change that would put
    cells off a board raises `ArgumentError`, which gives the size that they need.

    Set operations need two patterns under one rule, and the result has the generation of the first.
    Under a B0 rule whose background alternates, an odd and an even generation raise `RuleError`.

    >>> blinker = hashlife.Pattern.from_cells([(0, 0), (1, 0), (2, 0)])
    >>> list(blinker[1])
    [(1, -1), (1, 0), (1, 1)]
    >>> (blinker | blinker.rotate(90).translate(9, 0)).population
    6
    """

    _document: Document

    def __init__(self, _document: object = None, *_: object, **__: object) -> None:
        if type(_document) is not Document:
            raise arguments.not_a_document(_document)
        object.__setattr__(self, "_document", _document)

    @property
    def _cells(self) -> Plane:
        return self._document.configuration.cells

    @property
    def _rule(self) -> ParsedRule:
        return self._document.configuration.rule

    @property
    def _states(self) -> States:
        return self._document.configuration.states

    @property
    def _shape(self) -> Plane | States:
        """The cells, with their states if they have any. A bare plane is quicker to work on."""
        cells, _, _, state_bits = self._document.configuration
        return States(cells, state_bits) if state_bits else cells

    def _with_cells(self, cells: Plane | States, rule: ParsedRule | None = None) -> Pattern:
        if not isinstance(cells, Plane):
            return Pattern(self._document.with_states(cells, rule))
        (_, own_rule, generation, _), notes = self._document
        rule = rule or own_rule
        if rule.board:
            check_fits(cells, rule.board)
        return Pattern(Document(Configuration(cells, rule, generation), notes))

    @classmethod
    def from_cells(
        cls, cells: Iterable[tuple[int, int] | tuple[int, int, int]], rule: str = str(LIFE)
    ) -> Pattern:
        """The pattern whose live cells are the given (x, y) pairs.

        A cell may also be given as (x, y, state).
        """
        listed = arguments.items(cells, "the cells")
        parsed = runnable_rule(rule)
        return cls(Document(Configuration.of_states(as_states(listed, parsed.states), parsed)))

    @classmethod
    def from_numpy(cls, array: ArrayLike, rule: str = str(LIFE)) -> Pattern:
        """The pattern whose cell (x, y) is live where `array[y, x]` is not zero.

        Under a rule with more than two states, that is the cell's state. If the rule has a board,
        the array is centred on it, so an array of the board's size fills it.
        """
        from hashlife.cells import arrays

        parsed = runnable_rule(rule)
        grid = arrays.as_grid(array)
        states = arrays.to_states(grid) if parsed.states > 2 else States(arrays.to_plane(grid))
        check_states(states, parsed)
        if parsed.board:
            height, width = grid.shape
            states = states.translate(-(width // 2), -(height // 2))
        return cls(Document(Configuration.of_states(states, parsed)))

    @property
    def rule(self) -> Rule:
        """The rule. As a string it is the canonical spelling, such as "B36/S23:T64,64"."""
        return as_public(self._rule)

    @property
    def states(self) -> int:
        """How many states the rule has, counting 0. For an unknown rule, as many as occur."""
        if self._rule.refusal:
            return max(self._states.highest + 1, self._rule.states)
        return self._rule.states

    @property
    def generation(self) -> int:
        return self._document.configuration.generation

    @property
    def population(self) -> int:
        return self._cells.population

    @property
    def bounding_box(self) -> Box | None:
        """(x, y, width, height) of the live cells, or None if there are none."""
        return self._cells.box

    @property
    def name(self) -> str | None:
        return self._document.notes.name

    @property
    def author(self) -> str | None:
        return self._document.notes.author

    @property
    def comments(self) -> tuple[str, ...]:
        return self._document.notes.comments

    def advance(
        self,
        count: SupportsIndex | str,
        *,
        progress: Callable[[int], object] | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> Pattern:
        """The pattern `count` generations later. The count may be text, such as "2^100".

        During a long run, `progress` is told a few times a second roughly how many generations are
        done. It may raise an exception to stop the run, but may not use this library.

        With a `checkpoint` file, the run is saved there every so often and whenever it stops, and
        the same call goes on from it.
        """
        from hashlife.engine.running import advance

        generations = as_count(count, if_negative=ONLY_FORWARDS)
        if checkpoint is not None:
            (end,) = self._reports(generations, None, False, progress, checkpoint)
            return end
        start, notes = self._document
        control = Control.of(progress, start.generation)
        return Pattern(Document(advance(start, generations, control), notes))

    def run(
        self,
        count: SupportsIndex | str,
        *,
        every: SupportsIndex | str | None = None,
        doubling: bool = False,
        progress: Callable[[int], object] | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> Iterator[Pattern]:
        """The patterns of the next `count` generations, each worked out when it is asked for.

        They are those after each multiple of `every`, which is 1 by default, or with `doubling`
        after 1, 2, 4 and so on. The last is always the one after `count`.

        `progress` and `checkpoint` are as for `advance`. A run that goes on from a checkpoint
        gives only the patterns after it, starting with any that the loop had not finished with.

        >>> [p.population for p in hashlife.load("acorn").run(2500, every=1000)]
        [457, 392, 397]
        """
        doubling = arguments.flag(doubling, "doubling")
        if every is None and not doubling:
            every = 1
        step = None if every is None else as_count(every)
        return self._reports(as_count(count), step, doubling, progress, checkpoint)

    def _reports(
        self,
        count: int,
        step: int | None,
        doubling: bool,
        progress: Callable[[int], object] | None,
        checkpoint: str | os.PathLike[str] | None,
    ) -> Iterator[Pattern]:
        from hashlife.runs.patterns import Stops, reports

        stops = Stops(self.generation, self.generation + count, step, doubling)
        documents = reports(
            self._document, stops, checkpoint, Control.of(progress, self.generation)
        )
        return (Pattern(document) for document in documents)

    def __getitem__(self, count: SupportsIndex | str) -> Pattern:
        """The same as `advance(n)`."""
        return self.advance(count)

    def cells(self) -> Iterator[tuple[int, int]]:
        """The live cells as (x, y), row by row. They come lazily, so there may be any number."""
        return iter(self._cells)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """The same as `cells()`."""
        return self.cells()

    def __contains__(self, cell: tuple[int, int]) -> bool:
        """Whether that cell is live."""
        return as_cell(cell) in self._cells

    def __bool__(self) -> bool:
        return bool(self._cells)

    def cells_with_states(self) -> Iterator[tuple[int, int, int]]:
        """As `cells`, but each is (x, y, state)."""
        return self._states.triples()

    def state_at(self, x: int, y: int) -> int:
        """The state of one cell, which is 0 if it is dead."""
        return self._states.state_at(*as_cell((x, y)))

    def layer(self, state: int) -> Pattern:
        """Only the cells that are in that state, which is not 0. They stay in it."""
        state = as_state(state, most_states(self._rule), lowest=1)
        return self._with_cells(States.from_layers({state: self._states.layer(state)}))

    def with_state(self, state: int) -> Pattern:
        """The same live cells, all in that state, which is not 0."""
        state = as_state(state, most_states(self._rule), lowest=1)
        return self._with_cells(States.from_layers({state: self._cells}))

    def to_numpy(self, box: tuple[int, int, int, int] | None = None) -> NDArray[Any]:
        """A box as an array, indexed [y, x] from its corner. By default it is the bounding box.

        `p.to_numpy(p.rule.board)` gives the whole of a board. The array is boolean, or of `uint8`
        states if the rule has more than two.
        """
        from hashlife.cells import arrays

        area = None if box is None else as_box(box)
        if self.states > 2:
            return arrays.from_states(self._states, area)
        return arrays.from_plane(self._cells, area)

    @overload
    def crop(self, x: tuple[int, int, int, int], /) -> Pattern: ...
    @overload
    def crop(self, x: int, y: int, width: int, height: int) -> Pattern: ...
    def crop(self, x: Any, y: Any = None, width: Any = None, height: Any = None) -> Pattern:
        """The cells within a box, where they were. Give the box, or its four numbers."""
        is_one_value = y is None and width is None and height is None
        box = as_box(x if is_one_value else (x, y, width, height))
        return self._with_cells(self._shape.crop(box))

    def translate(self, dx: int, dy: int) -> Pattern:
        """The pattern moved right and down. On a torus, cells that pass an edge wrap around."""
        moved = self._shape.translate(*as_cell((dx, dy)))
        board = self._rule.board
        if board is not None:
            moved = _wrapped(moved, board)
        return self._with_cells(moved)

    def rotate(self, degrees: int) -> Pattern:
        """The pattern turned clockwise, as seen on a screen, about the cell (0, 0).

        The angle must be a multiple of 90.
        """
        turns, remainder = divmod(whole(degrees, "an angle") % 360, 90)
        if remainder:
            raise ArgumentError("a pattern can only be rotated by a multiple of 90 degrees")
        turned = self._shape.orient(
            transpose=turns % 2 == 1, flip_x=turns in (1, 2), flip_y=turns > 1
        )
        return self._with_cells(turned)

    def flip(self, axis: Literal["x", "y"]) -> Pattern:
        """The pattern mirrored by negating that coordinate: "x" swaps left and right."""
        if not isinstance(axis, str) or axis not in ("x", "y"):
            raise ArgumentError("the axis to flip must be 'x' or 'y'")
        return self._with_cells(self._shape.orient(flip_x=axis == "x", flip_y=axis == "y"))

    def transpose(self) -> Pattern:
        """The pattern mirrored by swapping x and y."""
        return self._with_cells(self._shape.orient(transpose=True))

    def canonical(self) -> Pattern:
        """One form for all the patterns that differ only by position and orientation.

        Its box starts at (0, 0), on the unbounded plane. Only the rule's symmetries count as turns.

        It is the same in every release, so it serves as a key. Phases stay different: for a key
        that ignores them too, use an apgcode.
        """
        from hashlife.rules.orientations import canonical

        return self._with_cells(canonical(self._states, self._rule), self._rule.on(None))

    def components(self, distance: int = 1) -> list[Pattern]:
        """The groups of cells that touch, or are at most `distance` apart, in reading order.

        They keep their positions, and may lie across a board's joined edges. A `distance` of 2
        keeps most oscillators and spaceships whole. Markings count as cells.

        >>> pulsar = hashlife.load("pulsar")
        >>> len(pulsar.components()), len(pulsar.components(2))
        (12, 1)
        """
        from hashlife.building.components import components

        whole_pattern = self._document.configuration
        groups = components(self._states, self._rule, whole(distance, "a distance"))
        return [Pattern(Document(whole_pattern.with_states(group))) for group in groups]

    def with_rule(self, rule: str) -> Pattern:
        """The same cells under another rule, which must have their states.

        From a History or Super rule to any other kind, only the cells in odd states are kept.

        To take one state to a rule with two, use `p.layer(2).with_state(1).with_rule("Life")`.
        """
        cells, _, _, state_bits = self._document.configuration
        if state_bits:
            return Pattern(self._document.under(runnable_rule(rule)))
        return self._with_cells(cells, runnable_rule(rule))

    def on_board(self, width: int, height: int) -> Pattern:
        """The pattern centred on a board with dead edges."""
        from hashlife.rules.board import walled_board

        width = whole(width, "a board's size")
        height = whole(height, "a board's size")
        if width < 1 or height < 1:
            raise ArgumentError("a board must be at least 1 by 1")
        rule = self._rule.on(walled_board(width, height))
        return self._with_cells(self._shape.centred(), rule)

    def with_notes(
        self,
        *,
        name: str | EllipsisType | None = ...,
        author: str | EllipsisType | None = ...,
        comments: Iterable[str] | EllipsisType | None = ...,
    ) -> Pattern:
        """The same pattern with other notes. What is not given is kept, and None clears it."""
        notes = as_notes(
            self.name if name is ... else name,
            self.author if author is ... else author,
            self.comments if comments is ... else comments,
        )
        return Pattern(Document(self._document.configuration, notes))

    def _combine(
        self,
        other: Pattern,
        on_planes: Callable[[Plane, Plane], Plane],
        on_states: Callable[[States, States], States],
    ) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        first = self._document.configuration
        second = other._document.configuration
        cells, rule, generation, state_bits = first
        if rule is not second.rule or rule.alternates:
            _check_alike(first, second)
        if state_bits or second.state_bits:
            return Pattern(Document(first.with_states(on_states(first.states, second.states))))
        return Pattern(Document(Configuration(on_planes(cells, second.cells), rule, generation)))

    def __or__(self, other: Pattern) -> Pattern:
        """The cells of either. Where both have one, it takes its state from `other`."""
        return self._combine(other, Plane.__or__, States.overlaid)

    def __and__(self, other: Pattern) -> Pattern:
        """The cells at which `other` has one too, in whatever state."""
        return self._combine(other, Plane.__and__, _common_cells)

    def __sub__(self, other: Pattern) -> Pattern:
        """The cells at which `other` has none."""
        return self._combine(other, Plane.__sub__, _own_cells)

    def __xor__(self, other: Pattern) -> Pattern:
        """The cells of each at which the other has none."""
        return self._combine(other, Plane.__xor__, _unshared_cells)

    def __le__(self, other: Pattern) -> bool:
        """Whether `other` has every one of these cells, in the same state.  `>=` is its reverse."""
        if not isinstance(other, Pattern):
            return NotImplemented
        _check_alike(self._document.configuration, other._document.configuration)
        return other._states.within(self._cells) == self._states

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._compared == other._compared

    def __hash__(self) -> int:
        return hash(self._compared)

    @property
    def _compared(self) -> tuple[ParsedRule, int, Plane, tuple[Plane, ...]]:
        """All that the pattern's future depends on."""
        now = self._document.configuration
        return now.rule, now.parity, now.cells, now.state_bits

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        counts = f"generation {brief(self.generation)}, population {brief(self.population)}"
        return f"<Pattern{name}: {self.rule}, {counts}>"

    def _repr_png_(self) -> bytes:
        """The picture by which Jupyter shows a Pattern."""
        from hashlife.render.picture import notebook_png
        from hashlife.render.scenes.patterns import CellScene

        return notebook_png(CellScene(self._document))

    def dumps(self, format: str = "rle", *, bare: bool = False) -> str:
        """The pattern as the text of a file in that format. `bare` leaves the notes out."""
        from hashlife.formats.saving import encode

        arguments.text(format, "a format")
        bare = arguments.flag(bare, "bare")
        return encode(self._document, format, bare=bare).decode()

    def save(
        self, path: str | os.PathLike[str], format: str | None = None, *, bare: bool = False
    ) -> None:
        """Write a file, whole or not at all. The format comes from its extension unless given."""
        from hashlife.formats import saving

        arguments.optional_text(format, "a format")
        bare = arguments.flag(bare, "bare")
        target = files.as_path(path)
        if format is None and target.suffix.lower() in (".png", ".svg", ".gif"):
            maker = "animate" if target.suffix.lower() == ".gif" else "draw"
            raise ArgumentError(f"{target}: for a picture, use hashlife.{maker}(pattern).save")
        saving.save(self._document, target, format, bare=bare)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("Pattern", self)


def _check_alike(first: Configuration, second: Configuration) -> None:
    """Refuse two patterns whose cells do not mean the same."""
    if first.rule is not second.rule and first.rule != second.rule:
        raise RuleError(f"cannot combine patterns under {first.rule} and {second.rule}")
    if not first.keeps_parity(second.generation - first.generation):
        raise RuleError(
            f"cannot combine patterns at an odd and an even generation under {first.rule}, "
            "since the background is live in one and dead in the other. Advance one by 1"
        )


def _common_cells(first: States, second: States) -> States:
    return first.within(second.cells)


def _own_cells(first: States, second: States) -> States:
    return first.without(second.cells)


def _unshared_cells(first: States, second: States) -> States:
    return _own_cells(first, second).overlaid(_own_cells(second, first))


def _wrapped(shape: Plane | States, board: Board) -> Plane | States:
    """The cells where a torus puts them. On any other board they stay as they are."""
    from hashlife.engine.boards.tiling import tiled
    from hashlife.rules.board import Topology

    if board.topology is not Topology.TORUS:
        return shape
    states = shape if isinstance(shape, States) else States(shape)
    return states.map(lambda plane: tiled(plane, board, margin=0))


def document_of(pattern: Pattern) -> Document:
    """The internal value that a Pattern wraps."""
    return pattern._document


def configuration_of(pattern: Pattern) -> Configuration:
    return pattern._document.configuration
