"""Runs bounded boards.

A board of ordinary size is a bitmap. One that is vast or infinite is run in strides, each as long
as is safe from where the cells are. Either way, once the cells repeat the rest is arithmetic.
"""

from __future__ import annotations

from dataclasses import replace

from hashlife.board import Board, Topology
from hashlife.engine import dense, unbounded
from hashlife.engine.clock import Clock, Cycle
from hashlife.engine.seams import seams_of
from hashlife.plane import Box, Plane

_WINDOW_STRIDE = 512
"""Generations at a time, on a finite piece of an infinite strip."""


def advance(cells: Plane, board: Board, count: int, clock: Clock) -> Plane:
    end = clock.done + count
    while clock.done < end:
        cells, cycle = run(cells, board, end - clock.done, clock)
        if cycle:
            laps = (end - clock.done) // cycle.period
            cells = cells.translate(laps * cycle.dx, laps * cycle.dy)
            clock.tick(laps * cycle.period, "cycle")
    return cells


def run(cells: Plane, board: Board, count: int, clock: Clock) -> tuple[Plane, Cycle | None]:
    """Run for `count` generations, or until the cells repeat, perhaps further along a strip.

    The period of the cycle is a multiple of the least.
    """
    end = clock.done + count
    # Brent's method: compare each state with one that is saved at ever longer intervals.
    saved, saved_at, saved_parity, strides = cells, clock.done, clock.parity, 0
    while clock.done < end:
        if (box := cells.box) is None:
            return cells, Cycle(1)
        if dense.suits(cells, board):
            cells, outcome = dense.run(cells, board, end - clock.done, clock)
            return cells, Cycle(outcome.period) if outcome.period else None
        cells = _stride(cells, box, board, end - clock.done, clock)
        if clock.parity == saved_parity and (offset := cells.offset_from(saved)):
            dx, dy = offset
            if not (dx and board.width) and not (dy and board.height):
                return cells, Cycle(clock.done - saved_at, dx, dy)
        strides += 1
        if strides.bit_count() == 1:
            saved, saved_at, saved_parity = cells, clock.done, clock.parity
    return cells, None


def _stride(cells: Plane, box: Box, board: Board, most: int, clock: Clock) -> Plane:
    left, top = board.corner
    gaps = [box.x - left, left + board.width - box.x - box.width] if board.width else []
    gaps += [box.y - top, top + board.height - box.y - box.height] if board.height else []
    gap = min(gaps)
    if not (board.width and board.height):
        return _stride_along_strip(cells, box, board, gap, most, clock)
    if board.topology is Topology.TORUS:
        return _stride_on_torus(cells, board, min(most, board.width, board.height), clock)
    if gap > 0:
        return unbounded.advance(cells, min(gap, most), clock)
    return _step_at_edge(cells, board, clock)


def _stride_along_strip(
    cells: Plane, box: Box, board: Board, gap: int, most: int, clock: Clock
) -> Plane:
    """Runs a finite board that is so long that the cells cannot reach its ends."""
    count = min(most, max(gap, _WINDOW_STRIDE))
    if count <= gap:
        return unbounded.advance(cells, count, clock)
    x, y, width, height = box.grown(count + 1, count + 1)
    window = replace(
        board,
        across=board.across._replace(size=board.width or width),
        down=board.down._replace(size=board.height or height),
    )
    dx = 0 if board.width else window.corner[0] - x
    dy = 0 if board.height else window.corner[1] - y
    return advance(cells.translate(dx, dy), window, count, clock).translate(-dx, -dy)


def _stride_on_torus(cells: Plane, board: Board, count: int, clock: Clock) -> Plane:
    """A torus is a plane tiled with copies of it. Only those within reach matter."""
    area = Box(*board.corner, board.width, board.height)
    copies = [
        cells.translate(
            i * board.width - j * board.across.shift, j * board.height - i * board.down.shift
        ).crop(area.grown(count, count))
        for i in (range(-2, 3) if board.across.shift else range(-1, 2))
        for j in (range(-2, 3) if board.down.shift else range(-1, 2))
    ]
    return unbounded.advance(Plane.union_of(filter(None, copies)), count, clock).crop(area)


def _step_at_edge(cells: Plane, board: Board, clock: Clock) -> Plane:
    x, y = board.corner
    own = cells.translate(-x, -y)
    ghosts = [seam.ghosts_of(own) for seam in seams_of(board)]
    later = unbounded.advance(Plane.union_of([own, *filter(None, ghosts)]), 1, clock)
    return later.crop(Box(0, 0, board.width, board.height)).translate(x, y)
