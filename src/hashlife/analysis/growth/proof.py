"""Proves that a pattern grows linearly for ever.

Call one period of the growth a *lap*. The claim is that, at every lap from now on, the pattern is a
few *bodies*, each of which moves by a fixed step, and *streams* between them, each of which is one
unit repeated along a straight line and gains a unit a lap. A gun is a body, and so are the first
glider that it fired, the ash where a puffer began, and a place where two streams cross.

The pattern is run until its parts are far apart, and the claim is then checked, cell for cell, at
two laps in a row. That is enough. A cell's state depends only on the square of cells, a lap
earlier, that light could cross in a lap, and so does the state that the claim gives it. The parts
are so far apart that such a square sees one of two things:

- A body, or streams that meet at it, short of their middles. Seen from that body, neither it nor
  its streams ever change, so the checked lap had the same square at the same place.
- One stream and nothing else. The checked lap had the same square near that stream's middle.

Later laps only move the parts further apart. So they have no square that the checked lap did not
have, and each of them leads to the next as the claim says.

Distances are worked out in floating point. Their error is under a thousandth of the room that is
asked for, which is 6% more than the argument needs.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, reduce
from operator import xor
from typing import NamedTuple

from hashlife.analysis.growth import geometry
from hashlife.analysis.growth.geometry import Line
from hashlife.analysis.periods.cycles import in_a_row, shortest
from hashlife.cells.box import Box, Cell, moved
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.running import leap, leap_if_regular
from hashlife.support.control import check_job
from hashlife.support.errors import LimitError, MemoryLimitError

_APART = 3
"""No square meets two squares of its own radius that are this many radii away: 2 * sqrt(2)."""
_ATTEMPTS = 2
_LONGEST_LAP = 2**400
"""Any longer, and distances in a lap might not fit in a float."""


class Layout(NamedTuple):
    """A pattern as bodies and streams, at a time when they are far apart."""

    now: Configuration
    period: int
    """The generations in a lap."""
    bodies: dict[Cell, Box]
    """For each step, a box that holds its body and a whole unit of each of its streams."""
    streams: dict[Line, Plane]

    def middle(self, line: Line) -> Box:
        """A box that holds a whole unit of a stream, and nothing of any other part."""
        begin, end = (self.bodies[step] for step in line)
        return begin._replace(x=(begin.x + end.x) // 2, y=(begin.y + end.y) // 2)

    def least_cycle(self, area: Box, step: Cell) -> Cycle | None:
        """The least cycle of the cells in an area that moves by that step."""
        now = self.now
        cells = now.cells.crop(area)

        def holds(part: Cycle) -> bool:
            if not now.keeps_parity(part.period):
                return False
            later = leap(now, part.period).cells
            return later.translate(-part.dx, -part.dy).crop(area) == cells

        return shortest(Cycle(self.period, *step), holds)


class _Frame(NamedTuple):
    """Where the figure of a pattern's growth lies on the plane."""

    apex: Cell
    """The place from which it grew."""
    laps: int
    radius: int
    """Every cell is at most this far from the figure."""
    light: int
    """How far light goes in a lap."""

    def centre(self, step: Cell) -> Cell:
        return moved(self.apex, step, self.laps)

    def box_at(self, centre: Cell) -> Box:
        return Box(*centre, 1, 1).grown(self.radius, self.radius)

    def has_room(self, distance: float) -> bool:
        """Whether parts that move apart by that distance in a lap are now far apart."""
        # Besides its light cone, a square must be free to slide by one unit along a stream.
        return self.laps * Fraction(distance) > _APART * (self.radius + 3 * self.light)


