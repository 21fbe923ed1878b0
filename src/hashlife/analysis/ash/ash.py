"""A pattern as periodic pieces that each go their own way, forwards or backwards in time."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cache, cached_property
from itertools import combinations
from math import lcm

from hashlife.analysis.ash.encounters import Encounter, PieceGroup, encounters, first_encounter
from hashlife.analysis.ash.pieces import Object, Piece, pieces_of
from hashlife.analysis.periods.cycles import periodic_at
from hashlife.cells.box import Cell
from hashlife.cells.cycle import STILL, Cycle
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.islands import shape_offsets
from hashlife.engine.running import advance

USUAL_WINDOW = 120
"""Nearly all ash comes back within this many generations."""


class Ash:
    """The pieces of a configuration. Times count from its generation.

    Pieces of one velocity never touch: they kept apart for a window as long as their joint period,
    or, if they stand still, for a whole period of each. So only encounters are left to rule out.
    """

    def __init__(self, start: Configuration, pieces: list[Piece]) -> None:
        self.start = start
        self.pieces = pieces
        self.by_velocity: dict[Cycle, list[Piece]] = defaultdict(list)
        for piece in pieces:
            self.by_velocity[piece.kind.velocity].append(piece)

    @staticmethod
    def of(start: Configuration, window: int) -> Ash | None:
        """The configuration as ash, if `window` generations are enough to show that it is."""
        pieces = pieces_of(start, window)
        if pieces is None:
            return None
        ash = Ash(start, pieces)
        for velocity, ships in ash.by_velocity.items():
            if velocity != STILL and _joint_period(ships) > window:
                return None
        return ash

    @property
    def period(self) -> int:
        return _joint_period(self.pieces)

    @property
    def cycle(self) -> Cycle | None:
        """How all the pieces come back together, if there are any and they have one velocity."""
        if len(self.by_velocity) != 1:
            return None
        (velocity,) = self.by_velocity
        return velocity.repeated(self.period // velocity.period)

    def objects(self) -> Counter[Object]:
        return Counter([found for piece in self.pieces for found in piece.kind.objects])

    def next_encounter(self) -> Encounter | None:
        """The first occasion from time 0 on when two pieces may be within reach of each other."""
        first = None
        for one, other in self._pairs_of_groups:
            first = first_encounter(one, other, first)
        return first

    @cached_property
    def _pairs_of_groups(self) -> list[tuple[PieceGroup, PieceGroup]]:
        if len(self.by_velocity) < 2:
            return []
        return list(combinations(map(PieceGroup, self.by_velocity.values()), 2))

    def at(self, time: int) -> Plane:
        """The cells of all the pieces at that time, if each piece is run alone."""
        return Plane.union_of(
            periodic_at(self.start.with_cells(cells), cycle, time)
            for cycle, cells in self._cells_by_cycle.items()
        )

    def last_interaction(self, since: int) -> int | None:
        """The latest time from `since` on at which the pieces together do not act as they do alone.

        There must be no encounter from time 0 on.
        """
        near: dict[int, set[Piece]] = defaultdict(set)
        for one, other in self._pairs_of_groups:
            for times, pieces in encounters(one, other, since):
                for time in times:
                    near[time].update(pieces)
        for time in sorted(near, reverse=True):
            if not self._act_as_alone(near[time], time):
                return time
        return None

    def _act_as_alone(self, pieces: set[Piece], time: int) -> bool:
        """Whether the pieces together take the same step from that time as they do apart."""
        before = Plane.union_of(piece.at(time) for piece in pieces)
        run_together = advance(self.start.with_cells(before, after=time), 1).cells
        return run_together == Plane.union_of(piece.at(time + 1) for piece in pieces)

    @cached_property
    def _cells_by_cycle(self) -> dict[Cycle, Plane]:
        cells: dict[Cycle, list[Cell]] = defaultdict(list)
        offsets_of = cache(shape_offsets)
        for kind, x, y in self.pieces:
            cells[kind.cycle] += [(x + dx, y + dy) for dx, dy in offsets_of(kind.shape)]
        return {cycle: Plane.of(some) for cycle, some in cells.items()}


def _joint_period(pieces: list[Piece]) -> int:
    return lcm(*{piece.kind.cycle.period for piece in pieces})
