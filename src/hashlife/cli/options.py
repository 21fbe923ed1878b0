"""The kinds of value, and the options, that several commands share.

Options that belong to one job are beside it: in `sources.py`, `destinations.py`, `drawing.py` and
`soup_options.py`.
"""

import re
from collections.abc import Callable
from typing import Any

import click

from hashlife.cells.box import Box
from hashlife.formats import table
from hashlife.support import settings
from hashlife.support.counts import as_count
from hashlife.support.errors import ArgumentError
from hashlife.support.text import quoted

Command = Callable[..., None]

ARGUMENTS = "hashlife.arguments"
"""The key under which a command's context keeps all the words that followed `hashlife`."""

PICTURE_FORMATS = ("png", "svg", "gif")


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
    type=click.Choice(list(table.FORMATS)),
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
    type=click.Choice(list(table.WRITERS)),
    help="The format to write.  [default: told from the file's extension]",
)
