"""The arguments and options that several commands share."""

import functools
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import click

from hashlife.api import loading
from hashlife.api.pattern import Pattern
from hashlife.cells.box import Box
from hashlife.formats import registry, saving
from hashlife.rules.parsing import runnable_rule
from hashlife.support import limits, settings
from hashlife.support.counts import as_count
from hashlife.support.errors import ArgumentError, FileError
from hashlife.support.text import quoted

Command = Callable[..., None]


class Parsed(click.ParamType):  # type: ignore[type-arg]  # not generic in older click
    """A value that a library function parses."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name = name
        self.parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value) if isinstance(value, str) else value
        except ArgumentError as error:
            self.fail(str(error), param, ctx)


def _dimensions(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9][0-9]{0,17})(?: *[xX*\u00d7] *([1-9][0-9]{0,17}))?", text.strip())
    if not match:
        raise ArgumentError(f"{quoted(text)} is not a size. Write 160x80, or 64 for a square")
    return int(match[1]), int(match[2] or match[1])


def _signed_count(text: str) -> int:
    return -as_count(text[1:]) if text.startswith("-") else as_count(text)


def _region(text: str) -> Box:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != 4:
        raise ArgumentError(f"{quoted(text)} is not a region. Write X,Y,W,H, as in -10,-10,40,20")
    box = Box(*map(_signed_count, parts))
    if box.width < 1 or box.height < 1:
        raise ArgumentError("a region must be at least 1 by 1")
    return box


def _use_rule_folders(ctx: click.Context, _: click.Parameter, folders: tuple[str, ...]) -> None:
    """Have these folders searched for as long as the command runs."""
    if folders:
        from hashlife.rules.tables import finding

        ctx.find_root().with_resource(finding.also_in(folders))


COUNT = Parsed("count", as_count)
DIMENSIONS = Parsed("WxH", _dimensions)
REGION = Parsed("region", _region)

json_flag = click.option(
    "--json", "as_json", is_flag=True, help="Print each result as one line of JSON."
)
density = click.option(
    "--density",
    type=click.FloatRange(0, 1),
    default=0.5,
    metavar="P",
    show_default=True,
    help="The chance that a cell is live.",
)
engine = click.option(
    "--engine",
    type=click.Choice(settings.ENGINES),
    default="auto",
    help="Use only this engine on the plane, which changes only the speed.  [default: auto]",
)
limit = click.option(
    "--limit",
    type=COUNT,
    help="Give up after this many generations.  "
    "[default: 2^22, not counting those that can be jumped over]",
)
timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="Give up on a pattern after this long.",
)
from_format = click.option(
    "--from",
    "format",
    type=click.Choice(list(registry.READERS)),
    help="The format to read.  [default: told from the content]",
)
memory = click.option(
    "--memory",
    type=Parsed("size", settings.as_bytes),
    help="The most memory to use, such as 500M or 4G.  [default: half the machine's]",
)
board = click.option(
    "--board",
    type=DIMENSIONS,
    metavar="WxH",
    help="Centre the pattern on a board of this size, outside which all cells stay dead.",
)
checkpoint = click.option(
    "--checkpoint",
    metavar="FILE",
    help="Save progress in this file every so often. The same command then resumes from it.",
)
rule_folders = click.option(
    "--rules",
    type=click.Path(exists=True, file_okay=False),
    multiple=True,
    metavar="DIR",
    expose_value=False,
    callback=_use_rule_folders,
    help="Look for rule tables (NAME.rule) in this folder too.",
)
bare = click.option("--bare", is_flag=True, help="Write no name, author or comments.")
to_format = click.option(
    "--to",
    type=click.Choice(list(saving.WRITERS)),
    help="The format to write.  [default: told from the file's extension]",
)


class Reader(NamedTuple):
    """Reads a SOURCE as the options ask."""

    format: str | None
    rule: str | None
    board: tuple[int, int] | None
    markings: bool = True

    def read(self, name: str) -> tuple[Pattern, str]:
        """The pattern, and the name of the format that it was in."""
        try:
            loaded = loading.read(
                name, self.format, self.rule, markings=self.markings, board=self.board
            )
        except FileError as error:
            raise _with_hint(error, name) from None
        return Pattern(loaded.document), loaded.format

    def load(self, name: str) -> Pattern:
        pattern, _ = self.read(name)
        return pattern


def _with_hint(error: FileError, source: str) -> FileError:
    """The error for a SOURCE, with a guess at what else the word was meant to be."""
    from hashlife.cli import slips

    hint = None if loading.file_of(source) else slips.about_a_missing_source(source)
    return FileError(f"{str(error).partition('. Did you mean')[0]}. {hint}") if hint else error


def _check_rule(text: str) -> None:
    """Report a bad rule once, and not for every source, unless a source may bring its table."""
    from hashlife.rules.tables import finding

    if not finding.may_come_with_pattern(text):
        runnable_rule(text)


def reads_patterns(command: Command) -> Command:
    """Add the options for reading and for the engine. The command gets a `reader` for them."""

    @click.option(
        "--rule",
        metavar="RULE",
        help="Use this rule instead of the pattern's own: a rule string such as B36/S23, a name "
        "that `hashlife rules` lists, or a .rule file.",
    )
    @rule_folders
    @board
    @click.option(
        "--markings/--no-markings",
        default=True,
        help="Keep every state of a History or Super file, or only its live cells.  "
        "[default: keep]",
    )
    @from_format
    @memory
    @click.option(
        "--threads",
        type=click.IntRange(1, limits.MOST_THREADS),
        metavar="N",
        help="How many threads to use.  [default: one for each usable core]",
    )
    @functools.wraps(command)
    def with_reader(
        rule: str | None,
        board: tuple[int, int] | None,
        markings: bool,
        format: str | None,
        memory: int | None,
        threads: int | None,
        engine: str = "auto",
        **others: Any,
    ) -> None:
        settings.configure(memory=memory, threads=threads, engine=engine)
        if rule is not None:
            _check_rule(rule)
        command(reader=Reader(format, rule, board, markings), **others)

    return with_reader
