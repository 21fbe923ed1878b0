"""Splits a pattern into parts that are periodic when each is run alone, and names them.

A *piece* is an island of cells that comes back. It may hold several *objects* that lie close but
need nothing from each other, and it is those that a census counts. The same few shapes turn up
again and again, so what is learned of each is remembered.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from hashlife.analysis.periods.cycles import periodic_at
from hashlife.cells.box import Box, Cell, box_of
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.cells.squeezing import FREE_DISTANCE, Squeezed
from hashlife.configuration import Configuration
from hashlife.engine.islands import Shape, independent_parts, islands, lineages, shape_cells
from hashlife.engine.periods import cycle_within
from hashlife.engine.populations import has_room, watchable
from hashlife.engine.running import phases
from hashlife.formats import apgcode
from hashlife.rules.rule import Rule
from hashlife.support import limits
from hashlife.support.control import check_job

_BYTES_PER_TRACED_CELL = 100
"""What tracing costs for each cell in each generation."""

_LONGEST_REMEMBERED_SHAPE = 1000  # characters
_REMEMBERED_SHAPES = 1 << 15


class Object(NamedTuple):
    """A still life, an oscillator or a spaceship, as a census counts it."""

    code: str
    """Its apgcode. One too large for that gets "ov_" and its kind, as in Catagolue: ov_p30."""
    cycle: Cycle


class Region:
    """A box around some cells and their margin. It splits into boxes that hold less empty space."""

    def __init__(self, box: Box, list_cells: Callable[[], list[Cell]], margin: int) -> None:
        self.box = box
        self._list_cells = list_cells
        self._margin = margin

    @property
    def side(self) -> int:
        return max(self.box.width, self.box.height)

    @cached_property
    def halves(self) -> tuple[Region, Region]:
        """The region must hold more than one cell."""
        cells = sorted(self._list_cells(), key=itemgetter(self.box.height > self.box.width))
        middle = len(cells) // 2
        return self._around(cells[:middle]), self._around(cells[middle:])

    def _around(self, cells: list[Cell]) -> Region:
        return Region(box_of(cells).grown(self._margin, self._margin), cells.copy, self._margin)


@dataclass(frozen=True, eq=False)
class PeriodicShape:
    """A shape that comes back when it is run alone. Its first cell starts at (0, 0)."""

    shape: Shape
    rule: Rule
    parity: int
    cycle: Cycle

    def start(self) -> Configuration:
        """This is not kept, so that the many remembered shapes hold no nodes in the store."""
        return Configuration(shape_cells(self.shape), self.rule, self.parity)

    @cached_property
    def velocity(self) -> Cycle:
        return self.cycle.velocity

    @cached_property
    def sphere_of_influence(self) -> Box:
        """A box that holds all that the cells ever affect, if it glides along at their velocity."""
        period, dx, dy = self.cycle
        # The edges of each phase relative to the gliding box, times the period to keep them whole.
        xs: list[int] = []
        ys: list[int] = []
        for time, phase in enumerate(phases(self.start(), period)):
            x, y, width, height = phase.cells.box or (0, 0, 1, 1)
            xs += [edge * period - dx * time for edge in (x, x + width - 1)]
            ys += [edge * period - dy * time for edge in (y, y + height - 1)]
        left = min(xs) // period
        top = min(ys) // period
        right = -(-max(xs) // period)
        bottom = -(-max(ys) // period)
        reach = self.rule.reach
        return Box(left, top, right - left + 1, bottom - top + 1).grown(reach, reach)

    @cached_property
    def region(self) -> Region:
        """The same sphere, in a form that can be narrowed down to where the cells are."""
        return Region(self.sphere_of_influence, self._footprint, self.rule.reach + self.cycle.moves)

    def _footprint(self) -> list[Cell]:
        """The cells of all the phases in the gliding box. A ship's are rounded by under a cell."""
        period, dx, dy = self.cycle
        glided = (
            phase.cells.translate(-(dx * time // period), -(dy * time // period))
            for time, phase in enumerate(phases(self.start(), period))
        )
        return list(Plane.union_of(glided))

    @cached_property
    def objects(self) -> list[Object]:
        return _objects_of(self.start(), self.cycle)


class Piece(NamedTuple):
    """A periodic shape, and where its first cell is at time 0."""

    kind: PeriodicShape
    x: int
    y: int

    @property
    def sphere_of_influence(self) -> Box:
        left, top, width, height = self.kind.sphere_of_influence
        return Box(self.x + left, self.y + top, width, height)

    def at(self, time: int) -> Plane:
        return periodic_at(self.kind.start(), self.kind.cycle, time).translate(self.x, self.y)


def pieces_of(start: Configuration, window: int) -> list[Piece] | None:
    """The cells as islands that each come back within `window` generations, if they all do."""
    classify = shape_classifier(start.rule, start.parity, window)
    pieces = []
    for shape, x, y in islands(start, window):
        kind = classify(shape)
        if kind is None:
            return None
        pieces.append(Piece(kind, x, y))
    return pieces


def can_trace(cells: Plane, window: int) -> bool:
    """Whether `traced_parts` can follow the cells for that many generations."""
    return watchable(cells) and has_room(cells.population * window * _BYTES_PER_TRACED_CELL)


def traced_parts(
    start: Configuration, window: int, shift: Cell | None = None
) -> list[tuple[Shape, int, int]]:
    """The `lineages` of cells that may lie at any distance from each other."""
    squeezed = Squeezed.of(start.cells) if start.cells.side > FREE_DISTANCE else None
    if squeezed is None:
        return lineages(start, window, shift)
    parts = lineages(start.with_cells(squeezed.cells), window, shift)
    return [(shape, *squeezed.restore_cell(x, y)) for shape, x, y in parts]


@lru_cache(maxsize=8)
def shape_classifier(
    rule: Rule, parity: int, window: int
) -> Callable[[Shape], PeriodicShape | None]:
    """A function that tells how a shape comes back, if it does within `window` generations."""

    def classify(shape: Shape) -> PeriodicShape | None:
        check_job()
        cycle = cycle_within(Configuration(shape_cells(shape), rule, parity), window)
        return cycle and PeriodicShape(shape, rule, parity, cycle)

    recall = lru_cache(maxsize=_REMEMBERED_SHAPES)(classify)

    def recall_or_classify(shape: Shape) -> PeriodicShape | None:
        return recall(shape) if len(shape) <= _LONGEST_REMEMBERED_SHAPE else classify(shape)

    return recall_or_classify


def _objects_of(start: Configuration, cycle: Cycle) -> list[Object]:
    """The objects in cells that have that cycle.

    A bi-block is two blocks, but a pulsar or an aircraft carrier is one object.
    """
    check_job()
    if start.cells.population * cycle.period > limits.APGCODE_CELLS:
        return [_named(start, cycle)]
    objects = []
    for shape in independent_parts(start, cycle.period):
        name = _remembered_part if len(shape) <= _LONGEST_REMEMBERED_SHAPE else _part
        objects.append(name(shape, start.rule, start.parity, cycle))
    return objects


def _part(shape: Shape, rule: Rule, parity: int, cycle_of_whole: Cycle) -> Object:
    part = Configuration(shape_cells(shape), rule, parity)
    return _named(part, cycle_within(part, cycle_of_whole.period) or cycle_of_whole)


_remembered_part = lru_cache(maxsize=_REMEMBERED_SHAPES)(_part)


def _named(start: Configuration, cycle: Cycle) -> Object:
    code = apgcode.canonical(start, cycle)
    return Object(code or f"ov_{apgcode.prefix(start.cells.population, cycle)}", cycle)
