"""Rasters as lines of text, with or without colour."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from rich.color import Color, ColorSystem
from rich.console import COLOR_SYSTEMS, Console

from hashlife.cells.box import Box
from hashlife.render.camera import Camera, Pixels, closest, extent
from hashlife.render.framing import NOTHING, Framing
from hashlife.render.scenes.scene import Raster, Scene
from hashlife.render.themes import BACKGROUND, FIRST_INK, MARK, OFF_BOARD, Colour, Palette, Theme
from hashlife.support import limits
from hashlife.support.arguments import Size, as_size
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief

Style = Literal["text", "blocks", "braille"]

PIXELS_PER_CHARACTER = {"text": (1, 1), "blocks": (1, 2), "braille": (2, 4)}
LARGEST_SCALE = {"text": 1, "blocks": 2, "braille": 1}
PLAIN_WINDOW = 200, 200
"""The columns and rows to keep within when there is no terminal."""
RESET = "\x1b[0m"

_MARGINS = 4  # pixels, on both sides together
_HALF_BLOCKS = np.array([ord(character) for character in " ▀▄█"])
_BRAILLE_BITS = np.array([1, 8, 2, 16, 4, 32, 64, 128])  # of the dots, in reading order
_ARROWS = {"N": "^", "E": ">", "S": "v", "W": "<"}

Numbers = NDArray[np.int_]
Characters = tuple[Numbers, Pixels, Pixels]
"""Code points, and the palette indices of their foregrounds and backgrounds."""


def is_capable() -> bool:
    """Whether standard output is a terminal that can show more than plain text."""
    console = Console()
    return sys.stdout.isatty() and not console.is_dumb_terminal and not console.options.ascii_only


def colour_system() -> ColorSystem | None:
    """The colours that standard output has, if it is a terminal and the user wants any."""
    console = Console()
    name = console.color_system
    return COLOR_SYSTEMS[name] if name and not console.no_color else None


def checked_window(size: Size) -> tuple[int, int]:
    columns, rows = as_size(size)
    if max(columns, rows) > limits.TEXT_SIDE:
        raise LimitError(
            f"text may have at most {limits.TEXT_SIDE:,} columns or rows, "
            f"not {brief(columns)} x {brief(rows)}"
        )
    return columns, rows


def pixels_in(window: tuple[int, int], style: Style) -> tuple[int, int]:
    if not isinstance(style, str) or style not in PIXELS_PER_CHARACTER:
        raise ArgumentError("a style must be 'text', 'blocks' or 'braille'")
    across, down = PIXELS_PER_CHARACTER[style]
    return window[0] * across, window[1] * down


def best_style(box: Box, window: tuple[int, int]) -> Style:
    """The style for a box: blocks if every cell can have one, and otherwise the finer braille."""
    zoom, _ = closest(box, *pixels_in(window, "blocks"), 1)
    return "braille" if zoom else "blocks"


def still(
    scene: Scene,
    region: Box | None,
    window: tuple[int, int],
    style: Style,
    theme: Theme,
    colours: ColorSystem | None,
) -> tuple[list[str], int]:
    """The region or else the whole scene, as `framed` draws it; and the zoom."""
    rows, camera = framed(scene, Framing(region, None, None), window, style, theme, colours)
    return rows, camera.zoom


def framed(
    scene: Scene,
    framing: Framing,
    window: tuple[int, int],
    style: Style,
    theme: Theme,
    colours: ColorSystem | None,
) -> tuple[list[str], Camera]:
    """The framing's cells, in as little of the window as they need, and their camera."""
    box = framing.subject(scene) or NOTHING
    width, height = pixels_in(window, style)
    zoom, scale = closest(box, width, height, LARGEST_SCALE[style])
    spare = _MARGINS if colours and not framing.region else 0  # only a background shows a margin
    across, down = extent(box, zoom, scale)
    camera = Camera.centred(box, zoom, scale, min(across + spare, width), min(down + spare, height))
    return lines(scene.draw(camera.viewport, theme), camera, style, colours), camera


