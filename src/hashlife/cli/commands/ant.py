from __future__ import annotations

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hashlife.ants import writing
from hashlife.ants.highway import AntCycle, Highway
from hashlife.api.ant import Ant, ant_of, colony_of
from hashlife.api.pattern import Pattern, document_of
from hashlife.cli import destinations, drawing, options, output
from hashlife.cli.counts import CommandWithCount
from hashlife.cli.destinations import Destination
from hashlife.cli.drawing import DrawingOptions
from hashlife.cli.options import Parsed
from hashlife.cli.progress import progress_bar
from hashlife.cli.rescue import Rescue, Source, checkpoint_path, recovering
from hashlife.cli.sources import Reader
from hashlife.reports.summaries import ant_facts
from hashlife.runs.ants import AntRun
from hashlife.support import settings
from hashlife.support.control import Control
from hashlife.support.errors import ArgumentError
from hashlife.support.text import integer, quoted

if TYPE_CHECKING:
    from hashlife.render.animation import FilmOptions

_PLAYED_FRAMES = 500
_LAST_FRAME_SECONDS = 2


def _position(text: str) -> tuple[int, int, str]:
    compact = re.sub(r" *, *", ",", text.strip().upper())
    match = re.fullmatch(r"([-+]?[0-9]+),([-+]?[0-9]+)(?:,([NESW]))?", compact)
    if not match:
        raise ArgumentError(
            f"{quoted(text)} is not an ant. Write X,Y and one of N, E, S and W, such as 10,-5,E"
        )
    return integer(match[1]), integer(match[2]), match[3] or "N"


@click.command(cls=CommandWithCount)
@click.argument("count", type=options.COUNT)
@click.option(
    "--rule",
    default="RL",
    show_default=True,
    metavar="RULE",
    help="The turn to make on each colour: L (left), R (right), N (none) or U (about). "
    "It may also be a turmite, such as {{{1,2,0},{0,8,0}}}.",
)
@click.option(
    "--ant",
    "ants",
    type=Parsed("X,Y,N", _position),
    multiple=True,
    default=["0,0,N"],
    show_default=True,
    help="An ant's place and heading (N, E, S or W). Repeat it for more; they move in this order.",
)
@click.option(
    "--board",
    type=options.DIMENSIONS,
    metavar="WxH",
    help="Use a board of this size, centred on (0, 0). An ant stops at its edge.",
)
@click.option("--start", metavar="SOURCE", help="Begin with this pattern's states as colours.")
@options.from_format
@click.option(
    "-o",
    "--output",
    "file",
    metavar="FILE",
    help="Write the cells here, or a .png, .svg or .gif picture; - is standard output.",
)
@options.to_format
@options.bare
@destinations.force
@options.checkpoint
@options.json_flag
@options.memory
@click.option("--play", is_flag=True, help="Watch it in the terminal.")
@click.option(
    "--step",
    type=options.COUNT,
    help="The steps from one frame of --play to the next.  [default: COUNT / 500]",
)
@click.option(
    "--frames", type=options.COUNT, metavar="N", help="How many frames a GIF has.  [default: 100]"
)
@click.option(
    "--delay", type=float, metavar="SECONDS", help="The time between frames of --play or a GIF."
)
@drawing.draws
def ant(
    appearance: DrawingOptions,
    count: int,
    rule: str,
    ants: tuple[tuple[int, int, str], ...],
    board: tuple[int, int] | None,
    start: str | None,
    format: str | None,
    file: str | None,
    to: str | None,
    bare: bool,
    checkpoint: str | None,
    as_json: bool,
    memory: int | None,
    play: bool,
    step: int | None,
    frames: int | None,
    delay: float | None,
) -> None:
    """Run Langton's ant, or a relative, for COUNT steps.

    At each step the ant turns as the colour of its cell says, gives that cell the next colour, and
    moves forward. A highway is a path that repeats for ever, so that any COUNT on one is quick.

    \b
    Examples:
      hashlife ant 1e18
      hashlife ant 1e8 --rule LLRR -o cardioid.rle
      hashlife ant 1e12 --rule LLRR --checkpoint run.json
      hashlife ant 11000 -o highway.gif
      hashlife ant 12000 --play
      hashlife ant 2^100 --ant 0,0,N --ant 100,0,S --json
    """
    if format and start is None:
        raise click.UsageError("--from needs --start SOURCE")
    if play and (file is not None or as_json):
        raise click.UsageError("--play cannot be used with -o or --json")
    if play and checkpoint is not None:
        raise click.UsageError("--play cannot be used with --checkpoint")
    path = None if checkpoint is None else checkpoint_path(checkpoint, start, file)
    views = _Views(appearance, file if to is None else None, play, step, frames, delay)
    destination = None if views.picture else destinations.destination(file, to, bare)
    settings.configure(memory=memory)
    source = None if start is None else Source(start, Reader(format).load(start), "--start")
    first = Ant(rule, ants=ants, board=board, start=source and _placed(source.pattern, board))
    if destination:
        writing.check_format(first.colours, destination.format)

    if play:
        views.watch(first, count)
        return
    job = AntRun(colony_of(first), count, path)
    piped = destination is not None and destination.path is None
    rescue = Rescue(None if piped else file)
    with recovering(job, source):
        with progress_bar(count, "step") as progress:
            stages = views.run(job, count, Control.of(progress, first.steps))
        last = stages[-1]
        with rescue.keeping(lambda: [(".mc", last.dumps("macrocell"))]):
            if destination:
                _write(last, destination)
            else:
                views.save_picture(stages)
        if as_json or not piped or rescue.was_needed:
            _show(last, as_json, piped)
    rescue.exit_if_needed()


