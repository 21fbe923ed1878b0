"""Whatever can be looked at, behind one interface."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hashlife import _native
from hashlife.ant import Ant
from hashlife.engine.clock import Progress
from hashlife.errors import ArgumentError
from hashlife.pattern import Pattern
from hashlife.plane import Box, Plane
from hashlife.render.age import Ages
from hashlife.render.themes import (
    BACKGROUND,
    FIRST_INK,
    INKS,
    MARK,
    OFF_BOARD,
    Palette,
    Theme,
    blend,
)
from hashlife.render.viewport import Pixels, Viewport

Drawable = Pattern | Ages | Ant

_LARGEST_FRAMED_BOARD = 4096
_DENSITY_INKS = 32
_DENSITY_OCTAVES = 8
_INKS_PER_DOUBLED_AGE = 2


class Mark(NamedTuple):
    """An ant, and where it is: a cell, or in a raster a pixel."""

    x: int
    y: int
    heading: str


class Raster(NamedTuple):
    pixels: Pixels
    """Indices into the palette, which is the same for every view of a scene and its future."""
    palette: Palette
    marks: tuple[Mark, ...]

    def with_marks(self) -> Pixels:
        """The pixels with the marks painted in, for when there is no room to draw more."""
        pixels = self.pixels.copy()
        for x, y, _ in self.marks:
            pixels[y, x] = MARK
        return pixels


class Scene(ABC):
    """Something at one moment. It never changes."""

    unit = "generation"
    time: int
    rule: str
    name: str | None = None
    board: Box | None = None
    """A side of 0 is infinite."""
    marks: tuple[Mark, ...] = ()

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def box(self) -> Box | None:
        """Of everything that is drawn."""

    @abstractmethod
    def advance(self, count: int, progress: Progress | None = None) -> Scene: ...

    @abstractmethod
    def _paint(self, viewport: Viewport) -> Pixels:
        """The cells in their inks, on the background."""

    @abstractmethod
    def _inks(self, theme: Theme) -> Palette: ...

    @property
    def frame(self) -> Box | None:
        """What to show if nobody says: a board of ordinary size, or else the cells."""
        board = self.board
        if board and all(0 < side <= _LARGEST_FRAMED_BOARD for side in (board.width, board.height)):
            return board
        return self.box

    def draw(self, viewport: Viewport, theme: Theme) -> Raster:
        pixels = self._paint(viewport)
        if self.board:
            _paint_off_board(pixels, viewport, self.board)
        places = ((viewport.pixel_of(x, y), heading) for x, y, heading in self.marks)
        marks = tuple(Mark(*pixel, heading) for pixel, heading in places if pixel)
        return Raster(pixels, theme.palette(self._inks(theme)), marks)


class CellScene(Scene):
    """A pattern, shaded by density when zoomed out."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        self.time, self.rule, self.name = pattern.generation, pattern.rule, pattern.name
        if board := pattern._rule.board:
            self.board = Box(*board.corner, board.width, board.height)

    @property
    def population(self) -> int:
        return self.pattern.population

    @property
    def box(self) -> Box | None:
        return self.pattern.bounding_box

    def advance(self, count: int, progress: Progress | None = None) -> Scene:
        return CellScene(self.pattern.advance(count, progress=progress))

    def _paint(self, viewport: Viewport) -> Pixels:
        shades = viewport.shades(self.pattern._cells)
        octaves = min(2 * viewport.zoom, _DENSITY_OCTAVES)
        inks = bytearray(shades).translate(_inks_by_shade(octaves))
        return np.frombuffer(inks, np.uint8).reshape(shades.shape)

    def _inks(self, theme: Theme) -> Palette:
        return ramp(theme.density, _DENSITY_INKS)


