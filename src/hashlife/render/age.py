"""How long each cell has been alive."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import SupportsIndex

from hashlife import limits
from hashlife.count import as_count, whole
from hashlife.engine.clock import Progress
from hashlife.errors import ArgumentError, LimitError
from hashlife.pattern import Pattern
from hashlife.plane import Cell, Plane
from hashlife.render.progress import offset
from hashlife.text import brief

DEFAULT_CAP = 100


class Ages(Mapping[Cell, int]):
    """The age of each live cell, by (x, y). Get one from `hashlife.ages`. It never changes.

    A cell's age is the number of generations that it has been alive without a break, counting the
    present one. Any age over `cap` reads as `cap`.
    """

    def __init__(self, pattern: Pattern, cap: int, past: tuple[Plane, ...] = ()) -> None:
        self._pattern = pattern
        self._cap = cap
        self._past = past  # the generations before this one, oldest first

    @property
    def pattern(self) -> Pattern:
        return self._pattern

    @property
    def cap(self) -> int:
        return self._cap

    def advance(self, count: SupportsIndex | str, *, progress: Progress | None = None) -> Ages:
        """The ages `count` generations later. Only the last `cap` are run one at a time."""
        count = as_count(count)
        jump = max(count - (self._cap - 1), 0)
        pattern = self._pattern.advance(jump, progress=progress)
        past = deque(() if jump else self._past, maxlen=self._cap - 1)
        for done in range(jump, count):
            past.append(pattern._cells)
            pattern = pattern.advance(1, progress=offset(progress, done))
            if progress:
                progress(done + 1)
        return Ages(pattern, self._cap, tuple(past))

    @cached_property
    def _survivors(self) -> list[Plane]:
        """The cells whose age is at least 1, at least 2, and so on."""
        survivors = [self._pattern._cells]
        for earlier in reversed(self._past):
            survivors.append(survivors[-1] & earlier)
        return survivors

    def __getitem__(self, cell: Cell) -> int:
        if cell not in self._pattern:
            raise KeyError(cell)
        place = int(cell[0]), int(cell[1])
        return bisect_left(self._survivors, True, key=lambda cells: place not in cells)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._pattern)

    def __len__(self) -> int:
        return self._pattern.population

    def __bool__(self) -> bool:
        return bool(self._pattern)

    def __repr__(self) -> str:
        return f"<Ages up to {brief(self._cap)} of {self._pattern!r}>"

    def _repr_png_(self) -> bytes:
        from hashlife.render.picture import draw

        return draw(self).png()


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
    cap = whole(cap, "a cap")
    if cap < 1:
        raise ArgumentError("a cap must be at least 1")
    if cap > limits.AGE_CAP:
        raise LimitError(f"ages can be counted up to {limits.AGE_CAP:,} at most")
    return Ages(pattern, cap).advance(count, progress=progress)
