"""The part of the `ant` command that makes pictures and plays."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hashlife.api.ant import Ant, ant_of
from hashlife.cli import drawing
from hashlife.cli.drawing import DrawingOptions
from hashlife.support.control import Control

if TYPE_CHECKING:
    from hashlife.render.animation import FilmOptions
    from hashlife.runs.ants import AntRun

_PLAYED_FRAMES = 500
_LAST_FRAME_SECONDS = 2


@dataclass(frozen=True)
class AntViews:
    """The options for watching or drawing an ant. They are checked here, before a long run."""

    appearance: DrawingOptions
    file: str | None
    play: bool
    step: int | None
    frames: int | None
    delay: float | None

    def __post_init__(self) -> None:
        appearance = self.appearance
        is_gif = self.picture == "gif"
        framed = appearance.region or appearance.size or appearance.scale or not appearance.grid
        for options, given, need, met in [
            (
                "--step and --style need",
                self.step is not None or appearance.style,
                "--play",
                self.play,
            ),
            ("--caption needs", appearance.caption, "a picture", self.picture),
            ("--frames needs", self.frames is not None, "-o FILE.gif", is_gif),
            ("--delay needs", self.delay is not None, "--play or a GIF", self.play or is_gif),
            ("--theme needs", appearance.theme, "--play or a picture", self.play or self.picture),
            ("--region, --size, --scale and --no-grid need", framed, "a picture", self.picture),
        ]:
            if given and not met:
                raise click.UsageError(f"{options} {need}")
        if self.file and self.picture:
            drawing.destination_format(self.file, drawing.PICTURE_FORMATS)
            appearance.framing()

    @property
    def picture(self) -> str | None:
        """The format of the file, if it is to be a picture."""
        format = Path(self.file or "").suffix.lower().removeprefix(".")
        return format if format in drawing.PICTURE_FORMATS else None

    def watch(self, ant: Ant, count: int) -> None:
        from hashlife.api.play import play
        from hashlife.viewer.terminal.screen import DEFAULT_DELAY

        play(
            ant,
            count,
            step=max(count // _PLAYED_FRAMES, 1) if self.step is None else self.step,
            delay=DEFAULT_DELAY if self.delay is None else self.delay,
            style=self.appearance.style,
            theme=self.appearance.theme or "dark",
        )

    def run(self, job: AntRun, count: int, control: Control) -> list[Ant]:
        """The ant after that many steps, and before that, for a GIF, at each earlier frame."""
        if self.picture != "gif":
            return [ant_of(job.reach(count, control))]
        from hashlife.render import animation

        frames = animation.DEFAULT_FRAMES if self.frames is None else self.frames
        options = self._film_options()
        animation.check(options.framing, frames, options.delay)
        times = {count - count * index // max(frames - 1, 1) for index in range(frames)}
        stages = []
        for time in sorted(times):
            stages.append(ant_of(job.reach(time, control)))
            control.reached(stages[-1].steps)
        return stages

    def save_picture(self, stages: list[Ant]) -> None:
        """Draw what `run` returned, if a picture was asked for."""
        if self.file and self.picture == "gif":
            from hashlife.api.scenes import scene_of

            scenes = [scene_of(stage) for stage in stages]
            options = self._film_options()
            cameras = options.cameras(scenes, None)
            options.film(scenes, cameras, _LAST_FRAME_SECONDS).save(self.file)
        elif self.file and self.picture:
            self.appearance.save(stages[-1], self.file)

    def _film_options(self) -> FilmOptions:
        from hashlife.render.animation import DEFAULT_DELAY, FilmOptions
        from hashlife.render.themes import theme_named

        framing = self.appearance.framing()
        theme = theme_named(self.appearance.theme or "light")
        delay = DEFAULT_DELAY if self.delay is None else self.delay
        return FilmOptions(framing, theme, self.appearance.grid, follow=False, delay=delay)
