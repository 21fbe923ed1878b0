"""The options that say how something is to look, and showing it that way."""

from __future__ import annotations

import functools
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import click

from hashlife.cells.box import Box
from hashlife.cli import destinations, output
from hashlife.cli.options import DIMENSIONS, REGION, Command
from hashlife.support.errors import ArgumentError
from hashlife.support.files import format_among
from hashlife.support.text import rounded

if TYPE_CHECKING:
    from hashlife.api.scenes import Drawable
    from hashlife.render.framing import Framing
    from hashlife.render.text.terminal import Style
    from hashlife.render.themes import ThemeName

_ROWS_FOR_HEADLINE = 2
_ROWS_FOR_CAPTION = 6
"""The rows of the terminal that are kept for what follows a picture, the prompt included."""

theme = click.option(
    "--theme",
    type=click.Choice(["light", "dark"]),
    help="The background.  [default: light in a file, dark in the terminal]",
)
style = click.option(
    "--style",
    type=click.Choice(["blocks", "braille", "text"]),
    help="How to draw in the terminal.  [default: blocks if they fit; text if piped]",
)
age = click.option("--age", is_flag=True, help="Colour cells by how long they have been alive.")


def destination_format(file: str, formats: Sequence[str]) -> str:
    """The format of a file that is to be written, once it is clear that it can be."""
    try:
        format = format_among(file, formats)
    except ArgumentError as error:
        raise click.UsageError(str(error)) from None
    destinations.claim(file)
    return format


def window(spare_rows: int) -> tuple[int, int]:
    """The columns and rows of the terminal, less some for the prompt."""
    columns, rows = shutil.get_terminal_size()
    return columns, max(rows - spare_rows, 1)


def echo(text: str) -> None:
    """Print text, with "?" for each character that standard output cannot encode."""
    encoding = sys.stdout.encoding
    click.echo(text.encode(encoding, "replace").decode(encoding))


@dataclass(frozen=True)
class DrawingOptions:
    """What the command line says about the appearance of a picture."""

    region: Box | None
    size: tuple[int, int] | None
    scale: int | None
    theme: ThemeName | None
    grid: bool
    style: Style | None
    caption: bool = False
    focus: bool = False
    hexagons: bool = True

    def framing(self) -> Framing:
        from hashlife.render.framing import Framing

        return Framing.of(**self._framing_keywords)

    def text_framing(self) -> Framing:
        """The framing in a terminal, where only the choice of cells applies."""
        from hashlife.render.framing import Framing

        return Framing.of(self.region, None, None, focus=self.focus)

    @property
    def _framing_keywords(self) -> dict[str, Any]:
        names = "region", "size", "scale", "focus", "caption", "hexagons"
        return {name: getattr(self, name) for name in names}

    @property
    def keywords(self) -> dict[str, Any]:
        """The options as keyword arguments for `draw` and `animate`."""
        return self._framing_keywords | {"theme": self.theme or "light", "grid": self.grid}

    def save(self, thing: Drawable, file: str) -> None:
        from hashlife.api.showing.pictures import draw

        draw(thing, **self.keywords).save(file)

    def show(self, thing: Drawable) -> None:
        """Print a picture: with a line of figures in a terminal, and as bare text in a pipe."""
        from hashlife.api.scenes import scene_of
        from hashlife.render.captions import title_of
        from hashlife.render.framing import NOTHING
        from hashlife.render.text import panels, terminal
        from hashlife.render.themes import theme_named
        from hashlife.viewer.terminal.player import headline

        scene = scene_of(thing)
        capable = terminal.is_capable()
        framing = self.text_framing()
        box = framing.subject(scene) or NOTHING
        fitted = window(_ROWS_FOR_CAPTION if self.caption else _ROWS_FOR_HEADLINE)
        size = self.size or (fitted if sys.stdout.isatty() else terminal.PLAIN_WINDOW)
        style = self.style or (terminal.best_style(box, size) if capable else "text")
        colours = terminal.colour_system() if capable else None
        theme = theme_named(self.theme or "dark")
        lines, camera = terminal.framed(scene, framing, size, style, theme, colours)
        echo("\n".join(lines))
        if self.caption:
            caption = panels.caption(scene, title_of(scene), camera, size[0])
            echo("\n".join(caption + panels.legend(scene, theme, colours)))
        elif sys.stdout.isatty():
            echo("  ".join(headline(scene, camera.zoom)))
        elif camera.zoom:
            side = rounded(1 << camera.zoom)
            output.warn(f"zoomed out: each dot stands for {side} x {side} cells")


def draws(command: Command) -> Command:
    """Add the options for pictures. The command gets an `appearance` for them."""

    @click.option(
        "--region",
        type=REGION,
        metavar="X,Y,W,H",
        help="The cells to show: the top-left one, then a width and a height.  [default: all]",
    )
    @click.option(
        "--size",
        type=DIMENSIONS,
        metavar="WxH",
        help="The picture's size: pixels in a file, or characters in the terminal.",
    )
    @click.option(
        "--scale",
        type=click.IntRange(min=1),
        metavar="N",
        help="How many pixels wide each cell is, in a file.",
    )
    @click.option("--grid/--no-grid", default=True, help="Draw lines between large cells.")
    @click.option(
        "--caption", is_flag=True, help="Add the generation, population, a scale bar and a legend."
    )
    @theme
    @style
    @functools.wraps(command)
    def with_drawing_options(**given: Any) -> None:
        # A command may add options of its own for the fields that have defaults.
        names = [field.name for field in fields(DrawingOptions) if field.name in given]
        appearance = DrawingOptions(**{name: given.pop(name) for name in names})
        command(appearance=appearance, **given)

    return with_drawing_options
