"""The scenes of a pattern.

A `CellScene` shows the present alone, shaded by density or coloured by state. The other two show
the past as well: an `AgeScene` how long each cell has lived, and a `TrailScene` where cells died.
"""

from __future__ import annotations

import math
from collections import deque
from functools import cache, cached_property
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from hashlife import _native
from hashlife.cells.box import Box, encloses, enclosing
from hashlife.cells.plane import Plane
from hashlife.engine.running import advance
from hashlife.formats.document import Document
from hashlife.render.camera import Pixels, Viewport
from hashlife.render.scenes.ageing import Ageing
from hashlife.render.scenes.focus import focus_of
from hashlife.render.scenes.scene import TRAIL_LETTER, Scene, Swatch, numbered_swatches
from hashlife.render.scenes.state_colours import STATE_INKS, colours_of, inks_by_state
from hashlife.render.themes import BACKGROUND, FIRST_INK, Palette, Theme, blend, ramp
from hashlife.support.control import UNWATCHED, Control

_DENSITY_INKS = 32
_DENSITY_OCTAVES = 8
_INKS_PER_DOUBLED_AGE = 2
_STATE_LETTERS = ascii_uppercase[:24].ljust(STATE_INKS, "#")
"""States 1 to 24 have the letters that RLE gives them."""

DEFAULT_TRAIL_LENGTH = 16

_MOST_SHADES = 8
_FAINTEST = 0.1
_STRONGEST = 0.55


class CellScene(Scene):
    """A pattern. A pixel of many cells is shaded by density, or shows one of their states."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.cells, rule, self.time, _ = document.configuration
        self.rule = str(rule)
        self.name = document.notes.name
        self.board = rule.board.box if rule.board else None
        self.is_hexagonal = rule.is_hexagonal
        self._states = rule.states
        if rule.refusal and document.configuration.state_bits:
            # Nothing is known of the rule, so the cells tell how many states there are.
            self._states = max(document.configuration.states.highest + 1, rule.states)
        self._by_state = self._states > 2 or rule.colours is not None

    @property
    def population(self) -> int:
        return self.cells.population

    def population_in(self, box: Box) -> int:
        if self.cells.box is None or encloses(box, self.cells.box):
            return self.population
        return self.cells.crop(box).population

    @property
    def box(self) -> Box | None:
        return self.cells.box

    @cached_property
    def focus(self) -> Box | None:
        return self.frame if self.board else focus_of(self.document.configuration)

    def advance(self, count: int, control: Control = UNWATCHED) -> CellScene:
        start, notes = self.document
        return CellScene(Document(advance(start, count, control), notes))

    def state_colours(self, theme: Theme) -> Palette:
        """The colour of each state from 1 on."""
        if self._by_state:
            return colours_of(self.document.configuration.rule, self._states, theme)
        return theme.density[-1:]

    def legend(self, theme: Theme) -> list[Swatch]:
        return numbered_swatches("state", self.state_colours(theme))

    @property
    def letters(self) -> str:
        return _STATE_LETTERS if self._states > 2 else ""

    def _paint(self, viewport: Viewport, theme: Theme) -> Pixels:
        if self._by_state:
            return _translated(self._states_in(viewport), inks_by_state(self.state_colours(theme)))
        octaves = min(2 * viewport.zoom, _DENSITY_OCTAVES)
        return _translated(viewport.shades(self.cells), _inks_by_shade(octaves))

    def _states_in(self, viewport: Viewport) -> Pixels:
        """Each pixel's state, or 0 if it is empty. Of several, the last in `_layers` shows."""
        if viewport.zoom == 0:
            # A cell's state can be read off its few bits, however many states there are.
            states: Pixels = (viewport.shades(self.cells) != 0).astype(np.uint8)
            for index, bit in enumerate(self.document.configuration.state_bits):
                states += viewport.shades(bit) & np.uint8(1 << index)
            return states
        states = np.zeros((viewport.height, viewport.width), np.uint8)
        for state, cells in self._layers:
            states[viewport.shades(cells) != 0] = state
        return states

    @cached_property
    def _layers(self) -> list[tuple[int, Plane]]:
        """Each state with its cells. Low states come last, and live ones after any markings."""
        configuration = self.document.configuration
        layers = configuration.states.layers()
        order = sorted(layers, reverse=True)
        if configuration.rule.has_markings:
            order.sort(key=lambda state: state % 2)
        return [(state, layers[state]) for state in order]

    def _inks(self, theme: Theme) -> Palette:
        if self._by_state:
            return self.state_colours(theme)[:STATE_INKS]
        return ramp(theme.density, _DENSITY_INKS)


class AgeScene(CellScene):
    """A pattern coloured by age. A pixel of many cells takes the colour of the youngest."""

    shows_past = True

    def __init__(self, ageing: Ageing) -> None:
        super().__init__(ageing.document)
        self.ageing = ageing

    def advance(self, count: int, control: Control = UNWATCHED) -> AgeScene:
        return AgeScene(self.ageing.advance(count, control))

    def legend(self, theme: Theme) -> list[Swatch]:
        return [Swatch("age 1", self._inks(theme)[::-1], f"{self.ageing.cap:,}+")]

    @property
    def letters(self) -> str:
        return ""

    def _paint(self, viewport: Viewport, theme: Theme) -> Pixels:
        pixels = np.zeros((viewport.height, viewport.width), np.uint8)
        for ink, cells in self._bands.items():
            np.maximum(pixels, (viewport.shades(cells) != 0) * np.uint8(ink), out=pixels)
        return pixels

    @cached_property
    def _bands(self) -> dict[int, Plane]:
        """The cells of each ink. The younger they are, the higher it is."""
        survivors = self.ageing.survivors
        bands = _age_bands(self.ageing.cap)
        at_least = [survivors[age - 1] for age in bands if age <= len(survivors)]
        within_band = [cells - older for cells, older in pairwise(at_least)] + at_least[-1:]
        inks = reversed(range(FIRST_INK, FIRST_INK + len(bands)))
        return dict(zip(inks, within_band, strict=False))

    def _inks(self, theme: Theme) -> Palette:
        return ramp(theme.age, len(_age_bands(self.ageing.cap)))[::-1]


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


def _translated(pixels: Pixels, table: bytes) -> Pixels:
    """Each pixel's entry in a table. This is faster than NumPy's indexing."""
    return np.frombuffer(bytearray(pixels).translate(table), np.uint8).reshape(pixels.shape)


@cache
def _inks_by_shade(octaves: int) -> bytes:
    """The ink of each shade. The inks span the densities from one cell in 2^octaves to solid."""
    span = _native.SHADES_PER_OCTAVE * octaves or 1
    depths = (max(1 - (255 - shade) / span, 0) for shade in range(1, 256))
    return bytes([0, *(FIRST_INK + round(depth * (_DENSITY_INKS - 1)) for depth in depths)])


def _age_bands(cap: int) -> list[int]:
    """The least age of each ink."""
    steps = max(math.ceil(math.log2(cap) * _INKS_PER_DOUBLED_AGE), 1)
    return sorted({round(cap ** (step / steps)) for step in range(steps + 1)})
