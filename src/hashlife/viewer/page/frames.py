"""The picture of what the page's camera sees, and the figures that are shown beside it."""

import warnings
from io import BytesIO
from itertools import chain
from typing import Any

import numpy as np
from PIL import Image

from hashlife.cells.box import Box, enclosing
from hashlife.cells.plane import Plane
from hashlife.render.camera import Camera, Viewport
from hashlife.render.framing import NOTHING, checked_size
from hashlife.render.hexagons import LEAST_SCALE, HexCamera
from hashlife.render.scenes.patterns import CellScene
from hashlife.render.scenes.scene import Raster, Scene
from hashlife.render.themes import Theme, css
from hashlife.support import limits
from hashlife.support.errors import ArgumentError, HashlifeWarning, LimitError
from hashlife.support.text import brief, inert, rounded
from hashlife.viewer.activity import Activity
from hashlife.viewer.collection import Bookmark
from hashlife.viewer.commands import selecting
from hashlife.viewer.following import Follower, Margins
from hashlife.viewer.page.messages import Message, strings
from hashlife.viewer.timeline import Timeline
from hashlife.viewer.workspace import Workspace

_COLOURS = "background", "grid", "off_board", "mark", "accent"
_LARGEST_FITTED_SCALE = 20
_PADDING_DIVISOR = 8
_FOLLOWING_SLACK = 4
_LONGEST_NAME = 200


def frame(
    workspace: Workspace, request: Message, camera: Camera, theme: Theme, activity: Activity
) -> Message:
    """The reply that shows a workspace, after the camera has been fitted or moved if asked."""
    scene = workspace.shown.scene
    camera = _aimed(workspace, request, _on_grid_of(scene, camera), activity)
    clip = _carried(workspace, request)
    viewport = _cropped(camera.viewport, enclosing([scene.box, clip.box if clip else None]))
    raster = _drawn(scene, viewport, theme)
    if clip:
        raster.pixels[viewport.shades(clip) != 0] = len(raster.palette)
        raster = raster._replace(palette=(*raster.palette, theme.mark))
    colours = {name: css(getattr(theme, name)) for name in _COLOURS}
    fields = {
        "camera": strings(camera[:4]),
        "hexagonal": scene.is_hexagonal,
        "corner": strings(viewport[:2]),
        "board": scene.board and strings(scene.board),
        "box": scene.box and strings(scene.box),
        "selection": workspace.selected_box and strings(workspace.selected_box),
        "carried": strings(clip.box) if clip and clip.box else None,
        "ants": raster.marks,
        "colours": colours,
        "inks": _inks(scene, theme),
        "status": _status(workspace),
    }
    return Message(fields, _png(raster))


def camera_of(request: Message) -> Camera:
    x, y, zoom, scale = request.integers("camera", 4)
    largest_scale = 1 if zoom else limits.PICTURE_SIDE
    if not (0 <= zoom <= limits.TREE_LEVELS and 1 <= scale <= largest_scale):
        raise ArgumentError("the camera's zoom or scale is out of range")
    kind = HexCamera if request.has("hexagonal") and scale >= LEAST_SCALE else Camera
    return kind(x, y, zoom, scale, *checked_size(request.cell("size")))


def _on_grid_of(scene: Scene, camera: Camera) -> Camera:
    """The camera, or if the cells have changed their shape, one that looks at the same place."""
    kind = HexCamera if scene.is_hexagonal and camera.scale >= LEAST_SCALE else Camera
    return camera if type(camera) is kind else kind.centred(camera.box, *camera[2:])


def _aimed(workspace: Workspace, request: Message, camera: Camera, activity: Activity) -> Camera:
    """The page's camera, or the one that it has asked to be given."""
    scene = workspace.shown.scene
    size = camera.width, camera.height
    if request.fields.get("fit") == "selection":
        return _follower(request).fit(scene, *size, workspace.selected_box)
    if request.has("fit") and request.has("follow"):
        return _follower(request).fit(scene, *size)
    if request.has("fit"):
        # Finding the escaped ships runs the pattern. If that is cancelled, they are shown too.
        follower = _follower(request)
        focused = activity.control("Fitting").attempt(lambda: follower.focus(scene, camera))
        return focused or follower.fit(scene, *size)
    if request.has("follow"):
        return _follower(request).follow(scene, camera)
    return camera


