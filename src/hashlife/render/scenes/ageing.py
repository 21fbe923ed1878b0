"""Keeps track of how long each cell has been alive."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from functools import cached_property

from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.engine.running import advance
from hashlife.formats.document import Document
from hashlife.support.control import UNWATCHED, Control

DEFAULT_CAP = 100


class Ageing:
    """A pattern with enough of its past to tell ages up to `cap`. It never changes."""

    def __init__(
        self, document: Document, cap: int = DEFAULT_CAP, past: tuple[Plane, ...] = ()
    ) -> None:
        self.document = document
        self.cap = cap
        self.past = past
        """The generations before this one, oldest first."""

    def advance(self, count: int, control: Control = UNWATCHED) -> Ageing:
        """The pattern `count` generations later. Only the last `cap` are run one at a time."""
        start, notes = self.document
        jump = max(count - (self.cap - 1), 0)
        now = advance(start, jump, control)
        past = deque(() if jump else self.past, maxlen=self.cap - 1)
        for _ in range(jump, count):
            past.append(now.cells)
            now = advance(now, 1, control)
        return Ageing(Document(now, notes), self.cap, tuple(past))

    def edited(self, document: Document) -> Ageing:
        """Other cells at the same time. Those that stay keep their ages, and the rest are new."""
        cells = self.document.configuration.cells
        past = (*self.past[:-1], self.past[-1] & cells) if self.past else ()
        return Ageing(document, self.cap, past)

    @cached_property
    def survivors(self) -> list[Plane]:
        """The cells whose age is at least 1, at least 2, and so on."""
        survivors = [self.document.configuration.cells]
        for earlier in reversed(self.past):
            survivors.append(survivors[-1] & earlier)
        return survivors

    def age_of(self, cell: Cell) -> int:
        """The cell's age, or 0 if it is dead."""
        return bisect_left(self.survivors, True, key=lambda cells: cell not in cells)
