"""Follows a History or Super pattern until its boundary cells no longer matter.

Its live cells are then ash of the base rule, and none of its pieces ever touches a boundary.
"""

from __future__ import annotations

from functools import cached_property

from hashlife.analysis.ash.ash import USUAL_WINDOW, Ash
from hashlife.analysis.ash.encounters import PieceGroup
from hashlife.analysis.ash.pieces import PeriodicShape, Piece
from hashlife.analysis.fate.history import History
from hashlife.analysis.markings import live_cells, without_markings
from hashlife.analysis.periods.any_rule import most_cells_studied
from hashlife.cells.cycle import STILL
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine.islands import has_room_to_split
from hashlife.engine.populations import watchable
from hashlife.engine.running import advance, leap, phases
from hashlife.rules.families.marked import BOUNDARY
from hashlife.support import limits
from hashlife.support.control import Control

_FIRST_STRETCH = 256


class _AshAmongBoundaries(Ash):
    """Ash whose ships may also meet boundary cells, which count as pieces that stand still."""

    def __init__(self, ash: Ash, marked: Configuration) -> None:
        super().__init__(ash.start, ash.pieces)
        self._marked = marked
        self._boundary = marked.states.layer(BOUNDARY)
        self._one_cell = PeriodicShape("0 0", ash.start.rule, 0, STILL)

    @property
    def is_final(self) -> bool:
        """Whether no piece ever again meets another, or is changed by a boundary."""
        longest = max((piece.kind.cycle.period for piece in self.pieces), default=0)
        run = enumerate(phases(self._marked, longest + 1))
        return not self.next_encounter() and all(live_cells(now) == self.at(t) for t, now in run)

    @cached_property
    def _pairs_of_groups(self) -> list[tuple[PieceGroup, PieceGroup]]:
        convoys = [ships for velocity, ships in self.by_velocity.items() if velocity != STILL]
        if not convoys:
            return []
        boundary = PieceGroup([Piece(self._one_cell, x, y) for x, y in self._boundary])
        return super()._pairs_of_groups + [(PieceGroup(ships), boundary) for ships in convoys]

    def _act_as_alone(self, pieces: set[Piece], time: int) -> bool:
        live = [piece for piece in pieces if piece.kind is not self._one_cell]
        before = Plane.union_of(piece.at(time) for piece in live)
        if before & self._boundary:
            return False
        states = States.from_layers({1: before, BOUNDARY: self._boundary})
        run_together = live_cells(advance(self._marked.with_states(states), 1))
        return run_together == Plane.union_of(piece.at(time + 1) for piece in live)


def final_ash(now: Configuration) -> Ash | None:
    """The live cells as ash under the base rule, if they are that from now on."""
    if now.rule.board or not (watchable(now.cells) and has_room_to_split(now.cells)):
        return None
    live = Configuration(live_cells(now), now.rule.without_markings, now.generation)
    ash = Ash.of(live, USUAL_WINDOW)
    if ash is None:
        return None
    among = _AshAmongBoundaries(ash, now)
    return among if among.is_final else None


def settling(
    start: Configuration, limit: int | None, control: Control
) -> tuple[int, int, Ash] | None:
    """The lifespan, the live population then and the ash, if there is any within the limit.

    The start must have been through `without_markings`.
    """
    if ash := final_ash(start):
        return 0, ash.start.cells.population, ash
    last = limits.STUDIED_GENERATIONS if limit is None else limit
    if start.rule.board or last == 0:
        return None
    # Any marking that is left stops a birth in the first step, so the record begins after that.
    first = int(start.states.highest > BOUNDARY)
    history = History(without_markings(advance(start, first)))
    while not (ash := final_ash(history.latest)):
        count = min(max(history.now, _FIRST_STRETCH), last - first - history.now)
        if count == 0 or history.latest.cells.population > most_cells_studied(start):
            return None
        later = leap(history.latest, count, control)
        history.jump_to(without_markings(later))
    time, population = history.lifespan(ash)
    return first + time, population, ash