def _placed(start: Pattern, board: tuple[int, int] | None) -> Pattern:
    """A start, centred on the board if any. The cells of an earlier run stay where they were."""
    if board is None or writing.is_of_ants(document_of(start)):
        return start
    return start.on_board(*board)


def _show(ant: Ant, as_json: bool, piped: bool) -> None:
    with progress_bar(None, "finding where it began to repeat: step") as progress:
        control = Control.of(progress, 0)
        record = _record(ant, colony_of(ant).highway(control), colony_of(ant).cycle(control))
    can_halt = colony_of(ant).snapshot.rule.can_halt
    output.show(record if as_json else ant_facts(record, can_halt=can_halt), as_json, err=piped)


def _write(colony: Ant, destination: Destination) -> None:
    if destination.path:
        colony.save(destination.path, destination.format, bare=destination.bare)
    else:
        for piece in writing.pieces(colony_of(colony), destination.format, bare=destination.bare):
            click.echo(piece, nl=False)


def _record(colony: Ant, highway: Highway | None, cycle: AntCycle | None) -> dict[str, Any]:
    return {
        "rule": colony.rule,
        "steps": colony.steps,
        "ants": [
            position._asdict() | {"state": state, "stopped": stopped}
            for position, state, stopped in zip(
                colony.ants, colony.states, colony.stopped, strict=True
            )
        ],
        "population": colony.population,
        "bounding_box": colony.bounding_box,
        "highway": highway and asdict(highway),
        "cycle": cycle and asdict(cycle),
    }


@dataclass(frozen=True)
class _Views:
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
        for subject, given, need, met in [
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
                raise click.UsageError(f"{subject} {need}")
        if self.file and self.picture:
            drawing.destination_format(self.file, options.PICTURE_FORMATS)
            appearance.framing()

    @property
    def picture(self) -> str | None:
        """The format of the file, if it is to be a picture."""
        format = Path(self.file or "").suffix.lower().removeprefix(".")
        return format if format in options.PICTURE_FORMATS else None

    def watch(self, ant: Ant, count: int) -> None:
        from hashlife.api.showing.play import play_in_terminal
        from hashlife.viewer.terminal.screen import DEFAULT_DELAY

        play_in_terminal(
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
        filming = self._film_options()
        animation.check(filming.framing, frames, filming.delay)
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
            filming = self._film_options()
            cameras = filming.cameras(scenes, None)
            filming.film(scenes, cameras, _LAST_FRAME_SECONDS).save(self.file)
        elif self.file and self.picture:
            self.appearance.save(stages[-1], self.file)

    def _film_options(self) -> FilmOptions:
        from hashlife.render.animation import DEFAULT_DELAY, FilmOptions
        from hashlife.render.themes import theme_named

        framing = self.appearance.framing()
        theme = theme_named(self.appearance.theme or "light")
        delay = DEFAULT_DELAY if self.delay is None else self.delay
        return FilmOptions(framing, theme, self.appearance.grid, follow=False, delay=delay)
