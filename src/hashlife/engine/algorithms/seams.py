"""How a finite board's edges are joined, as a few straight seams.

The cells just off the board are ghosts: each is a copy of one on it, or else dead.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hashlife.cells.box import Cell
from hashlife.rules.board import Board


class Course(NamedTuple):
    """A straight line of cells, counted from the board's corner."""

    x: int
    y: int
    dx: int
    dy: int

    def cell(self, steps: int) -> Cell:
        return self.x + steps * self.dx, self.y + steps * self.dy


class Seam(NamedTuple):
    ghosts: Course
    """These run east or south."""
    sources: Course
    length: int


@lru_cache(maxsize=16)
def seams_of(board: Board) -> list[Seam]:
    width, height = board.width, board.height
    edges = [(Course(0, y, 1, 0), width) for y in (-1, height)]
    edges += [(Course(x, 0, 0, 1), height) for x in (-1, width)]
    edges += [(Course(x, y, 1, 0), 1) for x in (-1, width) for y in (-1, height)]
    return [seam for ghosts, length in edges for seam in _split(board, ghosts, length)]


def _split(board: Board, ghosts: Course, length: int) -> Iterator[Seam]:
    """Halves a line of ghosts until the sources of each part are in line too.

    An edge's sources wrap around at most once, so it is enough to compare the ends of a part.
    """
    first, second, last = (
        board.cell_at(*ghosts.cell(steps)) for steps in (0, min(1, length - 1), length - 1)
    )
    if first is None or second is None:
        return
    step = (second[0] - first[0], second[1] - first[1]) if length > 1 else (1, 0)
    sources = Course(*first, *step)
    if abs(sources.dx) + abs(sources.dy) == 1 and sources.cell(length - 1) == last:
        yield Seam(ghosts, sources, length)
        return
    half = length // 2
    yield from _split(board, ghosts, half)
    yield from _split(board, Course(*ghosts.cell(half), ghosts.dx, ghosts.dy), length - half)
