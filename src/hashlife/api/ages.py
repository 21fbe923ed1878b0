"""How long each cell has been alive."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from typing import SupportsIndex

from hashlife.api.pattern import Pattern, document_of
from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.pickling import stored_as
from hashlife.render.scenes.ageing import DEFAULT_CAP, Ageing
from hashlife.support import limits
from hashlife.support.control import Control, Progress
from hashlife.support.counts import as_count, whole
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief


@stored_as("Ages")
class Ages(Mapping[Cell, int]):
    """The age of each live cell, by (x, y). Get one from `hashlife.ages`. It never changes.

    A cell's age is the number of generations that it has been alive without a break, counting the
    present one. Any age over `cap` reads as `cap`.

    It is a mapping. Under a B0 rule, the ages are those of the cells that differ from the
    background.
    """

    def __init__(self, ageing: Ageing) -> None:
        self._ageing = ageing

    @property
    def pattern(self) -> Pattern:
        return Pattern(self._ageing.document)

    @property
    def cap(self) -> int:
        return self._ageing.cap

    def advance(self, count: SupportsIndex | str, *, progress: Progress | None = None) -> Ages:
        """The ages `count` generations later. Only the last `cap` are run one at a time."""
        control = Control.of(progress, self._ageing.document.configuration.generation)
        return Ages(self._ageing.advance(as_count(count), control))

    def __getitem__(self, cell: Cell) -> int:
        if cell not in self.pattern:
            raise KeyError(cell)
        return self._ageing.age_of((int(cell[0]), int(cell[1])))

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.pattern)

    def __len__(self) -> int:
        population = self.pattern.population
        if population > sys.maxsize:
            raise LimitError("there are too many cells for len(); use .pattern.population")
        return population

    def __bool__(self) -> bool:
        return bool(self.pattern)

    def __repr__(self) -> str:
        return f"<Ages up to {brief(self.cap)} of {self.pattern!r}>"

    def _repr_png_(self) -> bytes:
        from hashlife.render.picture import notebook_png
        from hashlife.render.scenes.patterns import AgeScene

        return notebook_png(AgeScene(self._ageing))


def ageing_of(ages: Ages) -> Ageing:
    """The internal value that an Ages wraps."""
    return ages._ageing


def ages(
    pattern: Pattern,
    count: SupportsIndex | str = 0,
    *,
    cap: SupportsIndex = DEFAULT_CAP,
    progress: Progress | None = None,
) -> Ages:
    """The ages of the cells `count` generations later. Those of `pattern` itself are of age 1."""
    if not isinstance(pattern, Pattern):
        raise ArgumentError(f"ages() takes a Pattern, not {type(pattern).__name__}")
    return ages_after((), pattern, cap).advance(count, progress=progress)


def ages_after(past: tuple[Plane, ...], pattern: Pattern, cap: SupportsIndex) -> Ages:
    """The ages in a pattern whose generations before were these, oldest first."""
    return Ages(Ageing(document_of(pattern), _as_cap(cap), past))


def _as_cap(cap: SupportsIndex) -> int:
    cap = whole(cap, "a cap")
    if cap < 1:
        raise ArgumentError("a cap must be at least 1")
    if cap > limits.AGE_CAP:
        raise LimitError(f"ages can be counted up to {limits.AGE_CAP:,} at most")
    return cap
