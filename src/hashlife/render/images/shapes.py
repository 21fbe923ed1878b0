"""A drawing made of rectangles and labels, and the same as SVG and as an image."""

from __future__ import annotations

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from hashlife.render.images.svg import escape
from hashlife.render.themes import Colour, css

FONT_FAMILY = "'DejaVu Sans', Verdana, sans-serif"
"""Text is measured in the first of these. The second is as wide, and more computers have it."""


class Rectangle(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    colour: Colour


class Label(NamedTuple):
    """Some text. (x, y) is the start of its baseline."""

    x: int
    y: int
    colour: Colour
    size: int
    text: str


class Figure(NamedTuple):
    """Shapes on a background. Distances are in pixels."""

    width: int
    height: int
    background: Colour
    shapes: list[Rectangle | Label]

    def image(self) -> Image.Image:
        image = Image.new("RGB", (self.width, self.height), self.background)
        pen = ImageDraw.Draw(image)
        for shape in self.shapes:
            match shape:
                case Rectangle(x, y, width, height, colour):
                    image.paste(colour, (x, y, x + width, y + height))
                case Label(x, y, colour, size, text):
                    pen.text((x, y), text, colour, _font(size), "ls")
        return image

    def svg_elements(self) -> list[str]:
        return [f'<g font-family="{FONT_FAMILY}">', *map(_element, self.shapes), "</g>"]


def text_width(text: str, size: int) -> int:
    return round(_font(size).getlength(text))


def _element(shape: Rectangle | Label) -> str:
    placed = f'x="{shape.x}" y="{shape.y}" fill="{css(shape.colour)}"'
    if isinstance(shape, Label):
        return f'<text {placed} font-size="{shape.size}">{escape(shape.text)}</text>'
    size = f'width="{shape.width}" height="{shape.height}"'
    return f'<rect {placed} {size} shape-rendering="crispEdges"/>'


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The font of the plots, found without importing matplotlib. Pillow's own has few letters."""
    package = find_spec("matplotlib")
    if package and package.origin:
        file = Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
        if file.exists():
            return ImageFont.truetype(str(file), size)
    return ImageFont.load_default(size)
