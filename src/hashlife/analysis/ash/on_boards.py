"""Finds the objects of the plane in cells that repeat on a board.

A board with joined edges is the plane tiled with copies of it, where an object that lies across a
seam is whole. One copy of each is taken. The objects are then run alone and folded back onto the
board, where they must be the real cells.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.ash.pieces import Piece, can_trace, shape_classifier, traced_parts
from hashlife.analysis.periods.cycles import Repetition
from hashlife.cells.box import box_of, encloses
from hashlife.cells.cycle import STILL
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.boards.tiling import tiled
from hashlife.engine.islands import Shape, shape_cells, shape_offsets
from hashlife.engine.populations import COMMON_PERIOD
from hashlife.engine.running import leap
from hashlife.rules.board import Board, Topology

_LONGEST_PERIOD = 240
_WINDOWS = (COMMON_PERIOD, 60, _LONGEST_PERIOD)
"""The generations for which cells are traced, in turn, to see which of them belong together."""
_MOST_EVENTS = 8_000_000
"""Past the first window, the most cells times generations that are traced."""
_LARGEST_OVERHANG = 160
"""An object may reach this far over a seam."""


def ash_on_board(repetition: Repetition) -> Ash | None:
    """The cells as pieces that do on the board what each does alone on the plane, if they are.

    They are not if any leans on a dead edge, wraps all the way round or meets another.
    """
    first, cycle = repetition
    board = first.rule.board
    assert board
    overhang = min(max(board.width, board.height), _LARGEST_OVERHANG)
    for window in sorted({min(each, cycle.period) for each in _WINDOWS}):
        copies = tiled(first.cells, board, window + overhang)
        is_dear = window > COMMON_PERIOD and copies.population * window > _MOST_EVENTS
        if is_dear or not can_trace(copies, window):
            break
        parts = traced_parts(first.on(None).with_cells(copies), window)
        now = leap(first, window)
        classify = shape_classifier(now.rule.on(None), now.parity, _LONGEST_PERIOD)
        pieces = []
        for shape, x, y in _one_copy_of_each(parts, board, now.cells):
            kind = classify(shape)
            if kind is None:
                break
            pieces.append(Piece(kind, x, y))
        else:
            ash = Ash(now.on(None), pieces)
            if _is_what_runs(ash, now, cycle.period):
                return ash
    return None


def _one_copy_of_each(
    parts: list[tuple[Shape, int, int]], board: Board, board_cells: Plane
) -> Iterator[tuple[Shape, int, int]]:
    """Those parts of the tiled plane that lie on the board, without the copies of any."""
    area = board.area_around(board_cells)
    box_of_shape = cache(lambda shape: box_of(shape_offsets(shape)))
    on_seams: set[Plane] = set()
    for shape, x, y in parts:
        box = box_of_shape(shape)
        box = box._replace(x=box.x + x, y=box.y + y)
        if encloses(area, box):
            yield shape, x, y
        elif encloses(area.grown(box.width, box.height), box):
            cells = shape_cells(shape).translate(x, y)
            if cells.crop(area) and (folded := tiled(cells, board, 0)) not in on_seams:
                on_seams.add(folded)
                yield shape, x, y


def _is_what_runs(ash: Ash, start: Configuration, period: int) -> bool:
    """Whether the pieces, each run alone, are the cells of a board that has that period.

    Pieces that keep their distances are compared in every phase. Any others may meet later, so
    they are also compared at ever longer intervals, up to the end of the period.
    """
    board = start.rule.board
    assert board
    longest = max((piece.kind.cycle.period for piece in ash.pieces), default=1)
    times = set(range(longest + 1))
    velocities = ash.by_velocity.keys()
    moves_as_one = len(velocities) == 1 and board.topology is Topology.TORUS
    if velocities - {STILL} and not moves_as_one:
        times |= {period, *(1 << power for power in range(period.bit_length()))}
    convoys = [Ash(ash.start, pieces) for pieces in ash.by_velocity.values()]
    now = start
    for time in sorted(times):
        now = leap(now, start.generation + time - now.generation)
        alone = [convoy.at(time) for convoy in convoys]
        # A piece that folds onto itself, as at the corner of a sphere, has cells to spare.
        if sum(cells.population for cells in alone) != now.cells.population:
            return False
        if Plane.union_of(tiled(cells, board, 0) for cells in alone) != now.cells:
            return False
    return True
