"""Plays on standard output. This is the one part of the library that writes there."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from numbers import Real
from typing import TYPE_CHECKING

from hashlife.cells.box import enclosing
from hashlife.render.framing import NOTHING
from hashlife.render.scenes.scene import Scene
from hashlife.render.text import terminal
from hashlife.render.text.terminal import Style
from hashlife.render.themes import Theme
from hashlife.support import platform
from hashlife.support.control import Stopped
from hashlife.support.counts import check_step
from hashlife.support.errors import ArgumentError, HashlifeError
from hashlife.viewer.activity import Activity
from hashlife.viewer.terminal.player import STATUS_ROWS, Player, headline

if TYPE_CHECKING:
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output

DEFAULT_DELAY = 0.05

_LONGEST_DELAY = 3600
_LONGEST_WAIT = 0.1  # seconds, between looks at the window's size
_LONGEST_KEY_WAIT = 0.3  # seconds, after which a key cancels the step that it is waiting for


def play(
    scene: Scene,
    count: int | None,
    *,
    step: int,
    delay: float,
    style: Style | None,
    theme: Theme,
    paused: bool,
) -> None:
    """Play a scene in the terminal, or print its frames if standard output is not one."""
    check_pace(step, delay)
    if not terminal.is_capable():
        _print_frames(scene, step, count, delay, style or "text", theme)
        return
    columns, rows = os.get_terminal_size(sys.stdout.fileno())
    window = max(columns, 1), max(rows - STATUS_ROWS, 1)
    style = style or terminal.best_style(scene.frame or NOTHING, window)
    player = Player(scene, step, count, style)
    player.paused = paused
    Screen(player, delay, theme).run()


def check_pace(step: int, delay: float) -> None:
    """Refuse a step or a delay at which nothing can be played."""
    check_step(step)
    if not isinstance(delay, Real) or not 0 <= delay <= _LONGEST_DELAY:
        raise ArgumentError(f"a delay must be from 0 to {_LONGEST_DELAY} seconds")


def _print_frames(
    scene: Scene, step: int, count: int | None, delay: float, style: Style, theme: Theme
) -> None:
    end = None if count is None else scene.time + count
    seen = None
    while True:
        seen = enclosing([seen, scene.frame])  # the view only grows, so that movement shows
        rows, zoom = terminal.still(scene, seen, terminal.PLAIN_WINDOW, style, theme, None)
        print("  ".join(headline(scene, zoom)), *rows, "", sep="\n", flush=True)
        if scene.time == end:
            return
        due = time.monotonic() + delay
        scene = scene.advance(step if end is None else min(step, end - scene.time))
        time.sleep(max(due - time.monotonic(), 0))


class Screen:
    """Runs a player in the whole of the terminal."""

    def __init__(self, player: Player, delay: float, theme: Theme) -> None:
        from prompt_toolkit.input import create_input
        from prompt_toolkit.output import create_output

        self._player = player
        self._delay = delay
        self._theme = theme
        self._colours = terminal.colour_system()
        self._keyboard: Input = create_input(always_prefer_tty=True)
        self._output: Output = create_output(sys.stdout)
        self._shown: list[str] = []
        self._size = 0, 0

    def run(self) -> None:
        with platform.unwinding_if_killed():
            while True:
                with self._taken_over():
                    key = self._play()
                if key != "c-z":
                    break
                platform.suspend()
        if key == "c-c":
            raise KeyboardInterrupt
        if key is None:
            print(*self._shown[:-1], sep="\n")  # the end stays to be seen

    @contextmanager
    def _taken_over(self) -> Iterator[None]:
        output = self._output
        with self._keyboard.raw_mode(), ExitStack() as undo:
            undo.callback(output.flush)
            undo.callback(output.quit_alternate_screen)
            undo.callback(output.show_cursor)
            undo.callback(output.enable_autowrap)
            undo.callback(output.reset_attributes)
            output.enter_alternate_screen()
            output.hide_cursor()
            output.disable_autowrap()
            self._size = 0, 0
            yield

    def _play(self) -> str | None:
        """Play until the run is over or a key ends it, and return that key."""
        player = self._player
        due = time.monotonic() + self._delay
        self._paint()
        while not self._keyboard.closed:
            wait = _LONGEST_WAIT if player.paused else min(due - time.monotonic(), _LONGEST_WAIT)
            keys = self._keys(0 if player.pending_steps else max(wait, 0))
            for key in keys:
                if key in ("q", "escape", "c-c", "c-z"):
                    return key
                player.press(key)
            stepping = player.pending_steps or (not player.paused and time.monotonic() >= due)
            if stepping:
                if player.finished and not player.paused:
                    return None
                due = time.monotonic() + self._delay
                if keys:
                    self._paint()  # the step may be slow
                self._step()
            if keys or stepping or self._output.get_size() != self._size:
                self._paint()
        return "q"

    def _keys(self, seconds: float) -> list[str]:
        """The keys that have been pressed, after waiting up to that long for one."""
        if self._has_input(seconds):
            presses = self._keyboard.read_keys()
        else:  # a lone Escape is known only when nothing follows it
            presses = self._keyboard.flush_keys() if seconds else []
        return [getattr(press.key, "value", press.key) for press in presses]

    def _has_input(self, seconds: float) -> bool:
        return platform.has_key(self._keyboard, seconds)

    def _step(self) -> None:
        def is_key_overdue() -> bool:
            return activity.seconds > _LONGEST_KEY_WAIT and self._has_input(0)

        activity = Activity(cancel_if=is_key_overdue)
        try:
            self._player.take_step(activity)
        except Stopped:
            pass  # The key is read next, and then the step is tried again if it is still wanted.
        except HashlifeError as error:
            self._player.pause_on_error(str(error))

    def _paint(self) -> None:
        """Rewrites the changed lines in one go, and never clears, so that nothing flickers."""
        output = self._output
        if (size := output.get_size()) != self._size:
            self._size = size
            self._shown = []
            self._player.resize(size.columns, size.rows)
        lines = self._player.lines(self._theme, self._colours)
        for row, line in enumerate(lines[: size.rows]):
            if row >= len(self._shown) or line != self._shown[row]:
                output.cursor_goto(row + 1, 1)
                output.write_raw(line)
        output.flush()
        self._shown = lines
