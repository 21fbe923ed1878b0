"""Animated pictures.

`animate` runs a scene to the time of each frame, aims a camera at each, and films them as a GIF. If
the pattern repeats, the frames are chosen so that the animation ends where it began: see `Loop`.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from itertools import pairwise
from math import gcd
from numbers import Real
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hashlife.analysis.identity import identity_of
from hashlife.cells.box import Box, Cell, enclosing
from hashlife.cells.cycle import STILL, Cycle
from hashlife.pickling import stored_as
from hashlife.render.camera import Camera, Pixels
from hashlife.render.captions import title_of
from hashlife.render.framing import NOTHING, Framing
from hashlife.render.images import bitmap
from hashlife.render.panel import Panel, aim
from hashlife.render.scenes.patterns import CellScene, TrailScene
from hashlife.render.scenes.scene import Scene
from hashlife.render.themes import Theme
from hashlife.rules.rule import check_runnable
from hashlife.support import limits
from hashlife.support.control import Control
from hashlife.support.counts import check_step
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.files import FileName, format_among, write_file
from hashlife.support.text import brief

DEFAULT_FRAMES = 100
DEFAULT_DELAY = 0.06

_LONGEST_DEFAULT_LOOP = 1000  # frames
_LONGEST_WARM_UP = 4096  # generations
SHORTEST_DELAY = 0.02  # seconds: browsers slow down anything shorter
LONGEST_DELAY = 60

_LONGEST_LOOP_SEARCH = 2048  # generations
_MOST_CELLS_TO_SEARCH = 100_000


@stored_as("Animation")
class Animation:
    """An animated GIF. Get one from `hashlife.animate`. Jupyter shows it."""

    def __init__(self, gif: bytes, size: tuple[int, int], generations: Sequence[int]) -> None:
        self._gif = gif
        self._size = size
        self._generations = tuple(generations)

    @property
    def size(self) -> tuple[int, int]:
        """Width and height, in pixels."""
        return self._size

    @property
    def generations(self) -> tuple[int, ...]:
        """The generation of each frame, or for an ant its steps."""
        return self._generations

    def gif(self) -> bytes:
        return self._gif

    def save(self, path: FileName) -> None:
        """Write a .gif file, whole or not at all."""
        format_among(path, ["gif"])
        write_file(Path(path), self._gif)

    def __repr__(self) -> str:
        return "<Animation: {} frames of {} x {} pixels>".format(len(self._generations), *self.size)

    def _repr_html_(self) -> str:
        return f'<img src="data:image/gif;base64,{b64encode(self._gif).decode()}">'


class FilmOptions(NamedTuple):
    """How scenes are made into the frames of an animation."""

    framing: Framing
    theme: Theme
    grid: bool
    follow: bool
    delay: float

    def cameras(self, scenes: Sequence[Scene], cycle: Cycle | None) -> list[Camera]:
        """A camera for each scene, all of one size. They follow at the cycle's speed, if known."""
        boxes = [self._subject(scene) for scene in scenes]
        # Each shift is how far a camera is from the first one, in units of 1/per_cell cells.
        if self.follow and cycle is None:
            per_cell = 2
            middles = [_doubled_middle(box or NOTHING) for box in boxes]
            first_x, first_y = middles[0]
            shifts = [(x - first_x, y - first_y) for x, y in middles]
        else:
            motion = cycle if cycle and self.follow else STILL
            per_cell = motion.period
            times = (scene.time - scenes[0].time for scene in scenes)
            shifts = [(motion.dx * time, motion.dy * time) for time in times]
        seen = (
            _moved(box, -dx // per_cell, -dy // per_cell)
            for box, (dx, dy) in zip(boxes, shifts, strict=True)
        )
        first = aim(self.framing, enclosing(seen), scenes[0], () if self.follow else scenes)
        return [first.shifted(dx, dy, per_cell) for dx, dy in shifts]

    def _subject(self, scene: Scene) -> Box | None:
        """What to keep in view. On a board, a view that follows keeps to the cells."""
        if self.framing.focus and not scene.board:
            return scene.focus
        return scene.box if self.follow else scene.frame

    def film(
        self, scenes: Sequence[Scene], cameras: Sequence[Camera], last_delay: float = 0
    ) -> Animation:
        """The animation of the scenes. The last stays for at least `last_delay` seconds."""
        title = title_of(scenes[0]) if self.framing.caption else None
        panels = [
            Panel(scene, camera, self.theme, self.grid, title)
            for scene, camera in zip(scenes, cameras, strict=True)
        ]
        _check_pixels(len(panels), *panels[0].size)
        delays = [self.delay] * (len(scenes) - 1) + [max(self.delay, last_delay)]
        milliseconds = [10 * round(100 * delay) for delay in delays]  # a GIF counts hundredths
        gif = bitmap.gif((panel.image() for panel in panels), milliseconds)
        return Animation(gif, panels[0].size, [scene.time for scene in scenes])


def animate(
    scene: Scene, frames: int | None, step: int, options: FilmOptions, control: Control
) -> Animation:
    """An animation of so many frames, or if None, of one period of whatever repeats."""
    count = DEFAULT_FRAMES if frames is None else frames
    check(options.framing, 1 if frames is None else count, options.delay)
    check_step(step)
    loop = _loop_of(scene) if frames is None or options.follow else None
    seamless = (
        frames is None
        and loop is not None
        and loop.frames(step) <= _LONGEST_DEFAULT_LOOP
        and (options.follow or not loop.cycle.moves)
    )
    if loop and seamless:
        count = loop.frames(step)
    check(options.framing, count, options.delay)
    scenes = run(scene, [index * step for index in range(count)], control)
    cameras = options.cameras(scenes, loop and loop.cycle)
    if loop and seamless and (loop.has_output or scene.shows_past):
        laps = _laps_to_warm_up(scene, cameras[0], loop.cycle, options.theme)
        if isinstance(scene, TrailScene):
            laps = max(laps, -(-scene.length // loop.cycle.period))
        period, dx, dy = loop.cycle.repeated(laps)
        scenes = run(scene, [period + index * step for index in range(count)], control)
        if isinstance(scene, TrailScene) and not loop.has_output and not options.framing.region:
            cameras = options.cameras(scenes, loop.cycle)  # with room for the trail
        else:
            cameras = [camera.shifted(dx, dy) for camera in cameras]
    return options.film(scenes, cameras)


def check(framing: Framing, frames: int, delay: float) -> None:
    """Refuse the options that can be seen to be wrong before anything is run."""
    if frames < 1:
        raise ArgumentError("an animation needs at least one frame")
    if frames > limits.GIF_FRAMES:
        raise LimitError(
            f"an animation may have at most {limits.GIF_FRAMES:,} frames, not {brief(frames)}"
        )
    if not isinstance(delay, Real) or not SHORTEST_DELAY <= delay <= LONGEST_DELAY:
        raise ArgumentError(
            f"a GIF's delay must be from {SHORTEST_DELAY} to {LONGEST_DELAY} seconds"
        )
    if framing.size or framing.region:
        camera = framing.camera(None)
        _check_pixels(frames, camera.width, camera.height)


def run(scene: Scene, times: Sequence[int], control: Control) -> list[Scene]:
    """The scene at each of those times from now."""
    scenes = []
    for before, time in pairwise([0, *times]):
        scene = scene.advance(time - before, control)
        scenes.append(scene)
        control.reached(scene.time)
    return scenes


def _laps_to_warm_up(scene: Scene, camera: Camera, cycle: Cycle, theme: Theme) -> int:
    """The periods after which the picture stays the same from one to the next; 0 if it does not.

    Streams have to fill the view, and ages to reach their cap. A front that moves slowly may take
    more than a period to show, so it is not enough that one picture equals the next.
    """

    def picture(laps: int) -> Pixels:
        period, dx, dy = cycle.repeated(laps)
        viewport = camera.shifted(dx, dy).viewport
        return scene.advance(period).draw(viewport, theme).pixels

    most = _LONGEST_WARM_UP // cycle.period + 1
    last = picture(most + 1)
    doubling = [0, *(1 << power for power in range(most.bit_length())), most]
    return next((laps for laps in doubling if np.array_equal(picture(laps), last)), 0)


def _check_pixels(frames: int, width: int, height: int) -> None:
    if frames * width * height > limits.GIF_PIXELS:
        raise LimitError(
            f"an animation may have at most {limits.GIF_PIXELS:,} pixels in all, "
            f"not {frames:,} frames of {width:,} x {height:,}"
        )


def _doubled_middle(box: Box) -> Cell:
    """The middle of a box in half cells, in which it is a whole number."""
    return 2 * box.x + box.width, 2 * box.y + box.height


def _moved(box: Box | None, dx: int, dy: int) -> Box | None:
    return box and box._replace(x=box.x + dx, y=box.y + dy)


class Loop(NamedTuple):
    """How a pattern repeats."""

    cycle: Cycle
    has_output: bool
    """True of a gun, puffer or rake: only the part near it repeats."""

    def frames(self, step: int) -> int:
        """How many frames, `step` generations apart, it takes to be back in the first phase."""
        return self.cycle.period // gcd(self.cycle.period, step)


def _loop_of(scene: Scene) -> Loop | None:
    """How the scene repeats, if a short search shows that it does."""
    if not isinstance(scene, CellScene) or scene.population > _MOST_CELLS_TO_SEARCH:
        return None
    start = scene.document.configuration
    check_runnable(start.rule)
    found = identity_of(start, _LONGEST_LOOP_SEARCH)
    if found.period is None or found.displacement is None:
        return None
    cycle = Cycle(found.period, *found.displacement)
    return Loop(cycle, has_output=found.kind in ("gun", "puffer", "rake"))