class Prover:
    """Tries the proof at later and later laps, for cells that seem to have those steps."""

    def __init__(
        self, start: Configuration, period: int, steps: frozenset[Cell], squares: int
    ) -> None:
        self._start = start
        self._period = period
        self._steps = steps
        self._squares = squares
        self._attempts_left = _ATTEMPTS if len(steps) > 1 and period <= _LONGEST_LAP else 0

    def layout_of(self, now: Configuration) -> Layout | None:
        """The proved layout of the cells, some whole periods after the start, if there is one."""
        if not self._attempts_left:
            return None
        frame = self._frame(now, 1)
        if not frame.has_room(self._room_for_probes):
            return None
        lines = [line for line in self._lines if _has_stream(now.cells, frame, line)]
        scale, points, lines = geometry.with_crossings(self._steps, lines)
        if not lines or scale * self._period > _LONGEST_LAP:
            self._attempts_left = 0
            return None
        frame = self._frame(now, scale)
        if not frame.has_room(geometry.room_between(points, lines)):
            return None
        self._attempts_left -= 1
        try:
            return self._checked(now, scale * self._period, frame, points, lines)
        except MemoryLimitError:
            raise
        except LimitError:
            return None  # the parts have too many different squares when they are moved

    @cached_property
    def _lines(self) -> list[Line]:
        return geometry.lines_between(self._steps)

    @cached_property
    def _room_for_probes(self) -> float:
        return geometry.room_for_probes(self._steps, self._lines)

    def _frame(self, now: Configuration, scale: int) -> _Frame:
        box = self._start.cells.box
        assert box
        lap = scale * self._period
        light = lap * now.rule.reach
        apex = box.x + box.width // 2, box.y + box.height // 2
        radius = max(box.width, box.height) + 4 * light
        return _Frame(apex, (now.generation - self._start.generation) // lap, radius, light)

    def _checked(
        self, now: Configuration, lap: int, frame: _Frame, points: set[Cell], lines: list[Line]
    ) -> Layout | None:
        # Parts are combined by symmetric difference, so a stream may run on into the middle of a
        # body, which then holds the cells that cancel it there.
        units = {line: _unit(now.cells, frame, line) for line in lines}
        if not any(units.values()):
            return None
        streams = {
            line: in_a_row(unit, geometry.extent(line), frame.laps) for line, unit in units.items()
        }
        rest = _combined([now.cells, *streams.values()])
        boxes = {step: frame.box_at(frame.centre(step)) for step in points}
        bodies = {step: rest.crop(box) for step, box in boxes.items()}
        if sum(body.population for body in bodies.values()) != rest.population:
            return None

        expected = [body.translate(*step) for step, body in bodies.items()]
        for line, stream in streams.items():
            begin, _ = line
            new_unit = units[line].translate(*moved(begin, geometry.extent(line), frame.laps))
            expected += stream.translate(*begin), new_unit
        later = leap_if_regular(now, lap, self._squares)
        if later is None or _combined([later.cells, *expected]):
            return None
        return Layout(now, lap, boxes, streams)


def _has_stream(cells: Plane, frame: _Frame, line: Line) -> bool:
    place = geometry.probe(line)
    dx, dy = (round(frame.laps * Fraction(part)) for part in (place.real, place.imag))
    centre = moved(frame.apex, (dx, dy))
    return bool(cells.crop(frame.box_at(centre)))


def _unit(cells: Plane, frame: _Frame, line: Line) -> Plane:
    """One unit of a stream, cut from its middle and moved to its beginning."""
    begin, _ = line
    dx, dy = geometry.extent(line)
    half = frame.laps // 2
    x, y = moved(frame.centre(begin), (dx, dy), half)
    around = frame.box_at((x, y))
    if abs(dx) >= abs(dy):
        slice_across = around._replace(x=x + min(dx, 0), width=abs(dx))
    else:
        slice_across = around._replace(y=y + min(dy, 0), height=abs(dy))
    return cells.crop(slice_across).translate(-half * dx, -half * dy)


def _combined(planes: Iterable[Plane]) -> Plane:
    check_job()
    return reduce(xor, filter(None, planes), Plane.of([]))
