"""The shapes that point out an ant, in the pixels of a picture."""

from __future__ import annotations

from typing import NamedTuple

from hashlife.render.camera import Camera
from hashlife.render.scenes.scene import Mark

Point = tuple[float, float]

_LEAST_RADIUS = 8
_AHEAD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_ARROW = (0.75, 0), (-0.55, 0.6), (-0.25, 0), (-0.55, -0.6)  # ahead and aside, in radii


class Badge(NamedTuple):
    """A disc, large enough to find at any zoom, with an arrow that shows the heading."""

    x: float
    y: float
    radius: float
    arrow: list[Point]


def badge(mark: Mark, camera: Camera) -> Badge:
    left, top = camera.hidden
    x = (mark.x + 0.5) * camera.scale - left
    y = (mark.y + 0.5) * camera.scale - top
    radius = max(0.45 * camera.scale, _LEAST_RADIUS)
    dx, dy = (0.8 * radius * part for part in _AHEAD[mark.heading])
    arrow = [(x + ahead * dx - aside * dy, y + ahead * dy + aside * dx) for ahead, aside in _ARROW]
    return Badge(x, y, radius, arrow)
