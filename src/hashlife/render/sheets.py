"""Sets panels side by side, framed so that they can be compared."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from hashlife.cells.box import Box, enclosing
from hashlife.render.camera import Camera
from hashlife.render.framing import LEAST_CAPTIONED_SIZE, NOTHING, Framing, checked_size
from hashlife.render.images import svg
from hashlife.render.images.shapes import Figure, Label, Rectangle
from hashlife.render.panel import Panel, aim, caption_height
from hashlife.render.scenes.scene import Scene
from hashlife.render.themes import Theme
from hashlife.support.errors import ArgumentError

_GAP = 12  # pixels
_MOST_DEFAULT_COLUMNS = 5
_LARGEST_DEFAULT_PANEL = 512  # pixels a side
_LIKE_SIZES = 4
"""Boxes are shown at one scale if the largest is at most this many times the smallest."""
_SMALL_BOX = 12
"""A box of fewer cells a side counts as having this many."""


class Sheet(NamedTuple):
    """Panels in rows, each in a thin border."""

    panels: tuple[Panel, ...]
    columns: int
    size: tuple[int, int]

    def image(self) -> Image.Image:
        image = self._borders().image()
        for panel, place in self._placed():
            image.paste(panel.image(), (place.x, place.y))
        return image

    def svg_elements(self) -> list[str]:
        elements = self._borders().svg_elements()
        for panel, place in self._placed():
            elements += svg.placed(place, panel.svg_elements())
        return elements

    def _placed(self) -> Iterator[tuple[Panel, Box]]:
        width, height = _panel_size(self.size, len(self.panels), self.columns)
        for index, panel in enumerate(self.panels):
            row, column = divmod(index, self.columns)
            x = _GAP + column * (width + _GAP)
            y = _GAP + row * (height + _GAP)
            yield panel, Box(x, y, width, height)

    def _borders(self) -> Figure:
        theme = self.panels[0].theme
        shapes: list[Rectangle | Label] = []
        for _, place in self._placed():
            shapes.append(Rectangle(*place.grown(1, 1), theme.off_board))
            shapes.append(Rectangle(*place, theme.background))
        return Figure(*self.size, theme.background, shapes)


def sheet_of(
    scenes: Sequence[Scene],
    titles: Sequence[str | None],
    columns: int | None,
    framing: Framing,
    theme: Theme,
    grid: bool,
) -> Sheet:
    """The scenes as panels of one size. The framing's size is that of them all together."""
    count = len(scenes)
    columns = min(columns or _even_columns(count), count)
    boxes = _comparable(scenes, [framing.subject(scene) or NOTHING for scene in scenes])
    if framing.size:
        each = framing._replace(size=_room_for_cells(scenes, framing, columns), caption=False)
        cameras = _cameras(scenes, boxes, each)
    else:
        cameras = _snug_cameras(scenes, boxes, framing, columns)
    panels = tuple(
        Panel(scene, camera, theme, grid, title)
        for scene, camera, title in zip(scenes, cameras, titles, strict=True)
    )
    across = columns * (cameras[0].width + _GAP)
    down = _rows(count, columns) * (max(panel.size[1] for panel in panels) + _GAP)
    return Sheet(panels, columns, framing.size or checked_size((across + _GAP, down + _GAP)))


def _rows(count: int, columns: int) -> int:
    return -(-count // columns)


def _even_columns(count: int) -> int:
    """As few columns as give as few rows as possible, so that the last row is not nearly empty."""
    return -(-count // _rows(count, _MOST_DEFAULT_COLUMNS))


def _panel_size(size: tuple[int, int], count: int, columns: int) -> tuple[int, int]:
    width, height = size
    return (width - _GAP) // columns - _GAP, (height - _GAP) // _rows(count, columns) - _GAP


def _room_for_cells(scenes: Sequence[Scene], framing: Framing, columns: int) -> tuple[int, int]:
    """The size of a panel without the tallest caption, so that all the captions start level."""
    assert framing.size
    count = len(scenes)
    width, height = _panel_size(framing.size, count, columns)
    least_width, least_height = LEAST_CAPTIONED_SIZE if framing.caption else (1, 1)
    below = 0
    if framing.caption:
        below = max(caption_height(scene, max(width, least_width)) for scene in scenes)
        least_height = max(least_height, below + 1)
    if width < least_width or height < least_height:
        across = _GAP + columns * (least_width + _GAP)
        down = _GAP + _rows(count, columns) * (least_height + _GAP)
        raise ArgumentError(f"these panels need a size of at least {across:,} x {down:,}")
    return width, height - below


def _cameras(scenes: Sequence[Scene], boxes: Sequence[Box], framing: Framing) -> list[Camera]:
    """A camera for each scene. Those that share a box get the same view."""
    sharing: dict[Box, list[Scene]] = {}
    for scene, box in zip(scenes, boxes, strict=True):
        sharing.setdefault(box, []).append(scene)
    aimed: dict[tuple[Box, bool], Camera] = {}
    cameras = []
    for scene, box in zip(scenes, boxes, strict=True):
        key = box, scene.is_hexagonal
        if key not in aimed:
            aimed[key] = aim(framing, box, scene, sharing[box])
        cameras.append(aimed[key])
    return cameras


def _snug_cameras(
    scenes: Sequence[Scene], boxes: Sequence[Box], framing: Framing, columns: int
) -> list[Camera]:
    """Cameras of one size, which is no larger than the cells need."""
    share = (framing.room - _GAP) // columns - _GAP
    room = min(max(share, LEAST_CAPTIONED_SIZE[0]), _LARGEST_DEFAULT_PANEL)
    cameras = _cameras(scenes, boxes, framing._replace(room=room))
    width = max(camera.width for camera in cameras)
    height = max(camera.height for camera in cameras)
    return [camera.extended(width, height) for camera in cameras]


def _comparable(scenes: Sequence[Scene], boxes: list[Box]) -> list[Box]:
    """The boxes to frame.

    Stages of one pattern share a box, so that movement shows. Other patterns get boxes of one size,
    so that they share a scale. Neither is done if it would shrink a pattern to a speck.
    """
    largest_side = _LIKE_SIZES * max(min(map(_longer_side, boxes)), _SMALL_BOX)
    shared = enclosing(boxes) or NOTHING
    is_one_pattern = len({(scene.name, scene.rule) for scene in scenes}) == 1
    has_stages = len({scene.time for scene in scenes}) > 1
    if is_one_pattern and has_stages and _longer_side(shared) <= largest_side:
        return [shared] * len(boxes)
    width = max(box.width for box in boxes)
    height = max(box.height for box in boxes)
    if max(width, height) > largest_side:
        return boxes
    return [
        Box(box.x - (width - box.width) // 2, box.y - (height - box.height) // 2, width, height)
        for box in boxes
    ]


def _longer_side(box: Box) -> int:
    return max(box.width, box.height)
