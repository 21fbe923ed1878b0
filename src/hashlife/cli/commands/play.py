from __future__ import annotations

from typing import TYPE_CHECKING

import click

from hashlife.api import soups
from hashlife.api.pattern import Pattern
from hashlife.cells.soups import new_seed
from hashlife.cli import drawing, options, output
from hashlife.cli.counts import CommandWithCount
from hashlife.cli.sources import Reader, reads_patterns
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.parsing import runnable_rule
from hashlife.support.text import digits

if TYPE_CHECKING:
    from hashlife.render.text.terminal import Style
    from hashlife.render.themes import ThemeName

_SOUP_SIZE = 30, 30
_SOUP_GENERATIONS = 50
_SOUP_DELAY = 0.6


@click.command(cls=CommandWithCount)
@click.argument("source", required=False)
@click.option(
    "--size",
    type=options.DIMENSIONS,
    metavar="WxH",
    help="The size of the random board.  [default: 30]",
)
@click.option(
    "--density",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="The chance that a cell of the random board is live.  [default: 0.5]",
)
@click.option(
    "--seed",
    type=options.COUNT,
    metavar="N",
    help="The same seed gives the same random board.  [default: a new one, which is printed]",
)
@click.option(
    "-g",
    "--generations",
    type=options.COUNT,
    help="Stop after this many generations.  [default: 50, or with a SOURCE never]",
)
@click.option(
    "--delay",
    type=float,
    metavar="SECONDS",
    help="The time between frames.  [default: 0.6, or with a SOURCE 0.05]",
)
@click.option(
    "--step",
    type=options.COUNT,
    default=1,
    help="The generations from one frame to the next.  [default: 1]",
)
@click.option("--paused", is_flag=True, help="Start paused.")
@drawing.age
@drawing.theme
@drawing.style
@reads_patterns
def play(
    reader: Reader,
    source: str | None,
    size: tuple[int, int] | None,
    density: float | None,
    seed: int | None,
    generations: int | None,
    delay: float | None,
    step: int,
    paused: bool,
    age: bool,
    theme: ThemeName | None,
    style: Style | None,
) -> None:
    """Watch a pattern run in the terminal.

    Without a SOURCE it plays a random board with dead edges. COUNT is the same as -g.

    \b
    Keys:
      space   pause          n, b   step on, step back
      arrows  pan            +, -   zoom in, zoom out
      f       fit            ], [   double the step, halve it
      d       dots or blocks q      quit

    \b
    Examples:
      hashlife play
      hashlife play gosper-glider-gun --age
      hashlife play acorn --board 160x80
    """
    from hashlife.api.ages import ages
    from hashlife.api.showing.play import play_in_terminal
    from hashlife.viewer.terminal import screen

    if source is None:
        pattern = _random_board(reader, size, density, seed)
        generations = _SOUP_GENERATIONS if generations is None else generations
    elif (size, density, seed) != (None, None, None):
        raise click.UsageError("--size, --density and --seed are for a random board, not a SOURCE")
    else:
        pattern = reader.load(source)
    if delay is None:
        delay = _SOUP_DELAY if source is None else screen.DEFAULT_DELAY
    play_in_terminal(
        ages(pattern) if age else pattern,
        generations,
        step=step,
        delay=delay,
        style=style,
        theme=theme or "dark",
        paused=paused,
    )


def _random_board(
    reader: Reader, size: tuple[int, int] | None, density: float | None, seed: int | None
) -> Pattern:
    rule = reader.rule or str(LIFE)
    board = runnable_rule(rule).board
    if board and board.width and board.height and not reader.board:
        size = size or (board.width, board.height)
    size = size or reader.board or _SOUP_SIZE
    if reader.board or not board:
        rule = soups.rule_on_board(rule, *(reader.board or size))
    chosen = new_seed() if seed is None else seed
    pattern = soups.soup(size, 0.5 if density is None else density, seed=chosen, rule=rule)
    if seed is None:
        output.show({"seed": chosen}, as_json=False, err=True)
    return pattern.with_notes(name=f"seed {digits(chosen)}")