def _carried(workspace: Workspace, request: Message) -> Plane | None:
    """The cells that the pointer holds over the pattern: pasted ones, or the selected ones."""
    if workspace.clip and request.has("clip"):
        return workspace.clip.cells.translate(*request.cell("clip"))
    if workspace.selected_box and request.has("shift"):
        return selecting.lift(workspace).part.cells.translate(*request.cell("shift"))
    return None


def _inks(scene: Scene, theme: Theme) -> list[str]:
    """The colours that the pencil can draw in: one for each state from 1 on."""
    return list(map(css, scene.state_colours(theme))) if isinstance(scene, CellScene) else []


def _drawn(scene: Scene, viewport: Viewport, theme: Theme) -> Raster:
    """The scene's raster, or past a limit a blank one, so that the page can still undo."""
    try:
        return scene.draw(viewport, theme)
    except LimitError as error:
        warnings.warn(str(error), HashlifeWarning, stacklevel=1)
        return Raster(np.zeros((viewport.height, viewport.width), np.uint8), theme.palette(()), ())


def _cropped(viewport: Viewport, box: Box | None) -> Viewport:
    """The part of a viewport that may show cells, or else one pixel. The page paints the rest."""
    x, y, zoom, _, _ = viewport
    spill = 1 << zoom  # see Viewport.shades
    rows, columns = viewport.slices((box or NOTHING).grown(spill, spill))
    width = max(columns.stop - columns.start, 1)
    height = max(rows.stop - rows.start, 1)
    return Viewport(x + (columns.start << zoom), y + (rows.start << zoom), zoom, width, height)


def _follower(request: Message) -> Follower:
    margins = Margins(*request.integers("margins", 4))
    return Follower(
        _LARGEST_FITTED_SCALE, _PADDING_DIVISOR, margins, _FOLLOWING_SLACK, hexagons=True
    )


def _status(workspace: Workspace) -> dict[str, Any]:
    timeline = workspace.shown
    scene = timeline.scene
    return {
        "mode": "life" if timeline is workspace.life else "ant",
        "name": inert((scene.name or "")[:_LONGEST_NAME]),
        "rule": scene.rule,
        "board": scene.board and strings(scene.board[2:]),
        "unit": scene.unit,
        "time": brief(scene.time),
        "population": brief(scene.population),
        "aged": workspace.life.aged,
        "placing": workspace.clip is not None,
        "canUndo": bool(timeline.undos),
        "canRedo": bool(timeline.redos),
        "canGoBack": scene.time > timeline.start.time,
        "graph": _graph(timeline),
        "bookmark": timeline.bookmark and _bookmark(timeline.bookmark),
    }


def _bookmark(bookmark: Bookmark) -> dict[str, Any]:
    collection, number = bookmark
    return {"number": number, "found": len(collection.found), "isAll": collection.is_complete}


def _graph(timeline: Timeline) -> dict[str, Any]:
    """The latest populations, scaled to a unit square since they may be too large for a float."""
    times, populations = zip(*timeline.populations, strict=True)
    low, high = min(populations), max(populations)
    points = [
        (_share(time, times[0], times[-1]), _share(population, low, high))
        for time, population in timeline.populations
    ]
    return {"points": points, "low": rounded(low), "high": rounded(high)}


def _share(value: int, low: int, high: int) -> float:
    return round((value - low) / (high - low), 3) if high > low else 0.5


def _png(raster: Raster) -> bytes:
    """The raster as it is, for the page to magnify. Light compression pays for itself over SSH."""
    image = Image.fromarray(raster.pixels)
    image.putpalette(bytes(chain.from_iterable(raster.palette)))
    data = BytesIO()
    image.save(data, "PNG", compress_level=1, bits=8)
    return data.getvalue()
