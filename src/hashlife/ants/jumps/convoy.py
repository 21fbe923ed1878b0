"""Proves that ants repeat themselves, and jumps them ahead.

A convoy is one ant or more that, in one period, all move by the same step and regain their poses.
Sort the cells that they visit into lanes: two cells are in one lane if they are a whole number of
steps apart. Filled in from its rear cell to its front cell, each lane is a part of the convoy's
window. Each period, the window moves on a step: it leaves the rear cells behind, and takes in one
new cell ahead of each front.

The next period is a copy of this one if the window then holds what it held before. For all cells
but the new ones that is checked once, and then holds by induction. So the convoy repeats for as
long as the cells ahead of each front have the colour that the front had, the window stays on the
board, and no other ant comes near, which simulation.py sees to.
A step of (0, 0) is a cycle, with no fronts at all.

A `Jump` is a convoy on its way, and works out how far it may go without meeting another.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from hashlife.ants.ground.roads import Road, Strand
from hashlife.ants.ground.strips import Strip, dot
from hashlife.ants.ground.tiles import Tile, square
from hashlife.ants.ground.world import Draft, Part, World, layers_within
from hashlife.ants.rule import AntRule
from hashlife.ants.walk import Trace, Walk, Walker, Walkers, path
from hashlife.cells.box import Box, Cell, box_of, contact, enclosing, moved, swept
from hashlife.cells.cycle import Cycle
from hashlife.support import limits

_FIRST_BATCH = 8  # parts of the world that are compared with what a convoy expects


@dataclass(frozen=True, eq=False)
class Convoy:
    """Ants that repeat themselves, as they are at the start of their first period."""

    ants: Walkers
    cycle: Cycle
    window: dict[Cell, int]
    """The colour of each cell in the window."""
    fronts: list[Cell]
    rears: dict[Cell, int]
    """The colour with which each rear cell is left behind."""

    @property
    def step(self) -> Cell:
        return self.cycle.dx, self.cycle.dy

    @cached_property
    def strip(self) -> Strip:
        """A strip that holds the window, and points the way that the convoy moves."""
        return Strip.around(self.window, self.step)

    def periods_on_board(self, board: Box | None, most: int) -> int:
        """How many times, up to `most`, the window can move on and still be on the board."""
        if board is None:
            return most
        box = box_of(self.window)
        # The window is all on the board exactly when it overlaps this.
        inner = board.grown(1 - box.width, 1 - box.height)
        periods = contact(box, self.step, inner, 0, most + 1)
        return periods[-1] if periods else 0

    def periods_unhindered(self, world: World, most: int) -> int:
        """How many times, up to `most`, the window can move on and take in what it expects.

        The answer may fall a little short. The world is searched from near to far, in batches of
        doubling size, so that nothing much beyond the first obstacle is looked at.
        """
        if not self.fronts or not most:
            return most
        fronts = Strip.around(self.fronts, self.step)
        parts: list[Part] = []
        batch = _FIRST_BATCH
        for distance, part in world.parts_along(fronts.swept(self.step, most)):
            if len(parts) == batch:
                batch *= 2
                searched = fronts.steps_before(distance, self.step)
                if searched > 0 and (periods := self._periods_among(parts, searched)) < searched:
                    return periods
            parts.append(part)
        return self._periods_among(parts, most)

    def _periods_among(self, parts: list[Part], most: int) -> int:
        """The same as `periods_unhindered`, given every part that the fronts may meet."""
        box = box_of(self.fronts)
        last_meeting = 0
        for part in parts:
            bounds = square(part.key) if isinstance(part, Tile) else part.box
            if meeting := contact(box, self.step, bounds, 1, most + 1):
                last_meeting = max(last_meeting, meeting[-1])
        actual = layers_within(parts, swept(box, self.step, last_meeting))
        # All is blank after the last meeting, so one more period speaks for the rest.
        expected = self._cells_ahead(min(last_meeting + 1, most))
        mismatches = []
        for colour, cells in expected.layers.items():
            if colour == 0:
                mismatches += [cells & plane for plane in actual.values()]
            else:
                mismatches.append(cells - actual[colour] if colour in actual else cells)
        obstacle = enclosing(plane.box for plane in mismatches)
        if obstacle is None:
            return most
        return contact(box, self.step, obstacle, 1, most + 1).start - 1

    def jump(self, world: World, periods: int) -> Walkers:
        """Change the world as that many periods would, and return the ants as they then are."""
        for cell in self.window:
            world[cell] = 0
        ahead = self._cells_ahead(periods).strands
        if consumed := Road.of(self.step, (strand for strand in ahead if strand.colour)):
            world.erase(consumed)
        offset = moved((0, 0), self.step, periods)
        for cell, colour in self.window.items():
            world[moved(cell, offset)] = colour
        behind = (Strand(rear, periods, colour) for rear, colour in self.rears.items() if colour)
        if road := Road.of(self.step, behind):
            world.lay(road)
        return {
            index: Walker(*moved((ant.x, ant.y), offset), ant.pose)
            for index, ant in self.ants.items()
        }

    def _cells_ahead(self, periods: int) -> Road:
        """The cells that the window takes in, with the colours that it expects."""
        strands = (
            Strand(moved(front, self.step), periods, self.window[front]) for front in self.fronts
        )
        return Road(self.step, tuple(strands))


def convoy_of(ants: Walkers, period: int, rule: AntRule, world: World) -> Convoy | None:
    """The convoy that some ants form, if a trial of one period on their own shows that they do."""
    draft = Draft(world)
    trial = Walk(rule, None, draft)
    trial.add(ants)
    trial.step(period, record=True)
    after = trial.walkers()
    if trial.stopped or any(after[index].pose != ant.pose for index, ant in ants.items()):
        return None
    steps = {(after[index].x - ant.x, after[index].y - ant.y) for index, ant in ants.items()}
    if len(steps) > 1:
        return None
    cycle = Cycle(period, *steps.pop())
    visited = _first_reads(ants, trial.take_traces())
    if cycle.moves:
        return _moving_convoy(ants, cycle, visited, draft)
    if all(draft[cell] == colour for cell, colour in visited.items()):
        return Convoy(ants, cycle, visited, [], {})
    return None


def _first_reads(ants: Walkers, traces: dict[int, Trace]) -> dict[Cell, int]:
    """The cells that the ants visited, and the colour that each had at first."""
    reads_by_ant = [
        zip(path((ant.x, ant.y), traces[index].poses), traces[index].colours, strict=True)
        for index, ant in sorted(ants.items())
    ]
    reads: dict[Cell, int] = {}
    for reads_in_step in zip(*reads_by_ant, strict=True):
        for cell, colour in reads_in_step:
            reads.setdefault(cell, colour)
    return reads


def _moving_convoy(
    ants: Walkers, cycle: Cycle, visited: dict[Cell, int], after: Draft
) -> Convoy | None:
    """The convoy, if the period moved the colours in every lane on by one step."""
    step = cycle.dx, cycle.dy
    axis = 0 if cycle.dx else 1
    lanes = defaultdict(list)
    for cell in visited:
        place = cell[axis] // step[axis]
        lanes[moved(cell, step, -place)].append(place)
    if sum(max(places) - min(places) for places in lanes.values()) > limits.ANT_PERIOD:
        return None
    window: dict[Cell, int] = {}
    fronts = []
    rears = {}
    for origin, places in lanes.items():
        cell = moved(origin, step, min(places))
        rears[cell] = after[cell]
        window[cell] = visited[cell]
        for _ in range(max(places) - min(places)):
            expected = window[cell]
            cell = moved(cell, step)
            if after[cell] != expected:
                return None
            window[cell] = visited.get(cell, expected)
        fronts.append(cell)
    return Convoy(ants, cycle, window, fronts, rears)


@dataclass(eq=False)
class Jump:
    """A convoy that set out at step `start`, and is proved to repeat for so many periods."""

    convoy: Convoy
    start: int
    periods: int
    shortened: bool = False
    """Whether other ants cut it short, so that the convoy may well be able to go on."""

    @property
    def end(self) -> int:
        return self.start + self.periods * self.convoy.cycle.period

    @property
    def corridor(self) -> Strip:
        """A strip that holds the convoy's window from the start to the end."""
        return self.convoy.strip.swept(self.convoy.step, self.periods)

    def periods_by(self, step: int) -> int:
        """The whole periods from the start to that step."""
        return (step - self.start) // self.convoy.cycle.period

    def window_at(self, step: int) -> Strip:
        """A strip that holds the convoy's window at that step."""
        return self.convoy.strip.moved(moved((0, 0), self.convoy.step, self.periods_by(step)))

    def shorten(self, periods: int) -> None:
        if periods < self.periods:
            self.periods = periods
            self.shortened = True

    def periods_clear_of(self, obstacle: Strip) -> int:
        """The most periods for which the corridor would miss an obstacle, or -1 if none."""
        most = -1
        for axis, gap in self.convoy.strip.gaps(obstacle):
            approach = self._approach(axis)
            most = max(most, gap // approach if approach else self.periods)
        return most

    def periods_apart(self, earlier: Jump) -> tuple[int, int] | None:
        """How many periods this jump and an earlier one can each have, with corridors apart.

        Any line between the two windows keeps the corridors apart until the convoys have closed
        the gap across it. The line that lasts longest is chosen, so where two corridors cross, the
        convoy that would arrive second gives way. There is no answer if no line lasts until now.
        """
        period = self.convoy.cycle.period
        other_period = earlier.convoy.cycle.period
        best = None
        latest = self.start
        for (x, y), gap in self.convoy.strip.gaps(earlier.convoy.strip):
            # The speeds and the gap are all multiplied by both periods, to keep them whole.
            speed = self._approach((x, y)) * other_period
            other_speed = earlier._approach((-x, -y)) * period
            if not speed and not other_speed:
                return self.periods, earlier.periods
            head_starts = speed * self.start + other_speed * earlier.start
            closed_at = (gap * period * other_period + head_starts) // (speed + other_speed)
            if closed_at >= latest:
                latest = closed_at
                best = (
                    self.periods_by(closed_at) if speed else self.periods,
                    earlier.periods_by(closed_at) if other_speed else earlier.periods,
                )
        return best

    def _approach(self, axis: Cell) -> int:
        """How much further along an axis the corridor reaches with each period."""
        return max(dot(self.convoy.step, axis), 0)
