"""Rectangles of cells, standing still or sliding along straight lines."""

from __future__ import annotations

from collections.abc import Iterable
from operator import add
from typing import NamedTuple

from hashlife.pickling import stored_as
from hashlife.support.text import digits

Cell = tuple[int, int]


@stored_as("Box")
class Box(NamedTuple):
    """A rectangle of cells. (x, y) is its top-left cell."""

    x: int
    y: int
    width: int
    height: int

    def __repr__(self) -> str:
        return "Box(x={}, y={}, width={}, height={})".format(*map(digits, self))

    def grown(self, dx: int, dy: int) -> Box:
        """The box with this many more columns on either side, and rows above and below."""
        return Box(self.x - dx, self.y - dy, self.width + 2 * dx, self.height + 2 * dy)


def box_of(cells: Iterable[Cell]) -> Box:
    """The smallest box that holds the cells. There must be at least one."""
    xs, ys = zip(*cells, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def enclosing(boxes: Iterable[tuple[int, int, int, int] | None]) -> Box | None:
    """The smallest box that holds all the boxes, or None if there are none."""
    real = [box for box in boxes if box]
    if not real:
        return None
    xs, ys, widths, heights = zip(*real, strict=True)
    left = min(xs)
    top = min(ys)
    right = max(map(add, xs, widths))
    bottom = max(map(add, ys, heights))
    return Box(left, top, right - left, bottom - top)


def overlap(first: Box, second: Box) -> bool:
    """Whether two boxes have a cell in common."""
    return (
        -second.width < second.x - first.x < first.width
        and -second.height < second.y - first.y < first.height
    )


def holds(box: Box, x: int, y: int) -> bool:
    """Whether the cell (x, y) is in the box."""
    return 0 <= x - box.x < box.width and 0 <= y - box.y < box.height


def encloses(outer: Box, inner: Box) -> bool:
    """Whether every cell of `inner` is in `outer`."""
    return (
        0 <= inner.x - outer.x <= outer.width - inner.width
        and 0 <= inner.y - outer.y <= outer.height - inner.height
    )


def moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    """Where a cell is after it has taken a step that many times."""
    return cell[0] + times * step[0], cell[1] + times * step[1]


def swept(box: Box, step: Cell, times: int) -> Box:
    """All that a box covers as it takes a step that many times."""
    dx, dy = moved((0, 0), step, times)
    return Box(box.x + min(dx, 0), box.y + min(dy, 0), box.width + abs(dx), box.height + abs(dy))


def contact(
    box: Box, step: Cell, target: Box, begin: int, end: int | None, *, period: int = 1
) -> range:
    """The times at which a sliding box overlaps a target that stands still.

    The box slides evenly by `step` in each `period`. Only the times from `begin` up to, but not
    including, `end` count. If the box moves at all, `end` may be None.
    """
    for axis, speed in enumerate(step):
        # The boxes overlap along this axis while least <= speed * time <= most.
        distance = target[axis] - box[axis]
        least = (distance - box[axis + 2] + 1) * period
        most = (distance + target[axis + 2] - 1) * period
        if speed == 0:
            if not least <= 0 <= most:
                return range(0)
            continue
        if speed < 0:
            least, most = -most, -least
        first_time = -(-least // abs(speed))
        parting_time = most // abs(speed) + 1
        begin = max(begin, first_time)
        end = parting_time if end is None else min(end, parting_time)
    assert end is not None
    return range(begin, end)
