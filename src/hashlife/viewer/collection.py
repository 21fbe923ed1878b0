"""A file of many patterns, which is read only a little further than the user has gone."""

from __future__ import annotations

from collections.abc import Iterable
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from hashlife.support.control import UNWATCHED, Control

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry

_SECONDS_TO_LOOK_AHEAD = 0.1
"""Enough to count the patterns of most files."""


class Collection:
    """The patterns of a file, a folder or a zip."""

    def __init__(self, entries: Iterable[Entry | None]) -> None:
        self.found: list[Entry] = []
        self.is_complete = False
        self._unread = filter(None, entries)

    def look_past(self, number: int, control: Control = UNWATCHED) -> None:
        """Find the patterns up to that one, counting from 1, and some of any that follow it."""
        while not self.is_complete and len(self.found) <= number:
            self._find_next()
            control.reached(len(self.found))
        deadline = monotonic() + _SECONDS_TO_LOOK_AHEAD
        while not self.is_complete and monotonic() < deadline:
            self._find_next()

    def _find_next(self) -> None:
        if entry := next(self._unread, None):
            self.found.append(entry)
        else:
            self.is_complete = True


class Bookmark(NamedTuple):
    """Which pattern of a collection is open, counting from 1."""

    collection: Collection
    number: int
