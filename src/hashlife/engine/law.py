"""The questions that analysis asks of the engines, about cells on the unbounded plane."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hashlife import _native, limits
from hashlife.engine import tiles, unbounded
from hashlife.engine.clock import Clock, Cycle, Progress
from hashlife.plane import Plane
from hashlife.rule import Rule

_BRIEF = 1024
"""HashLife has nothing to gain in so few generations of a small pattern."""
_SMALL = 20_000  # cells


class Watch(NamedTuple):
    cells: Plane
    populations: list[int]
    """After each generation that was run."""
    work: int
    """The tiles that were worked out: a measure of time that is the same on every machine."""


class Law(NamedTuple):
    """A rule as it acts from some generation. Only one that alternates has a parity of 1."""

    rule: Rule
    parity: int

    @staticmethod
    def at(rule: Rule, generation: int) -> Law:
        return Law(rule, generation % 2 if rule.alternates else 0)

    def later(self, generations: int) -> Law:
        return Law.at(self.rule, self.parity + generations) if self.rule.alternates else self

    def advance(self, cells: Plane, count: int, progress: Progress | None = None) -> Plane:
        clock = Clock(*self, progress)
        if 0 < count <= _BRIEF and cells.population <= _SMALL and tiles.fit(cells):
            return tiles.advance(cells, count, clock)
        return unbounded.hand_over(cells, count, clock)

    def phases(self, cells: Plane, count: int) -> Iterator[Plane]:
        """That many generations, from this one on."""
        for phase in range(count):
            yield (cells := self.later(phase - 1).advance(cells, 1) if phase else cells)

    def watch(
        self,
        cells: Plane,
        count: int,
        patience: int | None = None,
        progress: Progress | None = None,
        most_cells: int = 2**63,
    ) -> Watch:
        """Run cells that are `watchable` for up to `count` generations, and at least one.

        It stops if there come to be over `most_cells`, or if after `patience` generations the
        population repeats every twelve.
        """
        clock = Clock(*self, progress)
        tree, dx, dy, populations, work = _native.watch(
            cells.tree,
            clock.native_rule,
            count,
            count if patience is None else min(patience, count),
            most_cells,
            clock.native_run(),
        )
        return Watch(Plane(tree, cells.x + dx, cells.y + dy), populations, work)

    def islands(self, cells: Plane, window: int) -> list[tuple[str, int, int]]:
        """Parts of `watchable` cells that keep out of each other's reach for `window` generations.

        Each is a shape for `shape_cells`, and where its first cell is.
        """
        clock = Clock(*self)
        found = _native.islands(cells.tree, clock.native_rule, window, clock.native_run())
        left, top = cells.x, cells.y
        return [(shape, left + x, top + y) for shape, x, y in found]

    def objects(self, cells: Plane, period: int) -> list[str]:
        """The shapes of the least parts of periodic cells that need nothing from each other."""
        now, then = (self.rule.transitions[law.parity] for law in (self, self.later(1)))
        return [shape for shape, _, _ in _native.objects(cells.tree, now, then, period)]

    def cycle_within(self, cells: Plane, most: int) -> Cycle | None:
        """The least cycle of the cells, if its period is at most `most`."""
        watched, done = cells, 0
        compared, compared_at = cells, 0
        while done < most and watchable(watched):
            watched, populations, _ = self.later(done).watch(watched, min(most - done, done + 12))
            for period, population in enumerate(populations, done + 1):
                if population == cells.population and self.later(period) == self:
                    compared = self.later(compared_at).advance(compared, period - compared_at)
                    compared_at = period
                    if offset := compared.offset_from(cells):
                        return Cycle(period, *offset)
            done += len(populations)
        return None


def watchable(cells: Plane) -> bool:
    return cells.tree.level <= tiles.HIGHEST_LEVEL and cells.population <= limits.STUDIED_POPULATION


def shape_cells(shape: str) -> Plane:
    """An island's cells, with the first at (0, 0)."""
    return Plane(*_native.decode_points(shape))
