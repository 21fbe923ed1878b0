"""Lays out a chart as text, for the terminal.

Each axis has a scale, which places whole numbers of any size between 0 and 1, and chooses the ticks
to label. The lines are then drawn as pixels, and spelled as any picture in text is.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from hashlife.render.camera import Camera
from hashlife.render.charts.chart import Axis, Chart, at_least, shortened
from hashlife.render.scenes.scene import Raster
from hashlife.render.text import terminal
from hashlife.render.themes import FIRST_INK
from hashlife.support.arguments import Size
from hashlife.support.text import inert

_LEAST_WINDOW = 30, 8
_LARGEST_WINDOW = 120, 28
_MARKERS = "*+xo#@%&:"
"""The character of each line. Any more lines share the last."""


def text_size(size: Size) -> tuple[int, int]:
    return at_least(terminal.checked_window(size), _LEAST_WINDOW, "characters")


def fitted_window(columns: int, rows: int) -> tuple[int, int]:
    """The columns and rows of a plot that suits a terminal of that size."""
    width, height = np.clip((columns, rows), _LEAST_WINDOW, _LARGEST_WINDOW).tolist()
    return width, height


def lines(chart: Chart, size: Size, braille: bool) -> list[str]:
    """The chart as lines of text. Braille dots are all alike, so several lines get markers."""
    columns, rows = text_size(size)
    x_scale = scale_of(chart.x_axis, exact=True)
    y_scale = scale_of(chart.y_axis, exact=False)
    height = rows - 5
    upright, tick, corner, level, foot = "│┤└─┬" if braille else "|++-+"
    labels = {
        round((1 - place) * (height - 1)): label for place, label in y_scale.ticks(height // 3)
    }
    gutter = max(map(len, labels.values()), default=0) + 1
    width = columns - gutter - 1
    style: terminal.Style = "braille" if braille and len(chart.series) == 1 else "text"
    body = [
        f"{labels.get(row, ''):>{gutter - 1}} {tick if row in labels else upright}{text}"
        for row, text in enumerate(_dots(chart, x_scale, y_scale, (width, height), style))
    ]
    axis = [level] * width
    numbers = ""
    for place, label in x_scale.ticks(width // 12):
        column = round(place * (width - 1))
        start = min(gutter + 1 + column - len(label) // 2, columns - len(label))
        axis[column] = foot
        if start > len(numbers):
            numbers = numbers.ljust(start) + label
    head = [shortened(inert(_heading(chart)), columns), _name(chart.y_axis)]
    tail = [" " * gutter + corner + "".join(axis), numbers, _name(chart.x_axis).center(columns)]
    return [line.rstrip() for line in (*head, *body, *tail)]


def _heading(chart: Chart) -> str:
    """The title, or the legend of several lines."""
    if len(chart.series) == 1:
        return chart.title
    labels = [series.label for series in chart.series]
    named = len(_MARKERS) - 1
    if len(labels) > len(_MARKERS):
        labels[named:] = [f"{len(labels) - named:,} more"]
    return "   ".join(f"{marker} {label}" for marker, label in zip(_MARKERS, labels, strict=False))


def _name(axis: Axis) -> str:
    return f"{axis.name} (log scale)" if axis.base else axis.name


def _dots(
    chart: Chart, x_scale: Scale, y_scale: Scale, window: tuple[int, int], style: terminal.Style
) -> list[str]:
    """The chart's lines alone, as rows of text. The first is drawn last, on top of the others."""
    width, height = terminal.pixels_in(window, style)
    image = Image.new("L", (width, height))
    pen = ImageDraw.Draw(image)
    for index, (_, xs, ys) in reversed(list(enumerate(chart.series))):
        columns = (round(x_scale.place(x) * (width - 1)) for x in xs)
        rows = (round((1 - y_scale.place(y)) * (height - 1)) for y in ys)
        line = list(zip(columns, rows, strict=True))
        pen.line([line[0], *line], FIRST_INK + min(index, len(_MARKERS) - 1))
    raster = Raster(np.array(image), (), (), _MARKERS)
    texts = terminal.lines(raster, Camera(0, 0, 0, 1, width, height), style, None)
    return [text.replace(".", " ") for text in texts]


class Tick(NamedTuple):
    """A labelled mark on an axis."""

    place: float
    """How far along the axis it is, from 0 to 1."""
    label: str


class LinearScale(NamedTuple):
    """A scale that runs evenly from 0 to `end`."""

    end: int

    def place(self, value: int) -> float:
        return value / self.end

    def ticks(self, most: int) -> list[Tick]:
        values = range(0, self.end + 1, _round_step(self.end, most))
        return [Tick(self.place(value), self._label(value)) for value in values]

    def _label(self, value: int) -> str:
        if self.end < 10**7 or not value:
            return f"{value:,}"
        exponent = int(math.log10(self.end))
        return f"{value / 10**exponent:g}*10^{exponent}"


class LogScale(NamedTuple):
    """A scale that runs from base^start to base^end."""

    base: int
    start: int
    end: float

    def place(self, value: int) -> float:
        return (math.log(value, self.base) - self.start) / (self.end - self.start)

    def ticks(self, most: int) -> list[Tick]:
        last = int(self.end + 1e-9)
        step = _round_step(last - self.start, most)
        first = -(-self.start // step) * step  # rounded up to a multiple of the step
        return [
            Tick((power - self.start) / (self.end - self.start), f"{self.base}^{power}")
            for power in range(first, last + 1, step)
        ]


Scale = LinearScale | LogScale


def scale_of(axis: Axis, *, exact: bool) -> Scale:
    """A scale that ends at the greatest value if `exact`, and otherwise a little beyond."""
    if axis.base is None:
        return LinearScale(max(axis.most if exact else axis.most + axis.most // 16 + 1, 1))
    start = int(math.log(axis.least, axis.base))
    end = math.log(axis.most, axis.base)
    return LogScale(axis.base, start, max(end if exact else math.ceil(end), start + 1))


def _round_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that cuts the span into at most that many whole parts."""
    exponents = count(max(int(math.log10(span or 1)) - 4, 0))
    steps: Iterator[int] = (digit * 10**power for power in exponents for digit in (1, 2, 5))
    return next(step for step in steps if span // step <= max(most, 2))
