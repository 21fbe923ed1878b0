"""Boxes that slide along straight lines."""

from collections.abc import Iterable

from hashlife.plane import Box, Cell


def box_of(cells: Iterable[Cell]) -> Box:
    """There must be at least one cell."""
    xs, ys = zip(*cells, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def enclosing(boxes: Iterable[Box | None]) -> Box | None:
    corners = [
        corner
        for x, y, width, height in filter(None, boxes)
        for corner in ((x, y), (x + width - 1, y + height - 1))
    ]
    return box_of(corners) if corners else None


def overlap(first: Box, second: Box) -> bool:
    return (
        -second.width < second.x - first.x < first.width
        and -second.height < second.y - first.y < first.height
    )


def holds(box: Box, x: int, y: int) -> bool:
    return 0 <= x - box.x < box.width and 0 <= y - box.y < box.height


def moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + times * step[0], cell[1] + times * step[1]


def swept(box: Box, step: Cell, times: int) -> Box:
    """All that a box covers as it takes a step that many times."""
    dx, dy = moved((0, 0), step, times)
    return Box(box.x + min(dx, 0), box.y + min(dy, 0), box.width + abs(dx), box.height + abs(dy))


def contact(box: Box, step: Cell, target: Box, begin: int, end: int) -> range:
    """The numbers of steps, from `begin` and short of `end`, after which a box meets the target."""
    for speed, least, most in (
        (step[0], target.x - box.x - box.width + 1, target.x + target.width - 1 - box.x),
        (step[1], target.y - box.y - box.height + 1, target.y + target.height - 1 - box.y),
    ):
        if speed < 0:
            speed, least, most = -speed, -most, -least
        if speed:
            begin, end = max(begin, -(-least // speed)), min(end, most // speed + 1)
        elif not least <= 0 <= most:
            return range(0)
    return range(begin, end)
