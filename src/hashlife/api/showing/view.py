"""The public function that shows a live view in a notebook."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, SupportsIndex

from hashlife.api.pattern import Pattern
from hashlife.api.scenes import Drawable, scene_of
from hashlife.render.themes import ThemeName, theme_named
from hashlife.support.counts import as_count, check_step, whole
from hashlife.support.errors import ArgumentError, HashlifeError

if TYPE_CHECKING:
    from hashlife.api.showing.widget import View

DEFAULT_HEIGHT = 520
HOW_TO_INSTALL = (
    "Install it with `pip install '.[notebook]'` in hashlife's folder, or with "
    "`pip install anywidget`, and reload the notebook's page"
)

_LEAST_HEIGHT = 480
_GREATEST_HEIGHT = 4000


def view(
    thing: Drawable | None = None,
    *,
    step: SupportsIndex | str = 1,
    height: SupportsIndex = DEFAULT_HEIGHT,
    theme: ThemeName | None = None,
) -> View:
    """A notebook widget in which to run and edit a pattern or an Ant, or else an empty plane.

    It has all the controls of `hashlife gui`, and its `pattern` is whatever it now shows. `height`
    is in pixels. Without a `theme`, it is light or dark as the notebook is.

    It needs the `notebook` extra, which installs anywidget. If Jupyter and the kernel are in
    different environments, install that in both, and reload the notebook. It is tested in
    JupyterLab 4 with Chromium. It opens no port and fetches nothing.

    The `height` is from 480 to 4,000. A view of up to 700 pixels wide is at least 640 high.

    Cells can run while a view is in a long jump, but one that uses the engine may have to wait. A
    saved notebook keeps a still picture of each view as it was first displayed. Copying needs a
    notebook that is served from localhost or over HTTPS.
    """
    scene = scene_of(Pattern.from_cells([]) if thing is None else thing)
    step = as_count(step)
    check_step(step)
    height = whole(height, "a height")
    if not _LEAST_HEIGHT <= height <= _GREATEST_HEIGHT:
        raise ArgumentError(f"a height must be from {_LEAST_HEIGHT} to {_GREATEST_HEIGHT} pixels")
    if theme is not None:
        theme_named(theme)
    if not has_widgets():
        raise HashlifeError(f"a live view needs anywidget. {HOW_TO_INSTALL}")
    from hashlife.api.showing.widget import View
    from hashlife.viewer.notebook.widget import Opening

    return View(scene, Opening(height, theme, step))


def has_widgets() -> bool:
    """Whether the `notebook` extra is installed."""
    return find_spec("anywidget") is not None
