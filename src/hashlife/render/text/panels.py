"""Pictures in text, with their captions, and side by side."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import set_cell_size
from rich.color import ColorSystem
from rich.text import Text

from hashlife.render.camera import Camera
from hashlife.render.captions import facts
from hashlife.render.scenes.scene import Scene, Swatch
from hashlife.render.text import terminal
from hashlife.render.themes import Theme
from hashlife.support.text import inert, rounded

GAP = 3  # columns between panels

_RAMP_COLUMNS = 12


def caption(scene: Scene, title: str, camera: Camera, columns: int) -> list[str]:
    """A caption's lines. Only the title is cut short to fit, since figures must be whole."""
    side = rounded(1 << camera.zoom)
    return [
        set_cell_size(inert(title), columns).rstrip(),
        *facts(scene, camera),
        *([f"a dot is {side} x {side} cells"] if camera.zoom else []),
    ]


def legend(scene: Scene, theme: Theme, colours: ColorSystem | None) -> list[str]:
    """The legend as one line, or as none if there is no legend or no colour."""
    if colours is None:
        return []
    swatches = [_swatch(swatch, theme, colours) for swatch in scene.legend(theme)]
    return ["   ".join(swatches)] if swatches else []


def _swatch(swatch: Swatch, theme: Theme, colours: ColorSystem) -> str:
    count = len(swatch.colours)
    columns = 2 if count == 1 else _RAMP_COLUMNS
    shown = (swatch.colours[round(i * (count - 1) / (columns - 1))] for i in range(columns))
    blocks = "".join(terminal.escape(colour, theme.background, colours) + "█" for colour in shown)
    return f"{swatch.before} {blocks}{terminal.RESET} {swatch.after}".rstrip()


def side_by_side(panels: Sequence[Sequence[str]], columns: int) -> list[str]:
    """The lines of several panels, in rows of so many with an empty line between."""
    width = max(_width(line) for panel in panels for line in panel) + GAP
    lines = []
    for first in range(0, len(panels), columns):
        for parts in zip_longest(*panels[first : first + columns], fillvalue=""):
            lines.append("".join(part + " " * (width - _width(part)) for part in parts).rstrip())
        lines.append("")
    return lines[:-1]


def _width(line: str) -> int:
    return Text.from_ansi(line).cell_len
