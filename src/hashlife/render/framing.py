"""The options that pictures and animations share, and the camera that they call for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, SupportsIndex

from hashlife.cells.box import Box
from hashlife.render.camera import Camera, closest, extent
from hashlife.render.scenes.scene import Scene
from hashlife.support import arguments, limits
from hashlife.support.arguments import Size, as_size
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief

Region = Sequence[SupportsIndex]
"""x, y, width and height, in cells."""

NOTHING = Box(0, 0, 1, 1)
"""What is framed when there are no cells."""

LEAST_CAPTIONED_SIZE = 220, 160

_LARGEST_DEFAULT_SCALE = 20
_MARGIN_CELLS = 2
_MARGIN_PIXELS = 12


class Framing(NamedTuple):
    """The cells to show, the size in pixels, and the pixels a cell. None means automatic."""

    region: Box | None
    size: tuple[int, int] | None
    scale: int | None
    focus: bool = False
    """Whether escaped ships are left out."""
    caption: bool = False
    """Whether there is a caption. The size includes it."""
    hexagons: bool = True
    """Whether the cells of a hexagonal rule are drawn as hexagons."""
    room: int = 1024
    """The most pixels a side, if neither the size nor the scale is given."""

    @staticmethod
    def of(
        region: Region | None,
        size: Size | None,
        scale: SupportsIndex | None,
        *,
        focus: bool = False,
        caption: bool = False,
        hexagons: bool = True,
    ) -> Framing:
        """The framing of a user's options, checked as far as it can be without the cells."""
        framing = Framing(
            None if region is None else as_region(region),
            None if size is None else checked_size(size),
            None if scale is None else whole(scale, "a scale"),
            arguments.flag(focus, "focus"),
            arguments.flag(caption, "caption"),
            arguments.flag(hexagons, "hexagons"),
        )
        if framing.focus and framing.region:
            raise ArgumentError("a region and the focus both choose the cells to show; give one")
        if framing.caption and framing.size:
            _check_room_for_caption(*framing.size)
        if framing.scale is not None:
            if framing.scale < 1:
                raise ArgumentError("a scale must be at least 1 pixel a cell")
            checked_size(framing.scale)
        if framing.region:
            framing.camera(None)
        return framing

    def subject(self, scene: Scene) -> Box | None:
        """The cells of the scene that are to be shown."""
        return self.region or (scene.focus if self.focus else scene.frame)

    def camera(self, cells: Box | None) -> Camera:
        """The camera that shows the region, or else the cells with a margin round them."""
        box = self.region or cells or NOTHING
        width, height = self.size or (self.room, self.room)
        largest = limits.PICTURE_SIDE if self.size else _LARGEST_DEFAULT_SCALE
        if self.scale:
            zoom, scale = 0, self.scale
        elif self.region:
            zoom, scale = closest(box, width, height, largest)
        else:
            margin = min(_MARGIN_PIXELS, width // 8, height // 8)
            zoom, scale = closest(box, width - 2 * margin, height - 2 * margin, largest)
            if scale > 1:
                roomy = box.grown(_MARGIN_CELLS, _MARGIN_CELLS)
                scale = min(scale, closest(roomy, width, height, largest)[1])
        if not self.size:
            width, height = extent(box, zoom, scale)
            if not self.region:
                margin = scale * max(_MARGIN_CELLS, _MARGIN_PIXELS // scale)
                width += 2 * margin
                height += 2 * margin
        return Camera.centred(box, zoom, scale, *checked_size((width, height)))


def _check_room_for_caption(width: int, height: int) -> None:
    least_width, least_height = LEAST_CAPTIONED_SIZE
    if width < least_width or height < least_height:
        raise ArgumentError(
            f"a picture with a caption must be at least {least_width} x {least_height} pixels"
        )


def as_region(region: Region) -> Box:
    if not isinstance(region, Sequence) or len(region) != 4:
        raise ArgumentError("a region must be (x, y, width, height)")
    box = Box(*(whole(value, "a position or size") for value in region))
    if box.width < 1 or box.height < 1:
        raise ArgumentError("a region must be at least 1 by 1")
    if max(value.bit_length() for value in box) > limits.TREE_LEVELS:
        raise LimitError(f"a region must lie within 2^{limits.TREE_LEVELS} cells of the origin")
    return box


def checked_size(size: Size) -> tuple[int, int]:
    width, height = as_size(size)
    if width * height > limits.PICTURE_PIXELS or max(width, height) > limits.PICTURE_SIDE:
        raise LimitError(
            f"a picture may have at most {limits.PICTURE_PIXELS:,} pixels and "
            f"{limits.PICTURE_SIDE:,} a side, not {brief(width)} x {brief(height)}"
        )
    return width, height
