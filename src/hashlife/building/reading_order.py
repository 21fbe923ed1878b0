"""Lists the cells of several planes in one reading order, from any place in that order.

The planes are cut into bands of rows, and a single row into bands of columns, until a band is short
enough to list. Counting a band's cells is quick, so whole bands are skipped.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import isqrt

from hashlife.cells.box import Box, enclosing
from hashlife.cells.plane import Plane

Entry = tuple[int, int, int]
"""A cell's y and x, and the number of its plane."""

_PAGE = 512
"""A band of up to this many cells is listed whole."""
_VAST_LENGTH = 2**32
"""A longer band also has its ends cut off, so that the first and last cells take few cuts."""


class _Band:
    def __init__(self, planes: dict[int, Plane]) -> None:
        self._planes = {number: plane for number, plane in planes.items() if plane}
        self.count = sum(plane.population for plane in self._planes.values())
        self._box = enclosing(plane.box for plane in self._planes.values()) or Box(0, 0, 1, 1)
        self.is_a_page = self.count <= _PAGE or self._box.width == self._box.height == 1

    def entries(self) -> list[Entry]:
        return sorted((y, x, number) for number, plane in self._planes.items() for x, y in plane)

    def cut(self) -> list[_Band]:
        """Narrower bands, in order."""
        x, y, width, height = self._box
        if height > 1:
            boxes = [Box(x, y + begin, width, end - begin) for begin, end in _spans(height)]
        else:
            boxes = [Box(x + begin, y, end - begin, 1) for begin, end in _spans(width)]
        return [
            _Band({number: plane.crop(box) for number, plane in self._planes.items()})
            for box in boxes
        ]

    @cached_property
    def parts(self) -> list[_Band]:
        """The same, kept for the next look-up."""
        return self.cut()


def _spans(length: int) -> Iterator[tuple[int, int]]:
    if length < _VAST_LENGTH:
        return pairwise([0, length // 2, length])
    return pairwise([0, isqrt(length), length // 2, length - isqrt(length), length])


class Listing:
    """The cells in reading order. One that is in several planes comes once for each."""

    def __init__(self, planes: list[Plane]) -> None:
        self._whole = _Band(dict(enumerate(planes)))
        self._latest_page: tuple[int, list[Entry]] = (0, [])
        """The place of its first entry, and its entries."""

    def __getitem__(self, place: int) -> Entry:
        """The entry at a place, which must be from 0 to one less than their number."""
        first, entries = self._latest_page
        if not 0 <= place - first < len(entries):
            first, entries = self._latest_page = self._page_with(place)
        return entries[place - first]

    def _page_with(self, place: int) -> tuple[int, list[Entry]]:
        first = 0
        band = self._whole
        while not band.is_a_page:
            for part in band.parts:
                if place < first + part.count:
                    band = part
                    break
                first += part.count
        return first, band.entries()

    def in_order(self, *, backwards: bool = False) -> Iterator[Entry]:
        """All the entries. No band is kept once it has been passed."""
        step = -1 if backwards else 1
        waiting = [self._whole]
        while waiting:
            band = waiting.pop()
            if band.is_a_page:
                yield from band.entries()[::step]
            else:
                waiting += band.cut()[::-step]
