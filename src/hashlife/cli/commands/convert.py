from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hashlife.api.loading import STANDARD_STREAM
from hashlife.api.pattern import Pattern, document_of
from hashlife.cli import destinations, options
from hashlife.cli.destinations import Destination
from hashlife.cli.sources import Reader, Results, pattern_of, reads_patterns
from hashlife.formats import saving
from hashlife.support import files

if TYPE_CHECKING:
    from hashlife.cli.collecting import Write
    from hashlife.formats.loading.entries import Entry


@click.command(options_metavar="[OPTIONS]")
@click.argument("names", metavar="SOURCE... [DEST]", nargs=-1, required=True)
@click.option(
    "--into", metavar="DIR", type=Path, help="Write a file for each pattern in this folder."
)
@click.option("-o", "--output", "file", metavar="FILE", help="Another way to give DEST.")
@options.to_format
@options.bare
@destinations.force
@reads_patterns
def convert(
    reader: Reader,
    names: tuple[str, ...],
    into: Path | None,
    file: str | None,
    to: str | None,
    bare: bool,
) -> None:
    """Rewrite patterns in another format.

    Give a SOURCE and a DEST, where - is standard output; or any number of SOURCEs with --into and
    --to. With --to and no DEST, the pattern goes to standard output. The patterns of a
    collection all go to the one DEST.

    \b
    Examples:
      hashlife convert glider.rle glider.cells
      hashlife convert xq4_153 --to plaintext
      hashlife convert *.rle --into cells --to plaintext
      hashlife convert collection.zip all.rle
    """
    if into is not None:
        if to is None or file is not None:
            raise click.UsageError("--into needs --to FORMAT, and cannot be used with -o")
        from hashlife.cli.collecting import into_folder

        entries = chain.from_iterable(map(reader.entries, names))
        _write_all(entries, into_folder(into, names, to, bare))
        return
    if file is not None:
        names += (file,)
    elif to and len(names) == 1:
        names += (STANDARD_STREAM,)
    if len(names) != 2:
        raise click.UsageError(
            "give one SOURCE and one DEST, or use --into DIR for several SOURCEs"
        )
    source, name = names
    destination = Destination.of(name, to, bare)
    pattern = destination.one_or_many(reader, source)
    may_be_two_sources = to and file is None and _look_alike(source, name)
    if may_be_two_sources and _would_change(destination, pattern):
        destinations.refuse(
            name, "it may be meant as a second SOURCE", "Give it with -o, or use --into DIR"
        )
    if isinstance(pattern, Pattern):
        destination.write(pattern)
    else:
        from hashlife.cli.collecting import to_one_file

        _write_all(pattern, to_one_file(destination))


def _write_all(entries: Iterable[Entry | None], writer: AbstractContextManager[Write]) -> None:
    results = Results()
    with writer as write:
        results.add_all(entries, lambda entry: write(entry, pattern_of(entry)))
    results.exit_if_any_failed()


def _look_alike(source: str, name: str) -> bool:
    """Whether these are two files that a shell could have made of one word, such as *.txt."""
    first, second = files.identity(source), files.identity(name)
    if first is None or second is None or first == second:
        return False
    return Path(source).suffix == Path(name).suffix


def _would_change(destination: Destination, pattern: Pattern | Iterator[Entry]) -> bool:
    """Whether writing the pattern would put other content in place of a file's."""
    path, format, bare = destination
    if path is None or not destinations.is_at_risk(path):
        return False
    if not isinstance(pattern, Pattern):
        return True
    return not files.holds(path, saving.pieces(document_of(pattern), format, bare=bare))
