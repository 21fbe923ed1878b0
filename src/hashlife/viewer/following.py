"""Keeps a camera on a scene as the scene moves, grows or shrinks."""

from __future__ import annotations

from typing import NamedTuple

from hashlife.cells.box import Box
from hashlife.render.camera import Camera
from hashlife.render.framing import NOTHING
from hashlife.render.hexagons import HexCamera
from hashlife.render.scenes.scene import Scene


class Margins(NamedTuple):
    """The pixels along each edge of a picture that a front end covers with its controls."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


class Follower(NamedTuple):
    """How one front end aims its camera."""

    largest_scale: int
    padding_divisor: int
    """The room left on each side of the cells is their width or height divided by this."""
    margins: Margins = Margins()
    slack: int | None = None
    """If given, the camera moves closer once its view is this many times wider than it need be."""
    hexagons: bool = False
    """Whether the front end draws the cells of a hexagonal rule as hexagons."""

    def fit(self, scene: Scene, width: int, height: int, box: Box | None = None) -> Camera:
        """The camera of that size that shows a box, or the whole scene, between the margins."""
        clear = self._clear_size(width, height)
        kind = HexCamera if self.hexagons and scene.is_hexagonal else Camera
        camera = kind.fitted(self._padded(scene, box), *clear, self.largest_scale)
        camera = camera.panned(-self.margins.left, -self.margins.top)
        return camera._replace(width=width, height=height)

    def focus(self, scene: Scene, camera: Camera) -> Camera:
        """The camera that leaves escaped ships out, or if this is that one, shows everything."""
        focused = self.fit(scene, camera.width, camera.height, scene.focus)
        return self.fit(scene, camera.width, camera.height) if camera == focused else focused

    def follow(self, scene: Scene, camera: Camera) -> Camera:
        """The same camera for as long as it has a good view of the scene, and then a fitted one."""
        fitted = self.fit(scene, camera.width, camera.height)
        inner = self._inner(camera)
        shows_all = inner.shows(scene.frame or NOTHING)
        needed = self._inner(fitted).box.width
        too_far = self.slack is not None and inner.box.width >= self.slack * needed
        return camera if shows_all and not too_far else fitted

    def _padded(self, scene: Scene, wanted: Box | None) -> Box:
        """What to frame: a board or what is on it as it is, and other cells with room to move."""
        box = wanted or scene.frame or NOTHING
        if scene.board and box == scene.frame:
            return box
        return box.grown(
            box.width // self.padding_divisor + 1, box.height // self.padding_divisor + 1
        )

    def _inner(self, camera: Camera) -> Camera:
        """The part of the picture that is between the margins."""
        width, height = self._clear_size(camera.width, camera.height)
        inner = camera.panned(self.margins.left, self.margins.top)
        return inner._replace(width=width, height=height)

    def _clear_size(self, width: int, height: int) -> tuple[int, int]:
        left, top, right, bottom = self.margins
        return max(width - left - right, 1), max(height - top - bottom, 1)
