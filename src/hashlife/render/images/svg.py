"""Rasters as SVG, and what any SVG document needs."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator

import numpy as np

from hashlife.cells.box import Box
from hashlife.render.camera import Camera, Pixels
from hashlife.render.hexagons import HexCamera
from hashlife.render.scenes.scene import Point, Raster
from hashlife.render.themes import BACKGROUND, GRID, MARK, OFF_BOARD, Colour, css
from hashlife.support import limits
from hashlife.support.errors import LimitError
from hashlife.support.text import inert


def printable(text: str) -> str:
    """Someone's text, with only characters that XML allows."""
    return re.sub("[\ufffe\uffff]", "\ufffd", inert(text))


def escape(text: str) -> str:
    """Someone's text as XML character data."""
    return html.escape(printable(text))


def points(line: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in line)


def document(
    width: int, height: int, background: Colour, title: str | None, elements: Iterable[str]
) -> str:
    size = f'width="{width}" height="{height}"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">']
    lines += [f"<title>{escape(title)}</title>"] if title else []
    lines += [f'<rect {size} fill="{css(background)}"/>', *elements, "</svg>\n"]
    return "\n".join(lines)


def placed(box: Box, elements: Iterable[str]) -> list[str]:
    """The elements moved to a box of pixels, and cut off at its edges."""
    return ['<svg x="{}" y="{}" width="{}" height="{}">'.format(*box), *elements, "</svg>"]


def cells(raster: Raster, camera: Camera, grid: bool) -> list[str]:
    """The elements that draw a raster as a camera sees it."""
    colours = [css(colour) for colour in raster.palette]
    if isinstance(camera, HexCamera):
        left, top = camera.corner_of(*camera.viewport[:2])
        group = f'<g transform="translate({left} {top})">'
        outlines = _hexagon_paths(raster.pixels, camera)
        lines = _hexagon_grid(camera, colours[GRID]) if grid else ""
    else:
        left, top = camera.hidden
        group = (
            f'<g transform="translate({-left} {-top}) scale({camera.scale})" '
            'shape-rendering="crispEdges">'
        )
        outlines = _paths(raster.pixels)
        lines = _grid(raster.pixels, camera.scale, colours[GRID]) if grid else ""
    paths = {ink: f'<path fill="{colours[ink]}" d="{path}"/>' for ink, path in outlines}
    off_board = paths.pop(OFF_BOARD, "")
    elements = [element for element in (group, *paths.values(), lines, off_board) if element]
    elements.append("</g>")
    for mark in raster.marks:
        x, y, radius, arrow = mark.badge(camera)
        paint = f'fill="{colours[MARK]}" stroke="{colours[BACKGROUND]}"'
        elements.append(f'<circle cx="{x}" cy="{y}" r="{radius:.1f}" {paint}/>')
        elements.append(f'<polygon points="{points(arrow)}" fill="{colours[BACKGROUND]}"/>')
    return elements


def _paths(pixels: Pixels) -> Iterator[tuple[int, str]]:
    """For each ink, a path with a rectangle for each run of it in a row."""
    padded = np.pad(pixels, ((0, 0), (1, 1)), constant_values=BACKGROUND)
    changes = padded[:, 1:] != padded[:, :-1]
    _check_shapes(int(np.count_nonzero(changes[:, :-1] & (pixels != BACKGROUND))))
    rows, columns = np.nonzero(changes)
    inks = padded[rows, columns + 1]
    runs = np.stack([columns, rows, np.diff(columns, append=0)], axis=1)
    for ink in np.unique(inks[inks != BACKGROUND]).tolist():
        yield ink, "".join(f"M{x} {y}h{n}v1h-{n}z" for x, y, n in runs[inks == ink].tolist())


def _grid(pixels: Pixels, scale: int, colour: str) -> str:
    height, width = pixels.shape
    across = "".join(f"M0 {y}h{width}" for y in range(1, height + 1))
    down = "".join(f"M{x} 0v{height}" for x in range(1, width + 1))
    line = 1 / scale
    return (
        f'<path transform="translate({-line / 2:.5f} {-line / 2:.5f})" stroke="{colour}" '
        f'stroke-width="{line:.5f}" d="{across}{down}"/>'
    )


def _hexagon_paths(pixels: Pixels, camera: HexCamera) -> Iterator[tuple[int, str]]:
    """For each ink, a path with a hexagon for each of its cells."""
    _check_shapes(int(np.count_nonzero(pixels)))
    scale, pitch = camera.scale, camera.pitch
    outline = _hexagon(camera)
    for ink in np.unique(pixels[pixels != BACKGROUND]).tolist():
        places = np.argwhere(pixels == ink).tolist()
        points = (f"M{(2 * x - y + 1) * scale / 2:g} {y * pitch}" for y, x in places)
        yield ink, "".join(point + outline for point in points)


def _hexagon(camera: HexCamera) -> str:
    """The outline of a hexagon, clockwise from its top point."""
    half = f"{camera.scale / 2:g}"
    slope = f"{camera.pitch / 3:.2f}"
    side = f"{2 * camera.pitch / 3:.2f}"
    return f"l{half} {slope}v{side}l-{half} {slope}l-{half}-{slope}v-{side}z"


def _hexagon_grid(camera: HexCamera, colour: str) -> str:
    scale, pitch = camera.scale, camera.pitch
    *_, columns, rows = camera.viewport
    # The tile is one cell wide and two rows high. These hexagons have all the edges that cross it.
    tops = (scale / 2, 0), (0, pitch), (scale, pitch)
    path = "".join(f"M{x:g} {y}{_hexagon(camera)}" for x, y in tops)
    name = f"hexagons-{scale}-{colour[1:]}"
    return (
        f'<pattern id="{name}" width="{scale}" height="{2 * pitch}" patternUnits="userSpaceOnUse">'
        f'<path fill="none" stroke="{colour}" d="{path}"/></pattern>'
        f'<rect width="{columns * scale}" height="{rows * pitch}" fill="url(#{name})"/>'
    )


def _check_shapes(count: int) -> None:
    if count > limits.SVG_SHAPES:
        raise LimitError(
            f"an SVG picture may have at most {limits.SVG_SHAPES:,} shapes; "
            "make it smaller, or write a PNG"
        )
