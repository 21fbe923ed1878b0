"""The scene of some ants."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from hashlife.ants.colony import Colony
from hashlife.cells.box import Box, enclosing
from hashlife.render.camera import Pixels, Viewport
from hashlife.render.scenes.scene import Mark, Scene, Swatch, numbered_swatches
from hashlife.render.themes import FIRST_INK, INKS, Palette, Theme
from hashlife.support.control import UNWATCHED, Control


class AntScene(Scene):
    """Ants and their colours. A pixel of many cells takes the commonest colour but 0."""

    unit = "step"

    def __init__(self, colony: Colony) -> None:
        self.colony = colony
        self.time = colony.snapshot.steps
        self.rule = str(colony.snapshot.rule)
        self.board = colony.snapshot.board
        self.marks = tuple(map(Mark._make, colony.positions))

    @property
    def population(self) -> int:
        return self.colony.snapshot.world.population

    @cached_property
    def box(self) -> Box | None:
        ants = (Box(x, y, 1, 1) for x, y, _ in self.marks)
        return enclosing([self.colony.snapshot.world.box, *ants])

    def advance(self, count: int, control: Control = UNWATCHED) -> Scene:
        return AntScene(self.colony.advance(count, control))

    def _paint(self, viewport: Viewport, theme: Theme) -> Pixels:
        # The high byte is a colour's shade and the low byte its ink, so the densest colour wins.
        best = np.zeros((viewport.height, viewport.width), np.uint16)
        for colour, cells in self.colony.layers.items():
            ranked = viewport.shades(cells) * np.uint16(256)
            ranked |= FIRST_INK + (colour - 1) % INKS
            np.maximum(best, ranked, out=best)
        inks: Pixels = best.astype(np.uint8)
        inks *= best >= 256
        return inks

    def _inks(self, theme: Theme) -> Palette:
        return theme.for_states(min(self.colony.snapshot.rule.colours - 1, INKS))

    def legend(self, theme: Theme) -> list[Swatch]:
        inks = self._inks(theme)
        colours = tuple(
            inks[index % INKS] for index in range(self.colony.snapshot.rule.colours - 1)
        )
        return numbered_swatches("colour", colours)
