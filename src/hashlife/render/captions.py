"""The strip under a picture: its title, generation and population, a scale bar and a legend.

A caption's height depends on its width and its legend, but not on the figures in it. So it is known
before the camera is chosen, and is the same in every frame of an animation.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from math import log10

from hashlife.render.camera import Camera
from hashlife.render.hexagons import HexCamera
from hashlife.render.images.shapes import Figure, Label, Rectangle, text_width
from hashlife.render.scenes.scene import Scene, Swatch
from hashlife.render.themes import Theme
from hashlife.rules.families.life_like import LIFE
from hashlife.support.text import inert, rounded

_LEAST_EM = 12
_EMS_ACROSS = 64
_EMS_FOR_ONE_LINE_OF_FACTS = 36
_LONGEST_BAR = 7  # ems
_BAR_AND_LABEL = 17  # ems
_RAMP_WIDTH = 6  # ems
_LONGEST_TITLE = 200  # characters
_MOST_DECIMAL_BITS = 30


def title_of(scene: Scene) -> str:
    """What a scene is called: its name, with its rule unless that is Life."""
    if scene.name and scene.rule != str(LIFE):
        return f"{scene.name} ({scene.rule})"
    return scene.name or f"Rule {scene.rule}"


def facts(scene: Scene, camera: Camera) -> tuple[str, str]:
    """The time and the population, in words. They tell if the camera misses some of the cells."""
    population = f"population {rounded(scene.population)}"
    # Hexagons do not fill their camera's box, so a count within it would be too high.
    shown = None if isinstance(camera, HexCamera) else scene.population_in(camera.box)
    if shown is not None and shown != scene.population:
        population += f" ({rounded(shown)} in view)"
    return f"{scene.unit} {rounded(scene.time)}", population


class Caption:
    """The layout of a scene's caption at some width. Its unit, the em, is the size of the text."""

    def __init__(self, scene: Scene, width: int, theme: Theme) -> None:
        self._scene = scene
        self._width = width
        self._theme = theme
        self._em = max(width // _EMS_ACROSS, _LEAST_EM)
        self._is_wide = width >= _EMS_FOR_ONE_LINE_OF_FACTS * self._em
        self._bar_line = 2 if self._is_wide else 3
        self._legend = list(self._placed_swatches())
        last_line = max((line for _, _, line in self._legend), default=self._bar_line)
        self.height = self._baseline(last_line) + self._em

    def figure(self, title: str, camera: Camera) -> Figure:
        theme = self._theme
        time, population = facts(self._scene, camera)
        lines = [f"{time}, {population}"] if self._is_wide else [time, population]
        shapes: list[Rectangle | Label] = [
            Rectangle(0, 0, self._width, 1, theme.off_board),
            self._title(title),
            *(self._fact(text, line) for line, text in enumerate(lines, 1)),
            *self._scale_bar(camera),
        ]
        for swatch, x, line in self._legend:
            shapes += self._swatch(swatch, x, line)
        return Figure(self._width, self.height, theme.background, shapes)

    def _baseline(self, line: int) -> int:
        return round(self._em * (1.9 + 1.55 * line))

    def _label(self, text: str, x: int, line: int) -> Label:
        return Label(x, self._baseline(line), self._theme.muted, self._em, text)

    def _title(self, title: str) -> Label:
        """The title, cut short if it does not fit."""
        size = round(1.2 * self._em)
        text = inert(title)[:_LONGEST_TITLE]
        while text_width(text, size) > self._width - 2 * self._em:
            text = text[:-2] + "…"
        return Label(self._em, self._baseline(0), self._theme.text, size, text)

    def _fact(self, text: str, line: int) -> Label:
        """A line of figures. It must not be cut short, so if it does not fit it is set smaller."""
        fitting = self._em * (self._width - 2 * self._em) // text_width(text, self._em)
        return self._label(text, self._em, line)._replace(size=min(self._em, fitting))

    def _scale_bar(self, camera: Camera) -> list[Rectangle | Label]:
        em = self._em
        cells = _round_length((_LONGEST_BAR * em << camera.zoom) // camera.scale)
        length = cells * camera.scale >> camera.zoom
        text = "1 cell" if cells == 1 else f"{rounded(cells)} cells"
        if length > _LONGEST_BAR * em:
            return [self._label(f"{camera.scale:,} pixels a cell", em, self._bar_line)]
        thick = em // 6
        tall = em * 2 // 3
        base = self._baseline(self._bar_line)
        ink = self._theme.text
        return [
            Rectangle(em, base - thick, length, thick, ink),
            Rectangle(em, base - tall, thick // 2, tall, ink),
            Rectangle(em + length - thick // 2, base - tall, thick // 2, tall, ink),
            self._label(text, em + length + em // 2, self._bar_line),
        ]

    def _placed_swatches(self) -> Iterator[tuple[Swatch, int, int]]:
        """Each swatch with its x and its line. They follow the scale bar if they all fit there."""
        em = self._em
        swatches = self._scene.legend(self._theme)
        widths = [self._swatch_parts(swatch)[-1] + em for swatch in swatches]
        x = self._width - sum(widths)
        line = self._bar_line
        if x < (1 + _BAR_AND_LABEL) * em:
            x = em
            line += 1
        for swatch, width in zip(swatches, widths, strict=True):
            if x > em and x + width > self._width:
                x = em
                line += 1
            yield swatch, x, line
            x += width

    def _swatch_parts(self, swatch: Swatch) -> tuple[int, int, int]:
        """Where a swatch's colours start and end, and where it ends, measured from its start."""
        em = self._em
        start = text_width(swatch.before, em) + em // 3
        end = start + (em if len(swatch.colours) == 1 else _RAMP_WIDTH * em)
        return start, end, end + (em // 3 + text_width(swatch.after, em) if swatch.after else 0)

    def _swatch(self, swatch: Swatch, x: int, line: int) -> Iterator[Rectangle | Label]:
        em = self._em
        start, end, _ = self._swatch_parts(swatch)
        count = len(swatch.colours)
        edges = (x + start + (end - start) * index // count for index in range(count + 1))
        top = self._baseline(line) - em * 5 // 6
        yield self._label(swatch.before, x, line)
        for (left, right), colour in zip(pairwise(edges), swatch.colours, strict=True):
            if right > left:
                yield Rectangle(left, top, right - left, em, colour)
        if swatch.after:
            yield self._label(swatch.after, x + end + em // 3, line)


def _round_length(most: int) -> int:
    """The greatest of 1, 2, 5, 10, 20... up to `most`. If that is vast, it is a power of two."""
    if most.bit_length() > _MOST_DECIMAL_BITS:
        return 1 << most.bit_length() - 1
    power: int = 10 ** int(log10(most or 1))
    return max((digit * power for digit in (1, 2, 5) if digit * power <= most), default=1)
