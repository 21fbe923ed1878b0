"""Runs ants of which some are stepped while others jump, so that none waits for the rest.

A convoy that jumps is taken out of the walk, and costs nothing until its jump ends. Only then is
the world changed. That is exact because the jump's corridor, which holds every cell that it will
touch, is kept to itself: no two corridors overlap, and none overlaps a tile that the walk has open.
When the walk opens a tile in a corridor, the jump is shortened to end before the tile. If the
convoy has got that far already, the jump ends at once.

So the work follows the number of meetings, and each meeting costs only the ants that are in it.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from hashlife.ants.ground.strips import Strip, StripIndex
from hashlife.ants.ground.world import World
from hashlife.ants.jumps.convoy import Convoy, Jump, convoy_of
from hashlife.ants.jumps.periods import longest_look, surroundings
from hashlife.ants.rule import AntRule
from hashlife.ants.walk import Snapshot, Walk, Walkers
from hashlife.cells.box import Box

SHORTEST_JUMP = 1 << 16
"""The fewest moves that are worth a jump. Any fewer are quicker to step."""

_FEWEST_PERIODS = 3  # in a jump
_SMALL_WINDOW = 256  # cells


class _Group(NamedTuple):
    """Ants that are neither in the walk nor in a jump. No time passes while there are any."""

    ants: Walkers
    period: int | None
    """The period with which they are to try a jump, or None if they are to be stepped."""


@dataclass(frozen=True)
class Mark:
    """A step that a run has reached. It is quick to make, and outlives whatever stops the run."""

    stepped: Snapshot
    """All that is there at this step, but for what the jumps have done."""
    jumps: tuple[Jump, ...] = ()

    @property
    def steps(self) -> int:
        return self.stepped.steps

    def snapshot(self) -> Snapshot:
        if not self.jumps:
            return self.stepped
        # The run may have stopped for lack of memory, and its work must still be kept.
        world = self.stepped.world.copy(limited=False)
        walkers = dict(enumerate(self.stepped.walkers))
        for jump in self.jumps:
            walkers |= _land(jump, self.steps, self.stepped.rule, world)
        world.finish()
        return self.stepped._replace(world=world, walkers=tuple(walkers.values()))


class Simulation:
    """A snapshot on its way to step `end`. The snapshot itself stays as it was."""

    def __init__(self, snapshot: Snapshot, end: int) -> None:
        self.end = end
        self.jumped: set[int] = set()
        """The ants that have come back from a worthwhile jump. The caller may clear this."""
        self.jumps_made = 0
        self._first = snapshot  # its ants are brought up to date only when a walk ends
        self._world = snapshot.world.copy()
        self._jumps: StripIndex[Jump] = StripIndex()
        self._endings: list[tuple[int, int, Jump]] = []  # a heap, which keeps outdated entries
        self._tie_breakers = count()
        self._groups: list[_Group] = []
        ants = {index: ant for index, ant in enumerate(snapshot.walkers) if ant.stopped is None}
        self._begin_walk(ants)

    def _begin_walk(self, ants: Walkers) -> None:
        rule, board, _, _, steps = self._first
        self.walk: Walk = Walk(rule, board, self._world, steps, self._clear_tile)
        self.walk.add(ants)

    def _end_walk(self) -> Snapshot:
        """Stop writing on the world. Ants that are in a jump are left where they last were."""
        self._world.finish()
        walkers = dict(enumerate(self._first.walkers)) | self.walk.walkers() | self.walk.stopped
        return self._first._replace(
            world=self._world, walkers=tuple(walkers.values()), steps=self.walk.steps
        )

    def mark(self) -> Mark:
        """The present step. The run goes on in a copy of the world, and its jumps go on too."""
        moving = self.walk.walkers()
        self._first = self._end_walk()
        mark = Mark(self._first, tuple(self._jumps))
        self._world = self._world.copy()
        self._begin_walk(moving)
        self._settle()
        return mark

    @property
    def is_nearly_full(self) -> bool:
        return self._world.is_nearly_full

    @property
    def written_tiles(self) -> int:
        """How many tiles were written since the last mark. After another, they may be copied."""
        return self._world.written_tiles

    @property
    def remaining(self) -> int:
        return self.end - self.walk.steps

    def step(self, steps: int, *, record: bool = False, conversions: int | None = None) -> None:
        """Take that many steps, or as many as remain.

        Stepping along roads is slow. It stops early after more than `conversions` for each ant.
        """
        target = min(self.walk.steps + steps, self.end)
        before = self._world.conversions
        while self.walk.steps < target:
            self.walk.step_towards(min(target, self._next_ending()), record=record)
            converted = self._world.conversions - before
            self._settle()
            if conversions is not None and converted > conversions * len(self.walk.moving):
                return

    def skip_idle_steps(self) -> None:
        """Let time pass until some ant needs stepping, or the run is over."""
        while self.remaining and not self.walk.moving:
            self.step(self._next_ending() - self.walk.steps)

    def try_jumps(self, guesses: list[tuple[list[int], int]]) -> None:
        """Start a jump for each group of ants that is proved to have the period guessed for it."""
        for indices, period in guesses:
            self._groups.append(_Group(self.walk.remove(indices), period))
        self._settle()

    def finish(self) -> Snapshot:
        """Take the steps that remain, and return the result."""
        self.step(self.remaining)
        return self._end_walk()

    def _next_ending(self) -> int:
        """The step at which the next jump ends, or else the run."""
        while self._endings and self._endings[0][-1] not in self._jumps:
            heappop(self._endings)
        return self._endings[0][0] if self._endings else self.end

    def _settle(self) -> None:
        """End the jumps that are due, and put every group into a jump or into the walk."""
        while True:
            if self._groups:
                ants, period = self._groups.pop()
                if period is None or not self._try_jump(ants, period):
                    self.walk.add(ants)
            elif self._jumps and self._next_ending() <= self.walk.steps:
                _, _, jump = heappop(self._endings)
                self._release(jump)
            else:
                return

    def _clear_tile(self, square: Box) -> None:
        """Take every corridor off a tile that the walk is about to open."""
        if not self._jumps:
            return
        tile = Strip.of_box(square)
        for jump in self._jumps.overlapping(tile):
            jump.shorten(jump.periods_clear_of(tile))
            if jump.end > self.walk.steps:
                self._register(jump)
            else:
                self._release(jump)

    def _register(self, jump: Jump) -> None:
        """Record a jump that is new, or has been shortened."""
        self._jumps.add(jump, jump.corridor)
        heappush(self._endings, (jump.end, next(self._tie_breakers), jump))

    def _release(self, jump: Jump) -> None:
        """End a jump, and queue its ants to be stepped, or to go on if it was only cut short."""
        goes_on = jump.shortened and self._has_paid(jump)
        period = jump.convoy.cycle.period if goes_on else None
        self._groups.append(_Group(self._end_now(jump), period))

    def _has_paid(self, jump: Jump) -> bool:
        """Whether a jump has by now saved more than it cost."""
        return jump.periods_by(self.walk.steps) >= _fewest_periods(jump.convoy)

    def _end_now(self, jump: Jump) -> Walkers:
        """Change the world by all that a convoy has done until now, and return its ants."""
        self._jumps.remove(jump)
        ants = _land(jump, self.walk.steps, self._first.rule, self._world)
        if self._has_paid(jump):
            self.jumped.update(ants)
            self.jumps_made += 1
        return ants

    def _try_jump(self, ants: Walkers, period: int) -> bool:
        """Start a jump, or queue the ants as part of a larger group. False if neither was done."""
        most = self.remaining // period
        moves = period * len(ants)
        if most * moves < SHORTEST_JUMP or 2 * moves > longest_look():
            return False
        convoy = convoy_of(ants, period, self._first.rule, self._world)
        if convoy is None:
            return False
        if self._join_companions(convoy):
            return True
        fewest = _fewest_periods(convoy)
        most = convoy.periods_on_board(self._first.board, most)
        if most < fewest:
            return False
        jump = Jump(convoy, self.walk.steps, convoy.periods_unhindered(self._world, most))
        return jump.periods >= fewest and self._reserve_corridor(jump, fewest)

    def _join_companions(self, convoy: Convoy) -> bool:
        """If jumping ants travel with a convoy, end their jumps and queue all as one group."""
        nearby = surroundings(convoy.strip, convoy.cycle)
        companions = [
            jump
            for jump in self._jumps.overlapping(nearby)
            if jump.convoy.cycle.velocity == convoy.cycle.velocity
            and jump.window_at(self.walk.steps).overlaps(nearby)
        ]
        if not companions:
            return False
        ants = dict(convoy.ants)
        period = convoy.cycle.period
        for jump in companions:
            ants |= self._end_now(jump)
            period = math.lcm(period, jump.convoy.cycle.period)
        self._groups.append(_Group(ants, period))
        return True

    def _reserve_corridor(self, jump: Jump, fewest: int) -> bool:
        """Start a jump, shortening it or others to keep its corridor clear, if enough is left."""
        yielding = []
        for distance, other in self._jumps.along(jump.corridor):
            if distance > jump.corridor.front:
                break
            periods = jump.periods_apart(other)
            if periods is None or periods[0] < fewest:
                return False
            jump.shorten(periods[0])
            yielding.append((other, periods[1]))

        tiles = []
        for distance, tile in self._world.tiles_along(jump.corridor):
            if distance > jump.corridor.front:
                break
            if self.walk.has_ant_on(tile.key):
                jump.shorten(jump.periods_clear_of(tile.strip))
                if jump.periods < fewest:
                    return False
            else:
                tiles.append(tile)

        for tile in tiles:
            self.walk.close(tile.key)
        for other, other_periods in yielding:
            if other.corridor.overlaps(jump.corridor):
                other.shorten(other_periods)
                self._register(other)
        self._register(jump)
        return True


def _land(jump: Jump, step: int, rule: AntRule, world: World) -> Walkers:
    """Change a world by all that a convoy has done until that step, and return its ants."""
    convoy = jump.convoy
    periods, extra_steps = divmod(step - jump.start, convoy.cycle.period)
    ants = convoy.jump(world, periods) if periods else convoy.ants
    if not extra_steps:
        return ants
    # Part of a period stays within the window, where no other ant has been.
    walk = Walk(rule, None, world)
    walk.add(ants)
    walk.step(extra_steps)
    return walk.walkers()


def _fewest_periods(convoy: Convoy) -> int:
    """The length of the shortest jump that is worth taking. A larger window costs more to prove."""
    moves = SHORTEST_JUMP * (1 + len(convoy.window) // _SMALL_WINDOW)
    return max(_FEWEST_PERIODS, moves // (convoy.cycle.period * len(convoy.ants)))
