"""The scene of a pattern with a fading trail where cells have lately died."""

from __future__ import annotations

from collections import deque
from functools import cached_property

import numpy as np

from hashlife.cells.box import Box, enclosing
from hashlife.cells.plane import Plane
from hashlife.render.cell_scene import CellScene
from hashlife.render.scene import TRAIL_LETTER, Swatch
from hashlife.render.themes import BACKGROUND, FIRST_INK, Palette, Theme, blend, ramp
from hashlife.render.viewport import Pixels, Viewport
from hashlife.support.control import UNWATCHED, Control

DEFAULT_LENGTH = 16

_MOST_SHADES = 8
_FAINTEST = 0.1
_STRONGEST = 0.55


class TrailScene(CellScene):
    """Another scene, in front of the cells that were alive in the last `length` generations."""

    shows_past = True

    def __init__(self, front: CellScene, length: int, past: tuple[Plane, ...] = ()) -> None:
        super().__init__(front.document)
        self.front = front
        self.length = length
        self.past = past
        """The generations before this one, oldest first."""
        self._shades = min(length, _MOST_SHADES)

    @cached_property
    def box(self) -> Box | None:
        return enclosing(cells.box for cells in (self.cells, *self.past))

    @cached_property
    def focus(self) -> Box | None:
        if self.front.focus == self.front.frame:
            return self.frame
        return self.front.focus

    def advance(self, count: int, control: Control = UNWATCHED) -> TrailScene:
        """The scene `count` generations later. Only the last `length` are run one at a time."""
        jump = max(count - self.length, 0)
        front = self.front.advance(jump, control)
        past = deque(() if jump else self.past, maxlen=self.length)
        for _ in range(jump, count):
            past.append(front.cells)
            front = front.advance(1, control)
        return TrailScene(front, self.length, tuple(past))

    def legend(self, theme: Theme) -> list[Swatch]:
        fading = Swatch("dead for 1", self._trail_inks(theme)[::-1], f"{self.length:,}")
        return [*self.front.legend(theme), fading]

    @property
    def letters(self) -> str:
        return TRAIL_LETTER * self._shades + self.front.letters

    def _paint(self, viewport: Viewport, theme: Theme) -> Pixels:
        # The trail has the first inks, since where pixels share a character the highest ink wins.
        pixels = np.zeros((viewport.height, viewport.width), np.uint8)
        for ink, cells in self._bands.items():
            pixels[viewport.shades(cells) != 0] = ink
        front = self.front._paint(viewport, theme)
        return np.where(front == BACKGROUND, pixels, front + np.uint8(self._shades))

    @cached_property
    def _bands(self) -> dict[int, Plane]:
        """The cells of each of the trail's inks, from the faintest to the strongest."""
        bands: dict[int, list[Plane]] = {}
        for place, cells in enumerate(self.past, self.length - len(self.past)):
            if cells:
                bands.setdefault(FIRST_INK + place * self._shades // self.length, []).append(cells)
        return {ink: Plane.union_of(planes) for ink, planes in bands.items()}

    def _inks(self, theme: Theme) -> Palette:
        return *self._trail_inks(theme), *self.front._inks(theme)

    def _trail_inks(self, theme: Theme) -> Palette:
        """The trail is grey where colours already mean something, and otherwise warm."""
        tint = theme.muted if self.front.legend(theme) else theme.age[1]
        ends = tuple(blend([theme.background, tint], share) for share in (_STRONGEST, _FAINTEST))
        return ramp(ends, self._shades)[::-1]
