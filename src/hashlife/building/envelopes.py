"""All the cells that are ever live during a run."""

from __future__ import annotations

from collections import defaultdict

from hashlife.analysis.ash.ash import USUAL_WINDOW, Ash
from hashlife.analysis.markings import without_markings
from hashlife.analysis.periods.cycles import cycle_between, in_a_row
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.populations import has_room
from hashlife.engine.running import Series, leap, phases
from hashlife.rules.families.marked import extend
from hashlife.support.control import Control

_SHORTEST_JUMP = 512
"""Fewer generations than this are run one by one, as that is quicker than proving a jump."""
_BYTES_PER_CELL_OF_ASH = 1000


def envelope(start: Configuration, count: int, control: Control) -> Plane:
    """The cells that are not in state 0 at the start, or in any of the next `count` generations.

    Every generation is run until the pattern repeats, and its path is then drawn whole. If that
    does not happen soon, and a History rule can keep the record, the engines do the rest.
    """
    end = start.generation + count
    covered = start.cells
    # Markings appear only where a cell has been live, and a ship's trail would hide its period.
    now = landmark = without_markings(start)
    series = Series(now)
    steps = 0
    while now.generation < end:
        control.reached(now.generation)
        now = series.advance(1)
        steps += 1
        covered |= now.cells
        if cycle := cycle_between(landmark, now):
            return covered | _path(now, cycle, end - now.generation)
        if steps.bit_count() != 1:
            continue
        if steps >= _SHORTEST_JUMP // 2:
            if recording := _with_history(now):
                return covered | leap(recording, end - now.generation, control).cells
            if jump := _jump_as_ash(now, end - now.generation):
                paths, now = jump
                series.now = now
                covered |= paths
        landmark = now
    return covered


def _with_history(now: Configuration) -> Configuration | None:
    """The same cells under a rule that marks every cell that dies, if there is such a rule."""
    # Boundary cells act the same under Super as under History, once the other markings are gone.
    base = now.rule.without_markings
    if not base.is_plain or base.alternates:
        return None
    return without_markings(now).under(extend(base.respelled(), "History"))


def _jump_as_ash(start: Configuration, count: int) -> tuple[Plane, Configuration] | None:
    """If the cells are ash: their paths until any two pieces may meet, and how they are then."""
    if count < _SHORTEST_JUMP or start.rule.board or not start.rule.is_plain:
        return None
    if not has_room(start.cells.population * _BYTES_PER_CELL_OF_ASH):
        return None
    ash = Ash.of(start, USUAL_WINDOW)
    if ash is None:
        return None
    if encounter := ash.next_encounter():
        count = min(count, encounter.times.start)
    by_cycle = defaultdict(list)
    for piece in ash.pieces:
        by_cycle[piece.kind.cycle].append(piece.at(0))
    paths = Plane.union_of(
        _path(start.with_cells(Plane.union_of(pieces)), cycle, count)
        for cycle, pieces in by_cycle.items()
    )
    return paths, leap(start, count)


def _path(start: Configuration, cycle: Cycle, count: int) -> Plane:
    """The envelope of cells that have that cycle."""
    laps, remainder = divmod(count, cycle.period)
    one_lap = last_lap = start.cells
    for time, phase in enumerate(phases(start, min(count + 1, cycle.period))):
        one_lap |= phase.cells
        if time == remainder:
            last_lap = one_lap
    if laps == 0 or not cycle.moves:
        return one_lap
    whole_laps = in_a_row(one_lap, (cycle.dx, cycle.dy), laps)
    return whole_laps | last_lap.translate(laps * cycle.dx, laps * cycle.dy)
