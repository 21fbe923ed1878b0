"""Still pictures."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hashlife.cells.box import Box, enclosing
from hashlife.pickling import stored_as
from hashlife.render.captions import title_of
from hashlife.render.framing import NOTHING, Framing
from hashlife.render.images import bitmap, svg
from hashlife.render.panel import Panel, aim
from hashlife.render.scenes.scene import Scene
from hashlife.render.sheets import Sheet, sheet_of
from hashlife.render.themes import THEMES, Theme
from hashlife.support.arguments import Size, flag
from hashlife.support.files import FileName, format_among, write_file

if TYPE_CHECKING:
    from PIL.Image import Image

    from hashlife.render.text.terminal import Style

FORMATS = ("png", "svg")


@stored_as("Picture")
class Picture:
    """A still picture, of one panel or several. Get one from `hashlife.draw`. Jupyter shows it."""

    def __init__(
        self,
        scenes: Scene | Sequence[Scene],
        framing: Framing,
        theme: Theme,
        grid: bool,
        titles: Sequence[str] | None = None,
        columns: int | None = None,
    ) -> None:
        listed = [scenes] if isinstance(scenes, Scene) else list(scenes)
        self._arguments = listed, framing, theme, grid, titles, columns
        self._framing = framing
        self._theme = theme
        shown: list[str | None] = [None] * len(listed)
        if framing.caption:
            shown = list(titles or map(title_of, listed))
        self._layout: Panel | Sheet
        if len(listed) == 1:
            camera = aim(framing, framing.subject(listed[0]), listed[0], listed)
            self._layout = Panel(listed[0], camera, theme, grid, shown[0])
        else:
            self._layout = sheet_of(listed, shown, columns, framing, theme, grid)

    @property
    def _panels(self) -> Sequence[Panel]:
        return self._layout.panels if isinstance(self._layout, Sheet) else [self._layout]

    @property
    def _name(self) -> str | None:
        names = {panel.scene.name for panel in self._panels}
        return names.pop() if len(names) == 1 else None

    @property
    def size(self) -> tuple[int, int]:
        """Width and height, in pixels."""
        return self._layout.size

    @property
    def region(self) -> Box:
        """The box of the cells that show, whole or in part, in any panel."""
        return enclosing(panel.camera.box for panel in self._panels) or NOTHING

    def image(self) -> Image:
        """The picture as a Pillow image: with a palette, or for several panels in RGB."""
        return self._layout.image()

    def png(self) -> bytes:
        return bitmap.png(self.image(), self._name)

    def svg(self) -> str:
        elements = self._layout.svg_elements()
        return svg.document(*self.size, self._theme.background, self._name, elements)

    def text(self, size: Size | None = None, *, style: Style = "text", colour: bool = False) -> str:
        """The picture as lines of text, framed afresh to fit within `size` columns and rows.

        With `colour` they have the escape codes that standard output understands, if any. A caption
        adds its own lines below.
        """
        from hashlife.render.text import panels, terminal

        width, height = terminal.checked_window(terminal.PLAIN_WINDOW if size is None else size)
        colours = terminal.colour_system() if flag(colour, "colour") else None
        columns = self._layout.columns if isinstance(self._layout, Sheet) else 1
        rows = -(-len(self._panels) // columns)
        width = max((width + panels.GAP) // columns - panels.GAP, 1)
        height = max((height + 1) // rows - 1, 1)
        texts = []
        for scene, _, theme, _, title in self._panels:
            lines, camera = terminal.framed(
                scene, self._framing, (width, height), style, theme, colours
            )
            if title is not None:
                lines += panels.caption(scene, title, camera, width)
                lines += panels.legend(scene, theme, colours)
            texts.append(lines)
        return "\n".join(texts[0] if len(texts) == 1 else panels.side_by_side(texts, columns))

    def save(self, path: FileName) -> None:
        """Write a .png or .svg file, whole or not at all."""
        is_png = format_among(path, FORMATS) == "png"
        write_file(Path(path), self.png() if is_png else self.svg().encode())

    def __repr__(self) -> str:
        return "<Picture: {} x {} pixels>".format(*self.size)

    def _repr_png_(self) -> bytes:
        return self.png()


def notebook_png(scene: Scene) -> bytes:
    """The picture by which Jupyter shows something.

    It leaves escaped ships out, and has a caption if that or the past needs explaining.
    """
    caption = scene.focus != scene.frame or scene.shows_past
    framing = Framing(None, None, None, focus=True, caption=caption)
    return Picture(scene, framing, THEMES["light"], grid=True).png()
