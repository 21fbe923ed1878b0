"""A pattern as periodic pieces that each go their own way, forwards or backwards in time."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cached_property
from itertools import combinations
from math import lcm

from hashlife.analysis.objects import Object
from hashlife.analysis.pieces import Convoy, Encounter, Piece, encounters, periodic_at, pieces_of
from hashlife.engine.clock import Cycle
from hashlife.engine.law import Law
from hashlife.plane import Cell, Plane

STILL = Cycle(1)


class Ash:
    """Time 0 is the generation at which the pieces were found.

    Pieces of one velocity never touch: they kept apart for a window as long as their joint period,
    or, if they stand still, for a whole period of each. So only encounters are left to rule out.
    """

    def __init__(self, law: Law, pieces: list[Piece]) -> None:
        self.law = law
        self.pieces = pieces
        self.by_velocity: dict[Cycle, list[Piece]] = defaultdict(list)
        for piece in pieces:
            self.by_velocity[piece.motion.velocity].append(piece)

    @staticmethod
    def of(cells: Plane, law: Law, window: int) -> Ash | None:
        pieces = pieces_of(cells, law, window)
        if pieces is None:
            return None
        ash = Ash(law, pieces)
        fleets = (ships for velocity, ships in ash.by_velocity.items() if velocity != STILL)
        return ash if all(_joint_period(ships) <= window for ships in fleets) else None

    @property
    def period(self) -> int:
        return _joint_period(self.pieces)

    def objects(self) -> Counter[Object]:
        return Counter([found for piece in self.pieces for found in piece.motion.objects])

    def encounters(self, since: int = 0) -> list[Encounter]:
        if len(self.by_velocity) < 2:
            return []
        convoys = map(Convoy, self.by_velocity.values())
        return [found for pair in combinations(convoys, 2) for found in encounters(*pair, since)]

    def at(self, time: int) -> Plane:
        """The pieces, each run alone."""
        return Plane.union_of(
            periodic_at(cells, self.law, cycle, time) for cycle, cells in self._by_cycle.items()
        )

    def last_interaction(self, since: int) -> int | None:
        """The latest time from `since` on at which the pieces together do not act as they do alone.

        There must be no encounter from time 0 on.
        """
        near: dict[int, set[Piece]] = defaultdict(set)
        for start, end, pieces in self.encounters(since):
            for time in range(start, end + 1):
                near[time].update(pieces)
        for time in sorted(near, reverse=True):
            now, then = (Plane.union_of(one.at(t) for one in near[time]) for t in (time, time + 1))
            if self.law.later(time).advance(now, 1) != then:
                return time
        return None

    @cached_property
    def _by_cycle(self) -> dict[Cycle, Plane]:
        cells: dict[Cycle, list[Cell]] = defaultdict(list)
        for motion, x, y in self.pieces:
            numbers = map(int, motion.shape.split())
            cells[motion.cycle] += [
                (x + dx, y + dy) for dx, dy in zip(numbers, numbers, strict=True)
            ]
        return {cycle: Plane.of(some) for cycle, some in cells.items()}


def _joint_period(pieces: list[Piece]) -> int:
    return lcm(*{piece.motion.cycle.period for piece in pieces})
