import click

from hashlife.analysis.markings import live_population
from hashlife.api.pattern import configuration_of
from hashlife.cli import options, output
from hashlife.cli.sources import Reader, for_each_source, reads_patterns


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
    """

    def describe(source: str) -> output.Record:
        pattern, format = reader.read(source)
        comments = list(pattern.comments)
        notes = {"name": pattern.name, "author": pattern.author, "comments": comments}
        # A table leaves out what goes without saying.
        states = {"states": pattern.states} if as_json or pattern.states > 2 else {}
        now = configuration_of(pattern)
        counts = {"live": live_population(now) if now.rule.has_markings else None}
        return output.summary(source, pattern) | counts | states | {"format": format} | notes

    for_each_source(sources, describe, as_json)