def lines(raster: Raster, camera: Camera, style: Style, colours: ColorSystem | None) -> list[str]:
    """A raster as lines of text, with escape codes if there are colours."""
    if raster.letters and colours is None:
        raster = raster.without_trail()
    pixels = camera.magnify(raster.with_marks())
    across, down = PIXELS_PER_CHARACTER[style]
    padded = np.pad(pixels, ((0, -len(pixels) % down), (0, -pixels.shape[1] % across)))
    rows = len(padded) // down
    columns = padded.shape[1] // across
    # groups[row, column] has the pixels of one character, in reading order.
    groups = padded.reshape(rows, down, columns, across).swapaxes(1, 2).reshape(rows, columns, -1)
    codes, fore, back = _ENCODERS[style](groups, colours is not None)
    if style == "text" and raster.letters:
        _spell_inks(codes, groups[..., 0], raster.letters)
    if style != "blocks" or not colours:
        _point_out_ants(codes, fore, raster, camera, style)
    texts = [row.tobytes().decode("utf-32-le") for row in codes.astype("<u4")]
    if colours is None:
        return texts
    return [_coloured(*row, raster.palette, colours) for row in zip(texts, fore, back, strict=True)]


@lru_cache(maxsize=4096)
def escape(fore: Colour, back: Colour, colours: ColorSystem) -> str:
    """The escape code that sets a foreground and a background colour."""
    codes = (
        *Color.from_rgb(*fore).downgrade(colours).get_ansi_codes(foreground=True),
        *Color.from_rgb(*back).downgrade(colours).get_ansi_codes(foreground=False),
    )
    return f"\x1b[{';'.join(codes)}m"


def _text(groups: Pixels, in_colour: bool) -> Characters:
    inks = groups[..., 0]
    codes = np.select([inks >= MARK, inks == OFF_BOARD], [ord("o"), ord(" ")], ord("."))
    return codes, np.where(inks >= MARK, inks, OFF_BOARD), np.zeros_like(inks)


def _blocks(groups: Pixels, in_colour: bool) -> Characters:
    top, bottom = groups[..., 0], groups[..., 1]
    if not in_colour:
        return _HALF_BLOCKS[(top >= MARK) + 2 * (bottom >= MARK)], top, bottom
    # The higher index is the glyph, so that the cells can be told from the text alone.
    fore, back = np.maximum(top, bottom), np.minimum(top, bottom)
    shapes = np.select([top > bottom, top < bottom, top >= MARK], [1, 2, 3], 0)
    return _HALF_BLOCKS[shapes], fore, back


def _braille(groups: Pixels, in_colour: bool) -> Characters:
    dots = (groups >= FIRST_INK) @ _BRAILLE_BITS
    inked = np.count_nonzero(groups >= FIRST_INK, axis=-1)
    # The ink is the middle one of those in the character.
    middle = groups.shape[-1] - 1 - inked // 2
    fore = np.take_along_axis(np.sort(groups), middle[..., None], -1)[..., 0]
    back = np.where((groups == OFF_BOARD).all(axis=-1), OFF_BOARD, BACKGROUND).astype(np.uint8)
    return np.where(dots, 0x2800 + dots, ord(" ")), fore, back


_ENCODERS: dict[Style, Callable[[Pixels, bool], Characters]] = {
    "text": _text,
    "blocks": _blocks,
    "braille": _braille,
}


def _spell_inks(codes: Numbers, inks: Pixels, letters: str) -> None:
    spelled = (inks >= FIRST_INK) & (inks < FIRST_INK + len(letters))
    codes[spelled] = np.frombuffer(letters.encode(), np.uint8)[inks[spelled] - FIRST_INK]


def _point_out_ants(
    codes: Numbers, fore: Pixels, raster: Raster, camera: Camera, style: Style
) -> None:
    across, down = PIXELS_PER_CHARACTER[style]
    left, top = camera.hidden
    for x, y, heading in raster.marks:
        row = max(y * camera.scale - top, 0) // down
        column = max(x * camera.scale - left, 0) // across
        codes[row, column] = ord(_ARROWS[heading])
        fore[row, column] = MARK


def _coloured(text: str, fore: Pixels, back: Pixels, palette: Palette, colours: ColorSystem) -> str:
    changes = np.flatnonzero((fore[1:] != fore[:-1]) | (back[1:] != back[:-1])) + 1
    starts = [0, *changes.tolist()]
    ends = [*starts[1:], len(text)]
    runs = zip(starts, ends, fore[starts].tolist(), back[starts].tolist(), strict=True)
    parts = (
        escape(palette[ink], palette[paper], colours) + text[start:end]
        for start, end, ink, paper in runs
    )
    return "".join(parts) + RESET
