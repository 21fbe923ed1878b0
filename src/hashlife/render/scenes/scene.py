"""One interface to everything that can be drawn: patterns, their ages and trails, and ants."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import pairwise, starmap
from math import dist
from typing import NamedTuple

from hashlife.cells.box import Box
from hashlife.render.camera import Camera, Pixels, Viewport
from hashlife.render.themes import (
    BACKGROUND,
    FIRST_INK,
    MARK,
    OFF_BOARD,
    Palette,
    Theme,
)
from hashlife.support.control import UNWATCHED, Control

_LARGEST_FRAMED_BOARD = 4096
_FEW_SWATCHES = 9
_MOST_SWATCHES = 32
_LONGEST_STEP_IN_GRADIENT = 40
"""How far apart neighbouring colours may be, as red, green and blue, and still seem to blend."""

_LEAST_BADGE_RADIUS = 8
_AHEAD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_ARROW = (0.75, 0), (-0.55, 0.6), (-0.25, 0), (-0.55, -0.6)  # ahead and aside, in radii

TRAIL_LETTER = "."

Point = tuple[float, float]


class Badge(NamedTuple):
    """A disc, large enough to find at any zoom, with an arrow that shows the heading."""

    x: float
    y: float
    radius: float
    arrow: list[Point]


class Mark(NamedTuple):
    """An ant, and where it is: a cell, or in a raster a pixel."""

    x: int
    y: int
    heading: str

    def badge(self, camera: Camera) -> Badge:
        """What points the ant out, in the pixels of a picture."""
        left, top = camera.hidden
        x = (self.x + 0.5) * camera.scale - left
        y = (self.y + 0.5) * camera.scale - top
        radius = max(0.45 * camera.scale, _LEAST_BADGE_RADIUS)
        dx, dy = (0.8 * radius * part for part in _AHEAD[self.heading])
        arrow = [
            (x + ahead * dx - aside * dy, y + ahead * dy + aside * dx) for ahead, aside in _ARROW
        ]
        return Badge(x, y, radius, arrow)


class Swatch(NamedTuple):
    """A part of a legend: a colour or a range of them, and the words on either side."""

    before: str
    colours: Palette
    after: str = ""


def numbered_swatches(noun: str, colours: Palette) -> list[Swatch]:
    """The legend of things that are numbered from 1, such as states. One alone needs none.

    Each colour has its own swatch, unless there are too many or they form a long gradient.
    """
    if len(colours) == 1:
        return []
    is_gradient = max(starmap(dist, pairwise(colours))) <= _LONGEST_STEP_IN_GRADIENT
    if len(colours) > (_FEW_SWATCHES if is_gradient else _MOST_SWATCHES):
        return [Swatch(f"{noun} 1", colours, str(len(colours)))]
    labels = [f"{noun} 1", *map(str, range(2, len(colours) + 1))]
    return [Swatch(label, (colour,)) for label, colour in zip(labels, colours, strict=True)]


class Raster(NamedTuple):
    """What a scene looks like through a viewport."""

    pixels: Pixels
    """Indices into the palette, which is the same for every view of a scene and its future."""
    palette: Palette
    marks: tuple[Mark, ...]
    letters: str = ""
    """What the first inks are in plain text. Any other is "o"."""

    def without_trail(self) -> Raster:
        """The raster for a medium in which a trail could not be told from live cells."""
        end = FIRST_INK + self.letters.count(TRAIL_LETTER)
        pixels = self.pixels.copy()
        pixels[(pixels >= FIRST_INK) & (pixels < end)] = BACKGROUND
        return self._replace(pixels=pixels)

    def with_marks(self) -> Pixels:
        """The pixels with the marks painted in, for when there is no room to draw more."""
        pixels = self.pixels.copy()
        for x, y, _ in self.marks:
            pixels[y, x] = MARK
        return pixels


class Scene(ABC):
    """A pattern or some ants at one time, which can be drawn or advanced. It never changes."""

    unit = "generation"
    time: int
    rule: str
    name: str | None = None
    board: Box | None = None
    """The board, if there is one. A side of 0 is infinite."""
    marks: tuple[Mark, ...] = ()
    is_hexagonal = False
    shows_past = False
    """Whether it looks different according to the generations before."""

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def box(self) -> Box | None:
        """The bounding box of everything that is drawn."""

    @abstractmethod
    def advance(self, count: int, control: Control = UNWATCHED) -> Scene: ...

    @abstractmethod
    def _paint(self, viewport: Viewport, theme: Theme) -> Pixels:
        """The cells in their inks, on the background."""

    @abstractmethod
    def _inks(self, theme: Theme) -> Palette: ...

    @abstractmethod
    def legend(self, theme: Theme) -> list[Swatch]:
        """What the colours mean, if they need explaining."""

    @property
    def letters(self) -> str:
        """As `Raster.letters`."""
        return ""

    def population_in(self, box: Box) -> int | None:
        """The population within a box, if it is quick to count."""
        return None

    @property
    def frame(self) -> Box | None:
        """What to show if nobody says: a board of ordinary size, or else the cells."""
        board = self.board
        if board and all(0 < side <= _LARGEST_FRAMED_BOARD for side in (board.width, board.height)):
            return board
        return self.box

    @property
    def focus(self) -> Box | None:
        """The frame without the ships that have escaped."""
        return self.frame

    def draw(self, viewport: Viewport, theme: Theme) -> Raster:
        pixels = self._paint(viewport, theme)
        if self.board:
            _paint_off_board(pixels, viewport, self.board)
        places = ((viewport.pixel_of(x, y), heading) for x, y, heading in self.marks)
        marks = tuple(Mark(*pixel, heading) for pixel, heading in places if pixel)
        return Raster(pixels, theme.palette(self._inks(theme)), marks, self.letters)


def _paint_off_board(pixels: Pixels, viewport: Viewport, board: Box) -> None:
    rows, columns = viewport.slices(board)
    outside = [pixels[: rows.start], pixels[rows.stop :]] if board.height else []
    outside += [pixels[:, : columns.start], pixels[:, columns.stop :]] if board.width else []
    for part in outside:
        part[part == BACKGROUND] = OFF_BOARD  # when zoomed far out, cells may spill a pixel
