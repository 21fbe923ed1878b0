"""Steps ants one move at a time, feeding tiles to the native loop as it asks for them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hashlife import _native
from hashlife.ants.ground.tiles import SIDE, Key, locate, square
from hashlife.ants.ground.world import Draft, World
from hashlife.ants.rule import AntRule
from hashlife.cells.box import Box, Cell, holds

HEADINGS = "NESW"
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Walker(NamedTuple):
    """One ant."""

    x: int
    y: int
    pose: int
    """Four times its state, plus the index of its heading."""
    stopped: int | None = None
    """The step in which it halted, or met the edge of the board."""


Walkers = dict[int, Walker]
"""Some ants, by their places in the order of moving."""


class Snapshot(NamedTuple):
    """The ants and their cells after some number of steps."""

    rule: AntRule
    board: Box | None
    world: World
    walkers: tuple[Walker, ...]
    steps: int


class Trace(NamedTuple):
    """What one ant read, and the pose that it had, in each of a series of steps."""

    colours: bytes
    poses: bytes


class Walk:
    """Some ants that are stepped over a world, which they change.

    `before_opening` is told the square of each tile before any of these ants steps on it.
    """

    def __init__(
        self,
        rule: AntRule,
        board: Box | None,
        world: World | Draft,
        steps: int = 0,
        before_opening: Callable[[Box], None] | None = None,
    ) -> None:
        self.steps = steps
        self.moving: set[int] = set()
        self.stopped: Walkers = {}
        """The ants that have halted, or met the edge of the board, in this walk."""
        self._board = board
        self._world = world
        self._before_opening = before_opening
        self._native = _native.AntWalk(rule.native)
        self._numbers: dict[Key, int] = {}  # what the native walk calls each open tile
        self._keys: list[Key] = []  # the reverse

    def add(self, walkers: Walkers) -> None:
        for index, walker in walkers.items():
            self.moving.add(index)
            self._place(index, walker)

    def remove(self, indices: Iterable[int]) -> Walkers:
        """Stop stepping these ants, and return them."""
        walkers = {index: self.walker(index) for index in indices}
        for index in walkers:
            self.moving.remove(index)
            self._native.remove(index)
        return walkers

    def walker(self, index: int) -> Walker:
        """One of the moving ants, as it is now."""
        number, i, j, pose = self._native.ant(index)
        corner = square(self._keys[number])
        return Walker(corner.x + i, corner.y + j, pose)

    def walkers(self) -> Walkers:
        """All the moving ants, in order."""
        return {index: self.walker(index) for index in sorted(self.moving)}

    def step(self, count: int, *, record: bool = False) -> None:
        end = self.steps + count
        while self.steps < end:
            self.step_towards(end, record=record)

    def step_towards(self, end: int, *, record: bool = False) -> None:
        """Step until `end`, but no further than the next step that opens a tile or stops an ant."""
        if not self.moving:
            self.steps = end
            return
        done, strays = self._native.run(end - self.steps, record)
        self.steps += done
        for index in strays:
            self._place_or_stop(index)

    def take_traces(self) -> dict[int, Trace]:
        """What has been recorded of each ant that is still moving, since the last call."""
        return {
            index: Trace(colours=moves[0::2], poses=moves[1::2])
            for index, moves in self._native.take_traces()
            if index in self.moving
        }

    def has_ant_on(self, key: Key) -> bool:
        return key in self._numbers and self._native.has_ant_on(self._numbers[key])

    def close(self, key: Key) -> None:
        """Make the ants open a tile again before they next step on it. None may be on it now."""
        if key in self._numbers:
            self._native.detach_tile(self._numbers.pop(key))

    def _place_or_stop(self, index: int) -> None:
        """Deal with an ant that paused the walk: it has left the board or its tile, or halted."""
        x, y, pose, _ = walker = self.walker(index)
        _, i, j, _ = self._native.ant(index)
        if self._board and not holds(self._board, x, y):
            dx, dy = STEPS[pose % 4]
            self._stop(index, Walker(x - dx, y - dy, pose))
        elif 0 <= i < SIDE and 0 <= j < SIDE:
            self._stop(index, walker)
        else:
            self._place(index, walker)

    def _stop(self, index: int, walker: Walker) -> None:
        self.remove([index])
        self.stopped[index] = walker._replace(stopped=self.steps)

    def _place(self, index: int, walker: Walker) -> None:
        key, i, j = locate(walker.x, walker.y)
        if key not in self._numbers:
            self._open(key)
        self._native.place(index, self._numbers[key], i, j, walker.pose)

    def _open(self, key: Key) -> None:
        if self._before_opening:
            self._before_opening(square(key))
        neighbours = [self._numbers.get((key[0] + dx, key[1] + dy)) for dx, dy in STEPS]
        cells = self._world.open(key)
        self._numbers[key] = self._native.add_tile(cells, self._area(key), neighbours)
        self._keys.append(key)

    def _area(self, key: Key) -> Box:
        """The part of a tile that is on the board, measured from the tile's corner."""
        if self._board is None:
            return Box(0, 0, SIDE, SIDE)
        corner = square(key)
        x = self._board.x - corner.x
        y = self._board.y - corner.y
        left = max(x, 0)
        top = max(y, 0)
        right = min(x + self._board.width, SIDE)
        bottom = min(y + self._board.height, SIDE)
        return Box(left, top, right - left, bottom - top)


def path(start: Cell, poses: bytes) -> list[Cell]:
    """The cells on which an ant stood while it had these poses, if the first is `start`."""
    x, y = start
    cells = [start]
    for pose in poses[1:]:
        dx, dy = STEPS[pose % 4]
        x += dx
        y += dy
        cells.append((x, y))
    return cells
