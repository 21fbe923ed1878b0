"""Watches a run without simulating the ships that have escaped, which are most of a long one.

In Life, if no live cell has x + y above some number, then two generations later none has it above
that number plus one, and likewise along the other diagonals. Gliders and the standard spaceships go
at just that speed limit. So once such a ship is ahead of all other cells, nothing can ever catch
it, and it is set aside: its cells are counted by arithmetic, and put back where they must be.

The limit is checked for each rule. Under a rule that does not have it, every cell is simulated.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import lru_cache
from operator import add

from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.ash.pieces import Piece, shape_classifier
from hashlife.analysis.periods.cycles import periodic_at
from hashlife.cells.box import Box, Cell, box_of, encloses, enclosing
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.islands import Shape, islands, shape_offsets
from hashlife.engine.populations import COMMON_PERIOD, Watched, watch
from hashlife.engine.running import advance
from hashlife.rules.rule import Rule
from hashlife.rules.symmetries import SQUARE_SYMMETRIES
from hashlife.support.control import Control

_DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_LEAD = 6
"""Cells with a common neighbour are at most 4 apart in x + y, and a front can gain 1 for a time."""

_LEG = 4096
"""The generations between two searches for ships."""
_FAR = 512
"""There is no search until some cell is this far from where the pattern began."""
_WIDEST = 2**32
_MOST_CELLS_TO_SEARCH = 5000
_GENERATIONS_PER_TILE = 3
"""A ship that is set aside still counts as the work that it would be, on which limits depend."""


class EscapeWatcher:
    """Watches the stretches of one run."""

    def __init__(self, start: Configuration) -> None:
        self._home = start.cells.box or Box(0, 0, 0, 0)
        """A box that grows to hold all that is found not to be a ship. It is not searched."""
        self._whole = start
        """The end of the latest stretch."""
        self._rest = start
        """The latest cells, without the ships that are set aside."""
        self._aside = _EscapedShips()

    def watch(
        self,
        start: Configuration,
        count: int,
        control: Control,
        *,
        stop_if_calm_after: int,
        most_cells: int,
    ) -> Watched:
        """The same as `watching.watch`."""
        if start is not self._whole:
            self._rest = start
            self._aside = _EscapedShips()
        populations: list[int] = []
        work = 0
        while True:
            done = len(populations)
            leg = count - done
            if self._is_worth_searching():
                leg = min(leg, _LEG)
                self._set_ships_aside()
            ships_cells = self._aside.populations_after(self._rest.generation)
            watched = watch(
                self._rest,
                leg,
                control,
                stop_if_calm_after=max(stop_if_calm_after - done, 0),
                most_cells=max(most_cells - min(ships_cells), 0),
            )
            self._rest = watched.end
            ran = len(watched.populations)
            populations += map(add, watched.populations, itertools.cycle(ships_cells))
            work += watched.work + self._aside.count * ran // _GENERATIONS_PER_TILE
            if ran < leg or len(populations) == count or populations[-1] > most_cells:
                self._whole = self._aside.put_back(self._rest)
                return Watched(self._whole, populations, work)

    def _is_worth_searching(self) -> bool:
        cells, rule, _, _ = self._rest
        if cells.box is None or cells.side > _WIDEST:
            return False
        has_spread = not encloses(self._home.grown(_FAR, _FAR), cells.box)
        return (has_spread or self._aside.count > 0) and has_speed_limit(rule)

    def _set_ships_aside(self) -> None:
        now = self._rest
        by_velocity = Ash(now, self._ships_outside_home()).by_velocity
        for velocity, ships in by_velocity.items():
            others = [self._home]
            for other_velocity, other_ships in by_velocity.items():
                if other_velocity != velocity:
                    others += (ship.sphere_of_influence for ship in other_ships)
            choices = (_leaders(ships, others, way) for way in _diagonals_at_limit(velocity))
            if leaders := max(choices, key=len, default=[]):
                escaped = Ash(now, leaders)
                cells = escaped.at(0)
                assert escaped.cycle
                self._aside.add(now.with_cells(cells), escaped.cycle, len(leaders))
                self._rest = now.with_cells(self._rest.cells - cells)

    def _ships_outside_home(self) -> list[Piece]:
        """The ships outside the home, which then grows to hold all other cells."""
        now = self._rest
        outside = now.cells - now.cells.crop(self._home)
        if outside.population > _MOST_CELLS_TO_SEARCH:
            self._home = enclosing([self._home, outside.box]) or self._home
            return []
        classify = shape_classifier(now.rule, now.parity, COMMON_PERIOD)
        ships = []
        boxes = [self._home]
        for shape, x, y in islands(now.with_cells(outside), COMMON_PERIOD):
            kind = classify(shape)
            if kind and kind.cycle.moves and COMMON_PERIOD % kind.cycle.period == 0:
                ships.append(Piece(kind, x, y))
            else:
                left, top, width, height = _box_of_shape(shape)
                boxes.append(Box(x + left, y + top, width, height))
        self._home = enclosing(boxes) or self._home
        return ships


class _EscapedShips:
    """Ships that nothing will ever touch, and whose periods divide `COMMON_PERIOD`."""

    def __init__(self) -> None:
        self.count = 0
        self._by_cycle: dict[Cycle, Configuration] = {}
        self._populations = [0] * COMMON_PERIOD
        """Their cells at each generation, by its remainder."""

    def add(self, ships: Configuration, cycle: Cycle, count: int) -> None:
        self.count += count
        for time, population in enumerate(watch(ships, COMMON_PERIOD).populations, 1):
            self._populations[(ships.generation + time) % COMMON_PERIOD] += population
        if cycle in self._by_cycle:
            ships = ships.with_cells(self._at(cycle, ships.generation) | ships.cells)
        self._by_cycle[cycle] = ships

    def populations_after(self, generation: int) -> list[int]:
        """Their cells in each of the next `COMMON_PERIOD` generations."""
        first = (generation + 1) % COMMON_PERIOD
        return self._populations[first:] + self._populations[:first]

    def put_back(self, rest: Configuration) -> Configuration:
        ships = [self._at(cycle, rest.generation) for cycle in self._by_cycle]
        return rest.with_cells(Plane.union_of([*ships, rest.cells]))

    def _at(self, cycle: Cycle, generation: int) -> Plane:
        ships = self._by_cycle[cycle]
        return periodic_at(ships, cycle, generation - ships.generation)


@lru_cache(maxsize=64)
def has_speed_limit(rule: Rule) -> bool:
    """Whether live cells advance along a diagonal by at most one in two generations.

    It is tried for every state of the cells that could affect (0, 0) from behind x + y = -2.
    """
    is_like_life = rule.states == 2 and rule.reach == 1 and not rule.alternates
    if not is_like_life or set(rule.symmetries) != set(SQUARE_SYMMETRIES):
        return False
    corner = [(-2, -2), (-2, -1), (-1, -2), (-2, 0), (-1, -1), (0, -2)]
    states = list(itertools.product((False, True), repeat=len(corner)))
    spacing = 8
    lefts = range(0, spacing * len(states), spacing)
    trials = Plane.of(
        (left + x, y)
        for left, state in zip(lefts, states, strict=True)
        for x, y in itertools.compress(corner, state)
    )
    start = Configuration(trials, rule)
    later = advance(start, 1).cells | advance(start, 2).cells
    return not any((left, 0) in later for left in lefts)


def _diagonals_at_limit(velocity: Cycle) -> Iterator[Cell]:
    period, dx, dy = velocity
    return ((east, south) for east, south in _DIAGONALS if 2 * (east * dx + south * dy) >= period)


def _leaders(ships: list[Piece], others: list[Box], diagonal: Cell) -> list[Piece]:
    """The ships that are clearly ahead, along the diagonal, of the other ships and of the boxes."""
    front = max(_span(box, diagonal)[1] for box in others)
    in_order = sorted(ships, key=lambda ship: _span(ship.sphere_of_influence, diagonal))
    for index, ship in enumerate(in_order):
        tail, head = _span(ship.sphere_of_influence, diagonal)
        if tail - front >= _LEAD:
            return in_order[index:]
        front = max(front, head)
    return []


def _span(box: Box, diagonal: Cell) -> tuple[int, int]:
    """How far the hindmost and the foremost cell of a box are along the diagonal."""
    east, south = diagonal
    xs = east * box.x, east * (box.x + box.width - 1)
    ys = south * box.y, south * (box.y + box.height - 1)
    return min(xs) + min(ys), max(xs) + max(ys)


@lru_cache(maxsize=256)
def _box_of_shape(shape: Shape) -> Box:
    return box_of(shape_offsets(shape))