class AgeScene(CellScene):
    """A pattern coloured by age. A pixel of many cells takes the colour of the youngest."""

    def __init__(self, ages: Ages) -> None:
        super().__init__(ages.pattern)
        self.ages = ages

    def advance(self, count: int, progress: Progress | None = None) -> Scene:
        return AgeScene(self.ages.advance(count, progress=progress))

    def _paint(self, viewport: Viewport) -> Pixels:
        pixels = np.zeros((viewport.height, viewport.width), np.uint8)
        for ink, cells in self._bands.items():
            np.maximum(pixels, (viewport.shades(cells) != 0) * np.uint8(ink), out=pixels)
        return pixels

    @cached_property
    def _bands(self) -> dict[int, Plane]:
        """The cells of each ink. The younger they are, the higher it is."""
        survivors, bands = self.ages._survivors, _age_bands(self.ages.cap)
        least = [survivors[age - 1] for age in bands if age <= len(survivors)]
        exactly = [cells - older for cells, older in pairwise(least)] + least[-1:]
        return dict(zip(reversed(range(FIRST_INK, FIRST_INK + len(bands))), exactly, strict=False))

    def _inks(self, theme: Theme) -> Palette:
        return ramp(theme.age, len(_age_bands(self.ages.cap)))[::-1]


class AntScene(Scene):
    """Ants and their colours. A pixel of many cells takes the commonest colour but 0."""

    unit = "step"

    def __init__(self, ant: Ant) -> None:
        self.ant = ant
        self.time, self.rule, self.board = ant.steps, ant.rule, ant.board
        self.marks = tuple(map(Mark._make, ant.ants))

    @property
    def population(self) -> int:
        return self.ant.population

    @cached_property
    def box(self) -> Box | None:
        return hull([self.ant.bounding_box, *(Box(x, y, 1, 1) for x, y, _ in self.marks)])

    def advance(self, count: int, progress: Progress | None = None) -> Scene:
        return AntScene(self.ant.advance(count, progress=progress))

    def _paint(self, viewport: Viewport) -> Pixels:
        best = np.zeros((viewport.height, viewport.width), np.uint16)  # a shade above an ink
        for colour, cells in self.ant._layers().items():
            if cells:
                ranked = viewport.shades(cells) * np.uint16(256)
                ranked |= FIRST_INK + (colour - 1) % INKS
                np.maximum(best, ranked, out=best)
        inks: Pixels = best.astype(np.uint8)
        inks *= best >= 256
        return inks

    def _inks(self, theme: Theme) -> Palette:
        count = min(self.ant.colours - 1, INKS)
        return theme.states[:count] if count <= len(theme.states) else ramp(theme.states, count)


def scene_of(thing: Drawable) -> Scene:
    if isinstance(thing, Pattern):
        return CellScene(thing)
    if isinstance(thing, Ages):
        return AgeScene(thing)
    if isinstance(thing, Ant):
        return AntScene(thing)
    raise ArgumentError(f"only a Pattern, Ages or an Ant can be shown, not {type(thing).__name__}")


def hull(boxes: Iterable[Box | None]) -> Box | None:
    """The smallest box that holds them all."""
    real = [box for box in boxes if box]
    if not real:
        return None
    x, y = min(box.x for box in real), min(box.y for box in real)
    right = max(box.x + box.width for box in real)
    return Box(x, y, right - x, max(box.y + box.height for box in real) - y)


@cache
def ramp(stops: Palette, count: int) -> Palette:
    return tuple(blend(stops, index / max(count - 1, 1)) for index in range(count))


@cache
def _inks_by_shade(octaves: int) -> bytes:
    """Spreads the inks over the densities from one cell in 2^octaves up to solid."""
    span = _native.SHADES_PER_OCTAVE * octaves or 1
    depths = (max(1 - (255 - shade) / span, 0) for shade in range(1, 256))
    return bytes([0, *(FIRST_INK + round(depth * (_DENSITY_INKS - 1)) for depth in depths)])


def _age_bands(cap: int) -> list[int]:
    """The least age of each ink."""
    steps = max(math.ceil(math.log2(cap) * _INKS_PER_DOUBLED_AGE), 1)
    return sorted({round(cap ** (step / steps)) for step in range(steps + 1)})


def _paint_off_board(pixels: Pixels, viewport: Viewport, board: Box) -> None:
    rows, columns = viewport.slices(board)
    outside = [pixels[: rows.start], pixels[rows.stop :]] if board.height else []
    outside += [pixels[:, : columns.start], pixels[:, columns.stop :]] if board.width else []
    for part in outside:
        part[part == BACKGROUND] = OFF_BOARD  # when zoomed far out, cells may spill a pixel
