"""What `play` is showing, and what each key does to it. Nothing here touches a terminal."""

from __future__ import annotations

from rich.cells import cell_len, set_cell_size
from rich.color import ColorSystem

from hashlife.render.camera import Camera
from hashlife.render.scenes.scene import Scene
from hashlife.render.text import terminal
from hashlife.render.text.terminal import Style
from hashlife.render.themes import Theme
from hashlife.support import limits
from hashlife.support.text import inert, rounded
from hashlife.viewer.activity import Activity
from hashlife.viewer.commands import running
from hashlife.viewer.following import Follower
from hashlife.viewer.workspace import Workspace

STATUS_ROWS = 2

_PADDING_DIVISOR = 16
_PANS_PER_SCREEN = 8
_COLUMNS_BESIDE_RULE = 64
_LEAST_RULE_COLUMNS = 24
_HELP = (
    "q quit",
    "space pause",
    "n/b step",
    "+/- zoom",
    "arrows pan",
    "f fit",
    "]/[ speed",
    "d dots",
)
_PANS = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, -1),
    "down": (0, 1),
    "h": (-1, 0),
    "l": (1, 0),
    "k": (0, -1),
    "j": (0, 1),
}


class Player:
    """A workspace, with the camera, speed and status lines of the terminal."""

    def __init__(self, scene: Scene, step: int, count: int | None, style: Style) -> None:
        self.step = step
        self.style = style
        self.paused = False
        self.message = ""
        self.pending_steps = 0
        """Steps that keys have asked for and that are not yet taken. Negative is backwards."""
        # No key undoes, so there is no need to hold on to scenes for that.
        self._workspace = Workspace(scene, undos=0)
        self._end = None if count is None else scene.time + count
        self._window = 80, 22
        self.camera = self._fitted_camera()
        self._following = True

    @property
    def scene(self) -> Scene:
        return self._workspace.shown.scene

    @property
    def finished(self) -> bool:
        return self.scene.time == self._end

    def take_step(self, activity: Activity) -> None:
        """Take the next of the pending steps, or if there are none, a step forwards."""
        if self.pending_steps < 0:
            running.step(self._workspace, -self.step, activity)
            self.pending_steps += 1
        else:
            left = self.step if self._end is None else self._end - self.scene.time
            running.step(self._workspace, min(self.step, left), activity)
            self.pending_steps = max(self.pending_steps - 1, 0)
        if self._following and self.scene.frame:
            self.camera = self._follower().follow(self.scene, self.camera)

    def pause_on_error(self, message: str) -> None:
        """Show why a step failed, and free what memory can be freed in case that was the cause."""
        self._workspace.shown.forget_past()
        self.paused = True
        self.pending_steps = 0
        self.message = message

    def press(self, key: str) -> None:
        self.message = ""
        match key:
            case " " | "p":
                self.paused = not self.paused
                self.pending_steps = 0
            case "n" | "." | "c-m":
                self.paused = True
                self.pending_steps += 1
            case "b" | "," | "c-h":
                self.paused = True
                self.pending_steps -= 1
            case "]":
                self.step = min(2 * self.step, 1 << limits.COUNT_EXPONENT)
            case "[":
                self.step = max(self.step // 2, 1)
            case "+" | "=":
                self._steer(self.camera.closer())
            case "-" | "_":
                self._steer(self.camera.further())
            case "f":
                self._fit()
            case "d":
                self.style = "blocks" if self.style == "braille" else "braille"
                self._reshape()
            case _ if key in _PANS:
                right, down = _PANS[key]
                across = max(self.camera.width // _PANS_PER_SCREEN, 1)
                rows = max(self.camera.height // _PANS_PER_SCREEN, 1)
                self._steer(self.camera.panned(right * across, down * rows))

    def resize(self, columns: int, rows: int) -> None:
        window = max(columns, 1), max(rows - STATUS_ROWS, 1)
        if window != self._window:
            self._window = window
            self._reshape()

    def lines(self, theme: Theme, colours: ColorSystem | None) -> list[str]:
        """The whole screen, each line as wide as the window."""
        raster = self.scene.draw(self.camera.viewport, theme)
        picture = terminal.lines(raster, self.camera, self.style, colours)
        status = self._row(self._status())
        note = self._row([inert(self.message)] if self.message else list(_HELP))
        if colours:
            status = terminal.escape(theme.text, theme.off_board, colours) + status + terminal.RESET
            note = terminal.escape(theme.muted, theme.background, colours) + note + terminal.RESET
        return [*picture, status, note]

    def _status(self) -> list[str]:
        return [
            *_figures(self.scene),
            f"rule {self._short_rule()}",
            *(["paused"] if self.paused else []),
            f"by {rounded(self.step)}",
            f"zoom {self.camera.scale}:{rounded(1 << self.camera.zoom)}",
            inert(self.scene.name or ""),
        ]

    def _short_rule(self) -> str:
        """The rule, or the start of one so long that it would crowd out the rest of the status."""
        rule = self.scene.rule
        room = max(self._window[0] - _COLUMNS_BESIDE_RULE, _LEAST_RULE_COLUMNS)
        return rule if len(rule) <= room else rule[: room - 1] + "\N{HORIZONTAL ELLIPSIS}"

    def _row(self, parts: list[str]) -> str:
        columns = self._window[0]
        roomy = " " + "   ".join(parts)
        # A part is left out whole: half a seed or a population would pass for a true one.
        while len(parts) > 1 and cell_len("  ".join(parts)) > columns:
            parts = parts[:-1]
        return set_cell_size(roomy if cell_len(roomy) <= columns else "  ".join(parts), columns)

    def _follower(self) -> Follower:
        return Follower(terminal.LARGEST_SCALE[self.style], _PADDING_DIVISOR)

    def _fitted_camera(self) -> Camera:
        return self._follower().fit(self.scene, *terminal.pixels_in(self._window, self.style))

    def _fit(self) -> None:
        """Frame everything, and again whenever it leaves the view, until the user takes over."""
        self.camera = self._fitted_camera()
        self._following = True

    def _steer(self, camera: Camera) -> None:
        self.camera = camera
        self._following = False

    def _reshape(self) -> None:
        """Adapt the camera to a new window or style."""
        if self._following:
            self._fit()
        else:
            self.camera = self.camera.resized(*terminal.pixels_in(self._window, self.style))


def headline(scene: Scene, zoom: int = 0) -> list[str]:
    """The figures that go with a picture of a scene."""
    return [
        *_figures(scene),
        f"rule {scene.rule}",
        *([f"zoom 1:{rounded(1 << zoom)}"] if zoom else []),
    ]


def _figures(scene: Scene) -> list[str]:
    return [f"{scene.unit} {rounded(scene.time)}", f"population {rounded(scene.population)}"]
