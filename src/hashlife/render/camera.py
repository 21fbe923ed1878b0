"""What part of the plane a picture shows, and how large.

A `Viewport` is what a scene paints: one pixel for each cell, or for each square of cells when it is
zoomed out. A `Camera` magnifies a viewport to the size of a picture, and can pan and zoom.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hashlife import _native
from hashlife.cells.box import Box, Cell, encloses
from hashlife.cells.plane import Plane
from hashlife.support import limits

Pixels = NDArray[np.uint8]
"""A byte for each pixel, indexed [row, column]."""

_LARGEST_ZOOMED_SCALE = 16


class Viewport(NamedTuple):
    """A view of `width` by `height` pixels, each 2^zoom cells a side, from the cell (x, y)."""

    x: int
    y: int
    zoom: int
    width: int
    height: int

    def pixel_of(self, x: int, y: int) -> Cell | None:
        """The column and row of a cell, if it is in view."""
        column = (x - self.x) >> self.zoom
        row = (y - self.y) >> self.zoom
        return (column, row) if 0 <= column < self.width and 0 <= row < self.height else None

    def slices(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns that a box touches."""
        rows = self._slice(box.y - self.y, box.height, self.height)
        columns = self._slice(box.x - self.x, box.width, self.width)
        return rows, columns

    def _slice(self, start: int, length: int, pixels: int) -> slice:
        first = start >> self.zoom
        last = (start + length - 1) >> self.zoom
        return slice(min(max(first, 0), pixels), min(max(last + 1, 0), pixels))

    def shades(self, cells: Plane) -> Pixels:
        """Each pixel's shade: 0 if it is empty, or else 255 + 16 * log2(density), but at least 1.

        This is exact up to 16 cells a side. A larger pixel shows the nearest square of the tree,
        which may be up to half a pixel away.
        """
        x, left = self._entry(self.x - cells.x, self.width, cells.side)
        y, top = self._entry(self.y - cells.y, self.height, cells.side)
        if max(x, y) >= cells.side:
            return np.zeros((self.height, self.width), np.uint8)
        found = _native.shade(cells.tree, x, y, left, top, self.zoom, self.width, self.height)
        return np.frombuffer(found, np.uint8).reshape(self.height, self.width)

    def _entry(self, start: int, pixels: int, side: int) -> tuple[int, int]:
        """Along one axis, the tree's first cell that may be seen and how far into view it is.

        `start` is where the view begins in the tree. If it ends before the tree, the cell is
        `side`. native/view/shading.hpp gives the units.
        """
        unit = self.zoom if self.zoom >= _native.LEAF_LEVEL else 0
        middle = min(side, 1 << unit) // 2
        distance = (middle - start) >> unit
        if distance >= pixels << (self.zoom - unit):
            return side, 0
        return max(-distance, 0) << unit, max(distance, 0)


