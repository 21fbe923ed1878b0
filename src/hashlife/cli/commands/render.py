from contextlib import nullcontext

import click

from hashlife.api.pattern import Pattern
from hashlife.cli import destinations, drawing, options, output, standard_streams
from hashlife.cli.counts import CommandWithCount
from hashlife.cli.drawing import DrawingOptions
from hashlife.cli.progress import progress_bar
from hashlife.cli.rescue import Rescue, pattern_copies
from hashlife.cli.sources import Reader, reads_patterns
from hashlife.support.counts import check_step


@click.command(cls=CommandWithCount)
@click.argument("source")
@click.option(
    "-g",
    "--generations",
    type=options.COUNT,
    default=0,
    help="Run it for this many generations first.",
)
@click.option("-o", "--output", "file", metavar="FILE", help="Write a .png, .svg or .gif file.")
@destinations.force
@drawing.age
@click.option(
    "--trail",
    type=options.COUNT,
    metavar="N",
    help="Show the cells that died in the last N generations, fading.",
)
@click.option("--focus", is_flag=True, help="Leave escaped spaceships out of the frame.")
@click.option(
    "--hexagons/--no-hexagons",
    default=True,
    help="Draw the cells of a hexagonal rule as hexagons or as squares.  [default: hexagons]",
)
@drawing.draws
@click.option(
    "--frames",
    type=options.COUNT,
    metavar="N",
    help="How many frames a GIF has.  [default: one period, or 100]",
)
@click.option(
    "--step", type=options.COUNT, help="The generations from one frame to the next.  [default: 1]"
)
@click.option(
    "--delay", type=float, metavar="SECONDS", help="How long each frame is shown.  [default: 0.06]"
)
@click.option("--follow", is_flag=True, help="Move a GIF's view with a spaceship.")
@reads_patterns
def render(
    reader: Reader,
    appearance: DrawingOptions,
    source: str,
    generations: int,
    file: str | None,
    age: bool,
    trail: int | None,
    frames: int | None,
    step: int | None,
    delay: float | None,
    follow: bool,
) -> None:
    """Draw a pattern, in the terminal or to a file.

    COUNT is the same as -g. A pattern that is too large for the picture is zoomed out.

    \b
    Examples:
      hashlife render pulsar
      hashlife render acorn -g 1000 --age -o acorn.png
      hashlife render acorn -g 5206 --focus --caption -o ash.png
      hashlife render gosper-glider-gun -o gun.gif
      hashlife render lwss --follow --theme dark -o ship.gif
    """
    from hashlife.api import trails
    from hashlife.api.ages import ages
    from hashlife.api.showing.pictures import animate
    from hashlife.render import animation
    from hashlife.render.text import terminal

    format = None if file is None else drawing.destination_format(file, options.PICTURE_FORMATS)
    if format != "gif" and (follow or (frames, step, delay) != (None, None, None)):
        raise click.UsageError("--frames, --step, --delay and --follow need -o FILE.gif")
    if step is not None:
        check_step(step)
    step = step or 1
    delay = animation.DEFAULT_DELAY if delay is None else delay
    if file is None:
        standard_streams.check_output()
        appearance.text_framing()
        if appearance.size:
            terminal.checked_window(appearance.size)
    else:
        animation.check(appearance.framing(), 1 if frames is None else frames, delay)
    if trail is not None:
        trails.as_length(trail)
    pattern = reader.load(source)
    with progress_bar(generations, "generation") as progress:
        start = ages(pattern) if age else pattern
        with_trail = start if trail is None else trails.trail(start, length=trail)
        # A pattern in a rule that cannot be run can still be drawn as it is.
        thing = with_trail.advance(generations, progress=progress) if generations else with_trail
    pattern = thing if isinstance(thing, Pattern) else thing.pattern

    rescue = Rescue(file)
    # Without a run first, a failure loses nothing.
    with rescue.keeping(lambda: pattern_copies(pattern)) if generations else nullcontext():
        if file is None:
            appearance.show(thing)
        elif format == "gif":
            with progress_bar(frames and frames * step, "generation") as progress:
                film = animate(
                    thing,
                    frames,
                    step=step,
                    follow=follow,
                    delay=delay,
                    progress=progress,
                    **appearance.keywords,
                )
            film.save(file)
        else:
            appearance.save(thing, file)
    if rescue.was_needed:
        output.show(output.summary(source, pattern), as_json=False, err=file is None)
    rescue.exit_if_needed()
