from __future__ import annotations

from typing import TYPE_CHECKING

import click

from hashlife.analysis.markings import live_population
from hashlife.api.pattern import Pattern, configuration_of
from hashlife.cli import options, output
from hashlife.cli.sources import Reader, for_each, reads_patterns

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@options.json_flag
@reads_patterns
def info(reader: Reader, sources: tuple[str, ...], as_json: bool) -> None:
    """Show a pattern's rule, size and notes.

    \b
    Examples:
      hashlife info acorn
      hashlife info *.rle --json
      hashlife info collection.zip
    """

    def describe(entry: Entry) -> output.Record:
        document, format, _ = entry.read()
        pattern = Pattern(document)
        comments = list(pattern.comments)
        notes = {"name": pattern.name, "author": pattern.author, "comments": comments}
        # A table leaves out what goes without saying.
        states = {"states": pattern.states} if as_json or pattern.states > 2 else {}
        now = configuration_of(pattern)
        counts = {"live": live_population(now) if now.rule.has_markings else None}
        summary = output.summary(entry.source, pattern)
        return summary | counts | states | {"format": format} | notes

    for_each(reader.arrivals(sources), describe, as_json)
