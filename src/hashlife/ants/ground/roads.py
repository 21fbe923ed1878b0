"""What a highway leaves behind, held as a formula so that its length costs nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from hashlife.ants.ground.strips import Strip, dot
from hashlife.cells.box import Box, Cell, box_of, contact, moved, swept
from hashlife.cells.plane import Plane
from hashlife.support import limits
from hashlife.support.errors import LimitError

Layers = dict[int, Plane]
"""The cells of each colour. No plane is empty."""


class Strand(NamedTuple):
    """Cells of one colour, one step apart."""

    first: Cell
    length: int
    colour: int


@dataclass(frozen=True, eq=False)
class Road:
    """At least one strand, all with the same step and no cell in common."""

    step: Cell
    strands: tuple[Strand, ...]

    @staticmethod
    def of(step: Cell, strands: Iterable[Strand]) -> Road | None:
        """The road of those strands that have any length, if some do."""
        kept = tuple(strand for strand in strands if strand.length > 0)
        return Road(step, kept) if kept else None

    @cached_property
    def population(self) -> int:
        return sum(strand.length for strand in self.strands)

    @cached_property
    def box(self) -> Box:
        return box_of(self._ends())

    @cached_property
    def strip(self) -> Strip:
        return Strip.around(self._ends(), self.step)

    def _ends(self) -> Iterator[Cell]:
        for first, length, _ in self.strands:
            yield first
            yield moved(first, self.step, length - 1)

    def on_either_side_of(self, cell: Cell) -> list[Road]:
        """The strands that begin behind a cell and those that do not, as up to two roads."""
        distance = dot(cell, self.step)
        behind = [strand for strand in self.strands if dot(strand.first, self.step) < distance]
        ahead = [strand for strand in self.strands if dot(strand.first, self.step) >= distance]
        return [Road(self.step, tuple(strands)) for strands in (behind, ahead) if strands]

    def split(self, box: Box) -> tuple[list[Strand], list[Strand]]:
        """The parts inside and outside a box. Some of those outside may have no length."""
        inside, outside = [], []
        for strand in self.strands:
            first, length, colour = strand
            if within := contact(Box(*first, 1, 1), self.step, box, 0, length):
                begin, end = within.start, within.stop
                inside.append(Strand(moved(first, self.step, begin), end - begin, colour))
                outside.append(Strand(first, begin, colour))
                outside.append(Strand(moved(first, self.step, end), length - end, colour))
            else:
                outside.append(strand)
        return inside, outside

    @cached_property
    def layers(self) -> Layers:
        # Many ants lay roads of one shape, whose trees are then built only once.
        x, y = self.strands[0].first
        shape = tuple(
            Strand(moved(first, (-x, -y)), length, colour) for first, length, colour in self.strands
        )
        layers = _layers_of(self.step, shape)
        return {colour: plane.translate(x, y) for colour, plane in layers.items()}


@lru_cache(maxsize=64)
def _layers_of(step: Cell, strands: tuple[Strand, ...]) -> Layers:
    longest = max(strand.length for strand in strands)
    line = _line(step, (longest - 1).bit_length())
    planes = defaultdict(list)
    for first, length, colour in strands:
        cells = line.crop(swept(Box(0, 0, 1, 1), step, length - 1))
        planes[colour].append(cells.translate(*first))
    return {colour: Plane.union_of(parts) for colour, parts in planes.items()}


def united(stack: Iterable[Layers]) -> Layers:
    """All the cells of some layers, colour by colour."""
    planes = defaultdict(list)
    for layers in stack:
        for colour, plane in layers.items():
            if plane:
                planes[colour].append(plane)
    return {colour: Plane.union_of(planes[colour]) for colour in sorted(planes)}


@lru_cache(maxsize=32)
def _line(step: Cell, doublings: int) -> Plane:
    """A line of 2^doublings cells, one step apart, that begins at (0, 0)."""
    if doublings > limits.ANT_ROAD_EXPONENT:
        raise LimitError(
            "the cells of a highway can be listed or compared for at most "
            f"2^{limits.ANT_ROAD_EXPONENT} of its periods"
        )
    line = Plane.of([(0, 0)])
    for power in range(doublings):
        line |= line.translate(*moved((0, 0), step, 1 << power))
    return line
