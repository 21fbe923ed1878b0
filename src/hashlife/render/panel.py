"""One view of one scene, with its caption: a whole picture, a part of one, or a frame of a GIF."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from hashlife.cells.box import Box
from hashlife.render.camera import Camera
from hashlife.render.captions import Caption
from hashlife.render.framing import LEAST_CAPTIONED_SIZE, NOTHING, Framing, checked_size
from hashlife.render.hexagons import hex_camera
from hashlife.render.images import bitmap, svg
from hashlife.render.scenes.scene import Raster, Scene
from hashlife.render.themes import THEMES, Theme
from hashlife.support.errors import ArgumentError

if TYPE_CHECKING:
    from PIL.Image import Image

_LEAST_GRID_SCALE = 6


class Panel(NamedTuple):
    scene: Scene
    camera: Camera
    theme: Theme
    grid: bool
    """Whether cells that are large enough have lines between them."""
    title: str | None
    """The caption's title, or None for no caption."""

    @property
    def size(self) -> tuple[int, int]:
        width = self.camera.width
        below = 0 if self.title is None else caption_height(self.scene, width)
        return width, self.camera.height + below

    def image(self) -> Image:
        """The panel as an image with a palette."""
        cells = bitmap.image(self._raster(), self.camera, self._has_grid)
        if self.title is None:
            return cells
        caption = self._caption().figure(self.title, self.camera).image()
        return bitmap.stacked(cells, caption, self.theme.lettering)

    def svg_elements(self) -> list[str]:
        width, height = self.camera.width, self.camera.height
        cells = svg.cells(self._raster(), self.camera, self._has_grid)
        if self.title is None:
            return cells
        caption = self._caption().figure(self.title, self.camera)
        return [
            *svg.placed(Box(0, 0, width, height), cells),
            *svg.placed(Box(0, height, width, caption.height), caption.svg_elements()),
        ]

    @property
    def _has_grid(self) -> bool:
        return self.grid and self.camera.scale >= _LEAST_GRID_SCALE

    def _raster(self) -> Raster:
        return self.scene.draw(self.camera.viewport, self.theme)

    def _caption(self) -> Caption:
        return Caption(self.scene, self.camera.width, self.theme)


def caption_height(scene: Scene, width: int) -> int:
    return Caption(scene, width, THEMES["light"]).height


def aim(framing: Framing, box: Box | None, scene: Scene, showing: Sequence[Scene] = ()) -> Camera:
    """The camera that frames a box of the scene, and leaves room for a caption if there is one.

    Hexagons are framed more closely if `showing` has all the scenes that the camera will see.
    """
    if framing.caption and framing.size:
        width, height = framing.size
        below = caption_height(scene, width)
        if height <= below:
            raise ArgumentError(f"this caption needs a picture that is over {below} pixels high")
        framing = framing._replace(size=(width, height - below))
    box = framing.region or box or NOTHING
    camera: Camera | None = None
    if framing.hexagons and scene.is_hexagonal:
        camera = hex_camera(framing, box, () if framing.region or scene.board else showing)
    camera = camera or framing.camera(box)
    if not framing.caption:
        return camera
    width = max(camera.width, LEAST_CAPTIONED_SIZE[0])
    checked_size((width, camera.height + caption_height(scene, width)))
    return camera.extended(width, camera.height)
