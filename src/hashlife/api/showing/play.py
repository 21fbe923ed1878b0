"""The public function that animates in the terminal, or in a notebook."""

import sys
import warnings
from importlib import import_module
from typing import SupportsIndex

from hashlife.api.scenes import Drawable, scene_of
from hashlife.api.showing.pictures import animate
from hashlife.api.showing.view import DEFAULT_HEIGHT, HOW_TO_INSTALL, has_widgets
from hashlife.render.animation import LONGEST_DELAY, SHORTEST_DELAY, Animation
from hashlife.render.text.terminal import Style
from hashlife.render.themes import ThemeName, theme_named
from hashlife.support import arguments
from hashlife.support.counts import as_count
from hashlife.support.errors import FileError, HashlifeWarning
from hashlife.support.text import brief
from hashlife.viewer.terminal import screen
from hashlife.viewer.terminal.screen import DEFAULT_DELAY

_FASTEST_PACE = 60  # steps a second
_MOST_FRAMES = 300
_GIF_SIZE = 640, 480


def play(
    thing: Drawable,
    generations: SupportsIndex | str | None = None,
    *,
    step: SupportsIndex | str = 1,
    delay: float = DEFAULT_DELAY,
    style: Style | None = None,
    theme: ThemeName = "dark",
    paused: bool = False,
) -> None:
    """Animate a Pattern, Ages, a Trail or an Ant in the terminal, for a count or until `q`.

    Frames are `step` generations and `delay` seconds apart. If standard output is not a terminal,
    they are printed one after another as plain text. In a notebook this returns at once, and
    displays a running `hashlife.view`, or an animation if the `notebook` extra is missing.

    That animation has up to 300 frames, and `style` does not apply there. No other function of the
    library writes to standard output.
    """
    arguments.optional_text(style, "a style")
    count = None if generations is None else as_count(generations)
    step = as_count(step)
    theme_named(theme)
    paused = arguments.flag(paused, "paused")
    if _is_in_notebook():
        screen.check_pace(step, delay)
        _play_in_notebook(thing, count, step, delay, theme, paused)
        return
    try:
        play_in_terminal(
            thing, count, step=step, delay=delay, style=style, theme=theme, paused=paused
        )
    except FileError:
        raise
    except OSError as error:
        raise FileError(f"<stdout>: cannot write: {error.strerror or error}") from error


def play_in_terminal(
    thing: Drawable,
    count: int | None,
    *,
    step: int,
    delay: float,
    style: Style | None,
    theme: ThemeName,
    paused: bool = False,
) -> None:
    """As `play`, but a failed write is left as it is, so a command can end quietly in a pipe."""
    scene = scene_of(thing)
    if sys.stdout is None or sys.stdout.closed:
        raise FileError("<stdout>: cannot write: it is closed")
    colours = theme_named(theme)
    screen.play(scene, count, step=step, delay=delay, style=style, theme=colours, paused=paused)


def _is_in_notebook() -> bool:
    """Whether this is a Jupyter kernel. IPython in a terminal is not one."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _play_in_notebook(
    thing: Drawable, count: int | None, step: int, delay: float, theme: ThemeName, paused: bool
) -> None:
    """Display a running widget, or an animation if there are no widgets. It returns at once."""
    display = import_module("IPython.display").display
    if not has_widgets():
        display(_animation(thing, count, step, delay, theme))
        return
    from hashlife.api.showing.widget import View
    from hashlife.viewer.notebook.widget import Opening

    scene = scene_of(thing)
    opening = Opening(
        DEFAULT_HEIGHT,
        theme,
        step,
        pace=1 / float(max(delay, 1 / _FASTEST_PACE)),
        running=not paused and count != 0,
        following=True,
        until=scene.time + count if count else None,
    )
    display(View(scene, opening))


def _animation(
    thing: Drawable, count: int | None, step: int, delay: float, theme: ThemeName
) -> Animation:
    frames = None if count is None else count // step + 1
    if frames and frames > _MOST_FRAMES:
        message = (
            f"only the first {_MOST_FRAMES} of {brief(frames)} frames are shown. Take a larger "
            f"step, or play it live, which needs anywidget. {HOW_TO_INSTALL}"
        )
        warnings.warn(message, HashlifeWarning, stacklevel=4)
        frames = _MOST_FRAMES
    delay = min(max(delay, SHORTEST_DELAY), LONGEST_DELAY)
    return animate(thing, frames, step=step, delay=delay, size=_GIF_SIZE, theme=theme)
