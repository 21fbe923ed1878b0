"""A camera that shows the cells of a hexagonal rule as hexagons.

Such a rule is stored on the square grid, and ignores the neighbours to the north-east and the
south-west. Move each row half a cell to the left of the one above, and the other six neighbours lie
evenly all round. The rows are then like courses of bricks. A brick becomes a hexagon when it gives
its two top corners to the row above.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from hashlife.cells.box import Box, encloses
from hashlife.render.camera import Camera, Pixels, Viewport
from hashlife.render.framing import Framing, checked_size
from hashlife.render.scenes.scene import Scene
from hashlife.render.themes import FIRST_INK, THEMES

LEAST_SCALE = 2
"""Smaller cells are drawn as squares."""


class HexCamera(Camera):
    """Hexagons that are `scale` pixels wide. (x, y) is its corner, in the plane of their pixels."""

    @staticmethod
    def centred(box: Box, zoom: int, scale: int, width: int, height: int) -> Camera:
        """The camera with the box in its middle. It has squares if hexagons would be too small."""
        if scale < LEAST_SCALE:
            return Camera.centred(box, zoom, scale, width, height)
        camera = HexCamera(0, 0, 0, scale, width, height)
        x, y, across, down = camera.pixels_of(box)
        return camera.panned(x - (width - across) // 2, y - (height - down) // 2)

    @staticmethod
    def fitted(box: Box, width: int, height: int, largest_scale: int) -> Camera:
        for scale in range(largest_scale, LEAST_SCALE - 1, -1):
            _, _, across, down = HexCamera(0, 0, 0, scale, width, height).pixels_of(box)
            if across <= width and down <= height:
                return HexCamera.centred(box, 0, scale, width, height)
        return Camera.fitted(box, width, height, LEAST_SCALE - 1)

    @property
    def pitch(self) -> int:
        """The pixels from one row of cells to the next."""
        return round(self.scale * sqrt(3) / 2)

    def corner_of(self, x: int, y: int) -> tuple[int, int]:
        """Where in the picture a cell's left side and its top point are."""
        return x * self.scale - y * self.scale // 2 - self.x, y * self.pitch - self.y

    def pixels_of(self, box: Box) -> Box:
        """The rectangle of the picture around a box of cells, which leans to the right."""
        left, last_row = self.corner_of(box.x, box.y + box.height - 1)
        right, top = self.corner_of(box.x + box.width, box.y)
        return Box(left, top, right - left, last_row + self.pitch + self.pitch // 3 - top)

    def shows(self, box: Box) -> bool:
        return encloses(Box(0, 0, self.width, self.height), self.pixels_of(box))

    @property
    def viewport(self) -> Viewport:
        top = self.y // self.pitch - 1
        bottom = (self.y + self.height - 1) // self.pitch
        left = -self.corner_of(0, top)[0] // self.scale
        right = (self.width - 1 - self.corner_of(0, bottom)[0]) // self.scale
        return Viewport(left, top, 0, right - left + 1, bottom - top + 1)

    def magnify(self, pixels: Pixels) -> Pixels:
        first_x, first_y, *_ = self.viewport
        # A brick's top corners reach a third of the way down its sides.
        from_middle = np.abs((2 * np.arange(self.scale) + 1) / self.scale - 1)
        in_corners = np.arange(self.pitch)[:, None] + 0.5 < from_middle * self.pitch / 3

        def across(row: int) -> NDArray[np.int_]:
            """How far each column of the picture is from the left of the row's first cell."""
            return np.arange(self.width) - self.corner_of(first_x, first_y + row)[0]

        courses = []
        above = pixels[0, across(0) // self.scale]
        for row in range(1, len(pixels)):
            cells, within = np.divmod(across(row), self.scale)
            bricks = pixels[row, cells]
            courses.append(np.where(in_corners[:, within], above, bricks))
            above = bricks
        hidden = self.y % self.pitch
        return np.concatenate(courses)[hidden : hidden + self.height]

    def outlines(self) -> NDArray[np.bool_]:
        # With three colours, no two neighbouring hexagons need have the same.
        *_, width, height = self.viewport
        colours = (np.arange(height)[:, None] + np.arange(width)) % 3
        pixels = self.magnify(colours.astype(np.uint8))
        edges = np.zeros(pixels.shape, np.bool_)
        edges[:-1] = pixels[:-1] != pixels[1:]
        # A sloping edge is whole already, so only the upright ones are added.
        edges[:-1, :-1] |= (pixels[:-1, :-1] != pixels[:-1, 1:]) & ~edges[:-1, 1:]
        return edges

    def shifted(self, dx: int, dy: int, per_cell: int = 1) -> Camera:
        right = (2 * dx - dy) * self.scale // (2 * per_cell)
        return self.panned(right, dy * self.pitch // per_cell)


def hex_camera(framing: Framing, box: Box, scenes: Sequence[Scene]) -> HexCamera | None:
    """The camera that frames a box as hexagons, unless they would be too small.

    If there are scenes, the corners of the box in which they have no cells are left out.
    """
    if framing.camera(box).scale < LEAST_SCALE:
        return None
    left, right = _sides(box, scenes)
    upright = Box(0, 0, (right - left + 1) // 2, box.height)
    has_region = framing.region is not None
    square = framing._replace(region=upright if has_region else None).camera(upright)
    if square.scale < LEAST_SCALE:
        return None
    camera = HexCamera(0, 0, 0, square.scale, square.width, square.height)
    rows = box.height * camera.pitch + camera.pitch // 3
    margins = square.height - box.height * square.scale
    width, height = framing.size or checked_size((square.width, rows + margins))
    x = (left + right) * camera.scale // 4 - width // 2
    y = box.y * camera.pitch - (height - rows) // 2
    return camera._replace(x=x, y=y, width=width, height=height)


def _sides(box: Box, scenes: Sequence[Scene]) -> tuple[int, int]:
    """How far the box's hexagons reach to the left and to the right, in half cells."""
    inked = np.full((box.height, box.width), not scenes)
    for scene in scenes:
        raster = scene.draw(Viewport(box.x, box.y, 0, box.width, box.height), THEMES["light"])
        inked |= raster.pixels >= FIRST_INK
    if not inked.any():
        inked[:] = True
    rows = np.flatnonzero(inked.any(axis=1))
    firsts = inked[rows].argmax(axis=1)
    ends = box.width - inked[rows, ::-1].argmax(axis=1)
    corner = 2 * box.x - box.y
    return corner + int((2 * firsts - rows).min()), corner + int((2 * ends - rows).max())
