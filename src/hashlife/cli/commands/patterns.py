import shutil
import sys
import textwrap
from collections.abc import Iterator

import click

from hashlife import library
from hashlife.cli import options, output
from hashlife.formats.loading import built_in
from hashlife.library import Entry
from hashlife.support.errors import ArgumentError
from hashlife.support.text import quoted

_KEYS = ("name", "kind", "rule", "description", "author")
_NARROWEST_DESCRIPTION = 24


@click.command()
@click.argument("words", metavar="[QUERY]", nargs=-1)
@click.option(
    "--kind",
    type=options.Parsed("kind", library.as_kind),
    help=f"Only this kind: {', '.join(built_in.KINDS)}.",
)
@options.json_flag
def patterns(words: tuple[str, ...], kind: str | None, as_json: bool) -> None:
    """List or search the library of patterns.

    QUERY is looked for in names, kinds, rules, discoverers and descriptions. Any name that is
    listed can be the SOURCE of another command.

    \b
    Examples:
      hashlife patterns
      hashlife patterns gosper
      hashlife patterns --kind still-life
      hashlife patterns highlife --json
    """
    query = " ".join(words)
    found = library.search(query, kind)
    if not found:
        raise ArgumentError(_no_match(query, kind))
    if as_json:
        for entry in found:
            output.show({key: getattr(entry, key) for key in _KEYS}, as_json=True)
    else:
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        click.echo("\n".join(table(found, columns)))


def table(entries: list[Entry], columns: int | None) -> Iterator[str]:
    """A row for each entry, wrapped to that many columns, or else on one line for grep."""
    name_width = max(len(entry.slug) for entry in entries)
    kind_width = max(len(entry.kind) for entry in entries)
    for entry in entries:
        label = f"{entry.slug:{name_width}}  {entry.kind:{kind_width}}  "
        if columns is None:
            yield label + entry.description
        else:
            width = max(columns, len(label) + _NARROWEST_DESCRIPTION)
            yield from textwrap.wrap(
                entry.description, width, initial_indent=label, subsequent_indent=" " * len(label)
            )


def _no_match(query: str, kind: str | None) -> str:
    if kind and library.search(query):
        return f"no pattern of the kind '{kind}' matches {quoted(query)}. Try without --kind"
    message = f"no pattern matches {quoted(query)}"
    if names := built_in.suggestions(query):
        message += f". Did you mean {' or '.join(names)}?"
    return message
