"""The public functions that make pictures and animations."""

from collections.abc import Iterable
from typing import SupportsIndex

from hashlife.api.arguments import as_titles, listed
from hashlife.api.scenes import Drawable, scene_of
from hashlife.render import animation
from hashlife.render.animation import DEFAULT_DELAY, Animation, FilmOptions
from hashlife.render.framing import Framing, Region
from hashlife.render.picture import Picture
from hashlife.render.themes import ThemeName, theme_named
from hashlife.support import arguments
from hashlife.support.arguments import Size
from hashlife.support.control import Control, Progress
from hashlife.support.counts import as_count, whole
from hashlife.support.errors import ArgumentError


def draw(
    thing: Drawable | Iterable[Drawable],
    *,
    region: Region | None = None,
    size: Size | None = None,
    scale: SupportsIndex | None = None,
    theme: ThemeName = "light",
    grid: bool = True,
    focus: bool = False,
    caption: bool | None = None,
    hexagons: bool = True,
    titles: Iterable[str] | None = None,
    columns: SupportsIndex | None = None,
) -> Picture:
    """A picture of a Pattern, Ages, a Trail or an Ant, or of a list of them side by side.

    It shows `region`, (x, y, width, height), or else everything; with `focus`, everything but ships
    that have escaped. `size` is in pixels, and `scale` in pixels a cell; each is chosen to suit if
    not given. The grid shows only on large cells. A hexagonal rule is drawn in `hexagons`.

    A `caption` gives the name, generation and population, a scale bar and a legend. The panels of a
    list have one by default. `titles` replace their names, and `columns` is how many share a row.

    Stages of one pattern share a frame, and different patterns share a scale, unless their sizes
    differ more than fourfold. `region` and `scale` apply to each panel, and `size` to the whole.
    """
    grid = arguments.flag(grid, "grid")
    if isinstance(thing, Iterable) and not isinstance(thing, Drawable | str):
        scenes = [scene_of(each) for each in listed(thing, "draw")]
        caption = True if caption is None else caption
    else:
        scenes = [scene_of(thing)]
        caption = titles is not None if caption is None else caption
    framing = Framing.of(region, size, scale, focus=focus, caption=caption, hexagons=hexagons)
    if titles is not None:
        titles = as_titles(titles, len(scenes))
    if columns is not None:
        columns = whole(columns, "a number of columns")
        if columns < 1:
            raise ArgumentError("there must be at least one column")
    return Picture(scenes, framing, theme_named(theme), grid, titles, columns)


def animate(
    thing: Drawable,
    frames: SupportsIndex | None = None,
    *,
    step: SupportsIndex | str = 1,
    follow: bool = False,
    delay: float = DEFAULT_DELAY,
    region: Region | None = None,
    size: Size | None = None,
    scale: SupportsIndex | None = None,
    theme: ThemeName = "light",
    grid: bool = True,
    focus: bool = False,
    caption: bool = False,
    hexagons: bool = True,
    progress: Progress | None = None,
) -> Animation:
    """A GIF of what `draw` can show, with frames `step` generations and `delay` seconds apart.

    The view holds still, unless it is to `follow` the cells. Without `frames`, whatever repeats is
    shown for one period, so that it loops without a seam; a gun is first run until its stream has
    left the picture. The other options are those of `draw`.
    """
    grid = arguments.flag(grid, "grid")
    follow = arguments.flag(follow, "follow")
    framing = Framing.of(region, size, scale, focus=focus, caption=caption, hexagons=hexagons)
    options = FilmOptions(framing, theme_named(theme), grid, follow, delay)
    count = None if frames is None else whole(frames, "a number of frames")
    scene = scene_of(thing)
    control = Control.of(progress, scene.time)
    return animation.animate(scene, count, as_count(step), options, control)
