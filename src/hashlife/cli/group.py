"""The `hashlife` program: the group that finds a command and reports its failures."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from click.exceptions import NoArgsIsHelpError

from hashlife.cli import output
from hashlife.cli.options import ARGUMENTS
from hashlife.support.errors import HashlifeError, HashlifeWarning
from hashlife.support.package import imported
from hashlife.support.text import inert
from hashlife.support.version import VERSION

COMMANDS = (
    "advance",
    "ant",
    "convert",
    "find",
    "gui",
    "identify",
    "info",
    "lifespan",
    "patterns",
    "play",
    "plot",
    "render",
    "rules",
    "search",
    "soup",
)

_INTERRUPTED = 130


class Program(click.Group):
    """Loads only the command that is asked for, and turns failures into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = imported(f"cli.commands.{cmd_name}:{cmd_name}")
        return command

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            with warnings.catch_warnings(action="always", category=HashlifeWarning):
                warnings.showwarning = lambda message, *_: output.warn(str(message))
                return super().main(*arguments, **keywords)
        except BrokenPipeError:
            pass  # the reader has seen enough
        except (HashlifeError, OSError, MemoryError) as error:
            output.report_failure(error)
        sys.exit(1)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:2], "--help"]
        ctx.meta[ARGUMENTS] = list(args)
        with _explaining_usage_errors(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _explaining_usage_errors(ctx):
                return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)


@contextmanager
def _explaining_usage_errors(ctx: click.Context) -> Iterator[None]:
    """Add a hint to the errors that click prints, and keep control characters out of them."""
    try:
        yield
    except NoArgsIsHelpError:
        raise  # its message is the help, which has several lines
    except click.ClickException as error:
        vars(error)["message"] = inert(error.message)  # click declares the attribute final
        if not isinstance(error, click.UsageError):
            raise
        hint = _hint(ctx)
        if hint is None:
            raise
        message = f"{inert(error.format_message())}\nHint: {inert(hint)}"
        raise click.UsageError(message, error.ctx) from None


def _hint(ctx: click.Context) -> str | None:
    """A sentence for someone whose command line was refused, if it has a usual mistake."""
    from hashlife.cli.hints import arguments, command_names

    words = ctx.meta[ARGUMENTS]
    if not words:
        return None
    command = program.get_command(ctx, words[0])
    if command is None:
        return command_names.hint(words, COMMANDS)
    return arguments.hint(ctx, command, words[1:])


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="hashlife")
def program() -> None:
    """Conway's Life and its relatives: exact, fast and easy to script.

    Most commands take a SOURCE, which is a pattern: a file, - for standard input, a name that
    `hashlife patterns` lists, an apgcode such as xq4_153, or RLE text such as 'bo$2bo$3o!'.

    A COUNT is a whole number such as 1000, 1e18 or 2^100.

    `hashlife COMMAND --help` explains a command and gives examples.

    \b
    Try:
      hashlife play gosper-glider-gun
      hashlife advance gosper-glider-gun 2^100
      hashlife lifespan acorn
    """
