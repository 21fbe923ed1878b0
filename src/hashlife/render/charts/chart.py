"""What a plot shows, whatever it is drawn with: lines of whole numbers, and two axes."""

from __future__ import annotations

from typing import NamedTuple

from hashlife.render.framing import checked_size
from hashlife.support.arguments import Size
from hashlife.support.errors import ArgumentError

_DEFAULT_SIZE = 960, 480
_LEAST_SIZE = 240, 160


class Axis(NamedTuple):
    """An axis that must hold the values from `least` to `most`, which may be of any size."""

    name: str
    least: int
    most: int
    base: int | None = None
    """The base of a logarithmic axis. A linear one has none, and starts at 0."""


class Series(NamedTuple):
    """One pattern's line."""

    label: str
    xs: list[int]
    ys: list[int]


class Chart(NamedTuple):
    title: str
    x_axis: Axis
    y_axis: Axis
    series: list[Series]


def figure_size(size: Size | None) -> tuple[int, int]:
    return at_least(checked_size(_DEFAULT_SIZE if size is None else size), _LEAST_SIZE, "pixels")


def at_least(size: tuple[int, int], least: tuple[int, int], unit: str) -> tuple[int, int]:
    if size[0] < least[0] or size[1] < least[1]:
        raise ArgumentError(f"a plot must be at least {least[0]} x {least[1]} {unit}")
    return size


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."
