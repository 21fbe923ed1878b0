"""The geometry of linear growth: points that move apart, and straight lines between them.

Seen from far enough away, such a pattern keeps one figure that only gets larger. A point of the
figure is given as its step in one period, and a line as the steps of its two ends.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import combinations, pairwise
from math import inf, lcm

from hashlife.cells.box import Cell, moved

Line = tuple[Cell, Cell]

_PROBED_SHARE = 0.381966
"""A line is probed this far along. Lines between whole points seldom cross near such a place."""


def extent(line: Line) -> Cell:
    """The vector from the beginning of a line to its end."""
    begin, end = line
    return moved(end, begin, -1)


def lines_between(points: Collection[Cell]) -> list[Line]:
    """The lines between two of the points that pass through no other."""
    return [line for line in combinations(sorted(points), 2) if not any(_shares(line, points))]


def probe(line: Line) -> complex:
    """The place at which to look for a stream along a line."""
    return _along(line, _PROBED_SHARE)


def room_for_probes(points: Collection[Cell], lines: list[Line]) -> float:
    """The least distance from the probe of any line to a point or to another line."""
    return min(_distance_to_others(probe(line), line, points, lines) for line in lines)


def with_crossings(
    points: Collection[Cell], lines: list[Line]
) -> tuple[int, set[Cell], list[Line]]:
    """The same figure with a point wherever lines cross, so that they meet only at their ends.

    It is given for a multiple of the period, which comes first. In that time each point has a
    whole step, and each part of a line grows by whole periods of any stream that passes along it.
    """
    shares = {line: share for line in lines if (share := list(_crossings(line, lines)))}
    scale = lcm(*(share.denominator for some in shares.values() for share in some))
    scaled = {_scaled(point, scale) for point in points}
    all_points = set(scaled)
    for line, some in shares.items():
        begin = _scaled(line[0], scale)
        all_points |= {moved(begin, extent(line), int(share * scale)) for share in some}
    passed = (_shares(line, all_points) for line in combinations(scaled, 2))
    more = lcm(*((share * scale).denominator for some in passed for share in some))
    scale *= more
    all_points = {_scaled(point, more) for point in all_points}

    parts: list[Line] = []
    for begin, end in lines:
        line = _scaled(begin, scale), _scaled(end, scale)
        stops = sorted({*line, *(point for point in all_points if any(_shares(line, [point])))})
        parts += pairwise(stops)
    return scale, all_points, parts


def room_between(points: Collection[Cell], lines: list[Line]) -> float:
    """The least distance between parts of the figure that do not meet.

    The middle of each line counts as such a part. The lines must not cross.
    """
    distances = [abs(complex(*one) - complex(*other)) for one, other in combinations(points, 2)]
    for line in lines:
        distances.append(_distance_to_others(_along(line, 0.5), line, points, lines))
        distances += (_distance(complex(*point), line) for point in points if point not in line)
    return min(distances, default=inf)


def _scaled(point: Cell, scale: int) -> Cell:
    return moved((0, 0), point, scale)


def _cross(one: Cell, other: Cell) -> int:
    """The cross product, which is 0 if the vectors are parallel."""
    return one[0] * other[1] - one[1] * other[0]


def share_along(line: Line, point: tuple[Fraction, Fraction] | Cell) -> Fraction | None:
    """Where a point is on a line or its extension: 0 at its beginning, and 1 at its end."""
    (begin_x, begin_y), _ = line
    dx, dy = extent(line)
    x = point[0] - begin_x
    y = point[1] - begin_y
    if x * dy != y * dx:
        return None
    return Fraction(x * dx + y * dy, dx * dx + dy * dy)


def _shares(line: Line, points: Collection[Cell]) -> Iterator[Fraction]:
    """How far along the line are those of the points that lie between its ends."""
    for point in points:
        share = share_along(line, point)
        if share is not None and 0 < share < 1:
            yield share


def _crossings(line: Line, lines: list[Line]) -> Iterator[Fraction]:
    """How far along the line the others cross it."""
    for other in lines:
        if turn := _cross(extent(line), extent(other)):
            gap = extent((line[0], other[0]))
            share = Fraction(_cross(gap, extent(other)), turn)
            other_share = Fraction(_cross(gap, extent(line)), turn)
            if 0 < share < 1 and 0 < other_share < 1:
                yield share


def _along(line: Line, share: float) -> complex:
    return complex(*line[0]) + share * complex(*extent(line))


def _distance(place: complex, line: Line) -> float:
    share = ((place - complex(*line[0])) / complex(*extent(line))).real
    return abs(place - _along(line, min(max(share, 0), 1)))


def _distance_to_others(
    place: complex, own: Line, points: Collection[Cell], lines: list[Line]
) -> float:
    to_points = (abs(place - complex(*point)) for point in points)
    to_lines = (_distance(place, line) for line in lines if line != own)
    return min([*to_points, *to_lines])