class Camera(NamedTuple):
    """A picture in which 2^zoom cells take `scale` pixels. A scale over 1 has a zoom of 0.

    (x, y) is its corner in units of 1/scale cells, so that it can move by less than a cell.
    """

    x: int
    y: int
    zoom: int
    scale: int
    width: int
    height: int

    @staticmethod
    def centred(box: Box, zoom: int, scale: int, width: int, height: int) -> Camera:
        # Whole pixels of margin, so that the box's corner is that of a pixel.
        across, down = extent(box, zoom, scale)
        x = box.x * scale - ((width - across) // 2 << zoom)
        y = box.y * scale - ((height - down) // 2 << zoom)
        return Camera(x, y, zoom, scale, width, height)

    @staticmethod
    def fitted(box: Box, width: int, height: int, largest_scale: int) -> Camera:
        """The closest camera of that size that shows all of the box."""
        zoom, scale = closest(box, width, height, largest_scale)
        return Camera.centred(box, zoom, scale, width, height)

    @property
    def viewport(self) -> Viewport:
        """The viewport with a pixel for each cell or square of cells that shows, even in part."""
        x, left = divmod(self.x, self.scale)
        y, top = divmod(self.y, self.scale)
        width = -(-(left + self.width) // self.scale)
        height = -(-(top + self.height) // self.scale)
        return Viewport(x, y, self.zoom, width, height)

    @property
    def hidden(self) -> tuple[int, int]:
        """The pixels of the viewport's first column and row that are outside the picture."""
        return self.x % self.scale, self.y % self.scale

    @property
    def box(self) -> Box:
        """The cells that show, whole or in part."""
        x, y, zoom, width, height = self.viewport
        return Box(x, y, width << zoom, height << zoom)

    def shows(self, box: Box) -> bool:
        """Whether all of a box is in the picture."""
        return encloses(self.box, box)

    def magnify(self, pixels: Pixels) -> Pixels:
        """The viewport's pixels at the size of the picture."""
        if self.scale == 1:
            return pixels
        left, top = self.hidden
        columns = (np.arange(self.width) + left) // self.scale
        rows = (np.arange(self.height) + top) // self.scale
        return pixels.take(columns, axis=1).take(rows, axis=0)

    def outlines(self) -> NDArray[np.bool_]:
        """The pixels of the lines between cells: the last row and column of each."""
        left, top = (self.scale - 1 - hidden for hidden in self.hidden)
        lines = np.zeros((self.height, self.width), np.bool_)
        lines[top :: self.scale] = True
        lines[:, left :: self.scale] = True
        return lines

    def shifted(self, dx: int, dy: int, per_cell: int = 1) -> Camera:
        """The camera after a move by (dx, dy), in units of 1/per_cell cells."""
        x = self.x + dx * self.scale // per_cell
        y = self.y + dy * self.scale // per_cell
        return self._replace(x=x, y=y)

    def extended(self, width: int, height: int) -> Camera:
        """The same view, with margins that bring it to that size."""
        moved = self.panned((self.width - width) // 2, (self.height - height) // 2)
        return moved._replace(width=width, height=height)

    def panned(self, right: int, down: int) -> Camera:
        """The camera after a move by that many pixels."""
        return self._replace(x=self.x + (right << self.zoom), y=self.y + (down << self.zoom))

    def closer(self) -> Camera:
        if self.zoom:
            return self._reframed(self.zoom - 1, 1, self.width, self.height)
        scale = min(1 << self.scale.bit_length(), _LARGEST_ZOOMED_SCALE)
        return self._reframed(0, scale, self.width, self.height)

    def further(self) -> Camera:
        if self.scale > 1:
            return self._reframed(0, self.scale // 2, self.width, self.height)
        return self._reframed(min(self.zoom + 1, limits.TREE_LEVELS), 1, self.width, self.height)

    def resized(self, width: int, height: int) -> Camera:
        return self._reframed(self.zoom, self.scale, width, height)

    def _reframed(self, zoom: int, scale: int, width: int, height: int) -> Camera:
        """A camera with another zoom, scale or size, and the same cell in its middle."""
        x = (self.x + (self.width // 2 << self.zoom)) * scale // self.scale - (width // 2 << zoom)
        y = (self.y + (self.height // 2 << self.zoom)) * scale // self.scale - (height // 2 << zoom)
        return Camera(x, y, zoom, scale, width, height)


def extent(box: Box, zoom: int, scale: int) -> tuple[int, int]:
    """The pixels that a box takes."""
    return -(-box.width * scale >> zoom), -(-box.height * scale >> zoom)


def closest(box: Box, width: int, height: int, largest_scale: int) -> tuple[int, int]:
    """The zoom and scale at which the box is as large as fits in that many pixels."""
    if scale := min(width // box.width, height // box.height, largest_scale):
        return 0, scale
    return max((box.width - 1) // width, (box.height - 1) // height).bit_length(), 1
