"""The small picture of a whole pattern, and where a click on it takes the camera."""

import numpy as np

from hashlife.cells.box import Box, Cell
from hashlife.render.camera import Camera, Pixels
from hashlife.render.framing import NOTHING, checked_size
from hashlife.render.hexagons import HexCamera
from hashlife.render.images import bitmap
from hashlife.render.scenes.patterns import CellScene
from hashlife.render.scenes.scene import Scene
from hashlife.render.themes import FIRST_INK, Theme
from hashlife.viewer.page.messages import Message, strings

_MARGIN_PIXELS = 8
_LARGEST_SCALE = 8
_REACHES = 1, 3, 8
"""How far from a click cells are looked for, in pixels of the map. The nearest are tried first."""


def picture(scene: Scene, size: tuple[int, int], theme: Theme) -> Message:
    """The map as a PNG of that size, with its camera."""
    width, height = checked_size(size)
    box = scene.frame or NOTHING
    inner_width = max(width - 2 * _MARGIN_PIXELS, 1)
    inner_height = max(height - 2 * _MARGIN_PIXELS, 1)
    kind = HexCamera if scene.is_hexagonal else Camera
    _, _, zoom, scale, _, _ = kind.fitted(box, inner_width, inner_height, _LARGEST_SCALE)
    camera = kind.centred(box, zoom, scale, width, height)
    raster = scene.draw(camera.viewport, theme)
    if zoom:
        raster = raster._replace(pixels=_thickened(raster.pixels))
    image = bitmap.image(raster, camera, grid=False)
    fields = {"camera": strings(camera[:4]), "hexagonal": scene.is_hexagonal}
    return Message(fields, bitmap.png(image, None))


def _thickened(pixels: Pixels) -> Pixels:
    """Each empty pixel takes the ink to its left or above it, so that a lone glider can be seen."""
    thick = pixels.copy()
    for view in (thick, thick.T):
        view[1:] = np.where(view[1:] < FIRST_INK, np.maximum(view[1:], view[:-1]), view[1:])
    return thick


def landing(scene: Scene, view: Box, cells_in_pixel: int) -> Cell | None:
    """A live cell to go to, if a click has put the view in empty space that is near some.

    One pixel of the map may be thousands of views wide, so nobody could hit a thin stream unaided.
    """
    if not isinstance(scene, CellScene) or scene.cells.crop(view):
        return None
    middle = Box(view.x + view.width // 2, view.y + view.height // 2, 1, 1)
    for pixels in _REACHES:
        reach = pixels * cells_in_pixel
        if near := scene.cells.crop(middle.grown(reach, reach)):
            return near.first_cell
    return None
