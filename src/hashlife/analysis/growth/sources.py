"""Tells what a pattern that grows linearly makes, and which of its bodies makes it.

A sample from the middle of each stream is traced, to find its objects however closely they follow
each other. The source is then the body that those objects move away from.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from hashlife.analysis.ash.pieces import PeriodicShape, can_trace, shape_classifier, traced_parts
from hashlife.analysis.growth import geometry
from hashlife.analysis.growth.geometry import Line
from hashlife.analysis.growth.proof import Layout
from hashlife.analysis.periods.cycles import shortest
from hashlife.cells.box import Box, Cell
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.engine.islands import shape_cells
from hashlife.engine.populations import COMMON_PERIOD
from hashlife.engine.running import phases

_LONGER_WINDOWS = (120, 600)
_LONGEST_WINDOW = 2048
_LARGEST_OBJECT = 160
"""A sample has room for an object this long at each end, beyond all that the cut can reach."""
_MOST_EVENTS = 8_000_000
"""The most cells times generations that are traced."""


class Source(NamedTuple):
    """A gun, a puffer or a rake."""

    cycle: Cycle
    """The least cycle of the source, of all that travels with it, and of its output."""
    ships: tuple[str, ...]
    """The apgcodes of the spaceships that it emits."""
    leaves_ash: bool
    """Whether it leaves anything but spaceships."""


def main_source(layout: Layout) -> Source | None:
    """The source by which a pattern is classed, or None if it makes no separate objects."""
    made: dict[Cell, list[PeriodicShape]] = defaultdict(list)
    fed: set[Cell] = set()
    trailing_wicks: set[Cell] = set()
    for line in layout.streams:
        begin, end = line
        objects = _output_along(layout, line)
        if not objects:
            trailing_wicks.update(line)
        for kind, share in objects.items():
            for step, lead in (begin, share), (end, 1 - share):
                if lead > 0:
                    made[step].append(kind)
                elif lead < 0:
                    fed.add(step)
    # A body that turns one stream into another, or lets it pass, is not where the growth begins.
    origins = made.keys() - fed or made.keys()
    sources = [_source(layout, step, made[step], step in trailing_wicks) for step in origins]
    return max(filter(None, sources), key=_precedence, default=None)


def _source(layout: Layout, step: Cell, made: list[PeriodicShape], has_wick: bool) -> Source | None:
    cycle = layout.least_cycle(layout.bodies[step], step)
    if cycle is None:
        return None
    leaves_ash = has_wick or not all(kind.cycle.moves for kind in made)
    return Source(cycle, _codes_of_ships(made), leaves_ash)


def _codes_of_ships(kinds: list[PeriodicShape]) -> tuple[str, ...]:
    """Naming a large ship is slow, so its other phases are recognised and not named again."""
    codes: set[str] = set()
    named: set[Plane] = set()
    for kind in kinds:
        start = kind.start()
        if kind.cycle.moves and start.cells.centred() not in named:
            codes.update(code for code, _ in kind.objects)
            named.update(phase.cells.centred() for phase in phases(start, kind.cycle.period))
    return tuple(sorted(codes))


def _precedence(source: Source) -> tuple[object, ...]:
    """Only between sources that are alike does this depend on how the pattern is turned."""
    period, dx, dy = source.cycle
    distances = sorted((abs(dx), abs(dy)))
    return source.cycle.moves, source.leaves_ash, period, distances, source.ships, dx + dy, dx


def _output_along(layout: Layout, line: Line) -> dict[PeriodicShape, Fraction]:
    """Each kind of object in a stream, with its velocity as a place on the line.

    The velocity of the stream's beginning is 0, and that of its end is 1. The result is empty if
    the stream holds anything, such as a wick, that cannot be cut into objects.
    """
    stream = layout.streams[line]
    step = geometry.extent(line)
    axis = 0 if abs(step[0]) >= abs(step[1]) else 1
    length = abs(_least_step(stream, step, axis)[axis])
    # The cut ends of a sample fall apart, so only what lies well between them counts.
    across = _slice(stream, axis, length, margin=0)
    now = layout.now
    for window, shift in _windows(layout, line):
        light = window * now.rule.reach
        # The whole stream may move sideways meanwhile.
        middle = across.grown(0, light) if axis == 0 else across.grown(light, 0)
        margin = light + _LARGEST_OBJECT
        sample = stream.crop(_slice(stream, axis, length, margin))
        if sample.population * window > _MOST_EVENTS or not can_trace(sample, window):
            continue
        classify = shape_classifier(now.rule, now.parity, window)
        objects = {}
        for shape, x, y in traced_parts(now.with_cells(sample), window, shift):
            cells = shape_cells(shape).translate(x, y)
            if cells.crop(middle):
                if shift is None and _length(cells, axis) > length + 2 * _LARGEST_OBJECT:
                    return {}  # it runs from end to end, and a longer window cannot part it
                kind = classify(shape)
                share = _share(kind.cycle, layout.period, line) if kind else None
                if kind is None or share is None:
                    break
                objects[kind] = share
        else:
            return objects
    return {}


def _windows(layout: Layout, line: Line) -> Iterator[tuple[int, Cell | None]]:
    """The generations for which to trace objects, and how far they may have moved by then."""
    yield COMMON_PERIOD, None
    # Most often the objects keep pace with one end of the stream.
    cycles = [layout.least_cycle(layout.middle(line), step) for step in line]
    for period, dx, dy in sorted(filter(None, cycles)):
        if period <= _LONGEST_WINDOW:
            yield period, (dx, dy)
    for window in _LONGER_WINDOWS:
        yield window, None


def _least_step(stream: Plane, step: Cell, axis: int) -> Cell:
    """The shortest part of a step by which the middle of a stream can be moved onto itself."""
    area = _slice(stream, axis, abs(step[axis]), margin=0)
    unit = stream.crop(area)

    def holds(part: Cycle) -> bool:
        return stream.translate(part.dx, part.dy).crop(area) == unit

    least = shortest(Cycle(gcd(*step), *step), holds)
    return (least.dx, least.dy) if least else step


def _slice(stream: Plane, axis: int, length: int, margin: int) -> Box:
    """A box right across the middle of a stream, with that length and margins along one axis."""
    box = stream.box
    assert box
    if axis == 0:
        return Box(box.x + box.width // 2, box.y, length, box.height).grown(margin, 0)
    return Box(box.x, box.y + box.height // 2, box.width, length).grown(0, margin)


def _length(cells: Plane, axis: int) -> int:
    assert cells.box
    return cells.box.width if axis == 0 else cells.box.height


def _share(cycle: Cycle, lap: int, line: Line) -> Fraction | None:
    """Where an object's velocity lies on the line. It is None if it would leave the stream."""
    period, dx, dy = cycle
    return geometry.share_along(line, (Fraction(dx * lap, period), Fraction(dy * lap, period)))
