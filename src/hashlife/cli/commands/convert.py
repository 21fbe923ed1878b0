import os
import re
from pathlib import Path

import click

from hashlife.api.loading import STANDARD_STREAM, is_file
from hashlife.api.pattern import Pattern, document_of
from hashlife.cli import destinations, options
from hashlife.cli.destinations import Destination
from hashlife.cli.sources import Reader, for_each_source, reads_patterns
from hashlife.formats import saving, table
from hashlife.support import files
from hashlife.support.errors import FileError, HashlifeError


@click.command(options_metavar="[OPTIONS]")
@click.argument("names", metavar="SOURCE... [DEST]", nargs=-1, required=True)
@click.option(
    "--into", metavar="DIR", type=Path, help="Write a file for each SOURCE in this folder."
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
    --to. With --to and no DEST, the pattern goes to standard output.

    \b
    Examples:
      hashlife convert glider.rle glider.cells
      hashlife convert xq4_153 --to plaintext
      hashlife convert *.rle --into cells --to plaintext
    """
    if into is not None:
        if to is None or file is not None:
            raise click.UsageError("--into needs --to FORMAT, and cannot be used with -o")
        _convert_into(into, names, reader, to, bare)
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
    pattern = destination.load_source(reader, source)
    may_be_two_sources = to and file is None and _look_alike(source, name)
    if may_be_two_sources and _would_change(destination, pattern):
        destinations.refuse(
            name, "it may be meant as a second SOURCE", "Give it with -o, or use --into DIR"
        )
    destination.write(pattern)


def _look_alike(source: str, name: str) -> bool:
    """Whether these are two files that a shell could have made of one word, such as *.txt."""
    first, second = files.identity(source), files.identity(name)
    if first is None or second is None or first == second:
        return False
    return Path(source).suffix == Path(name).suffix


def _would_change(destination: Destination, pattern: Pattern) -> bool:
    """Whether writing the pattern would put other content in place of a file's."""
    path, format, bare = destination
    if path is None or not destinations.is_at_risk(path):
        return False
    return not files.holds(path, saving.pieces(document_of(pattern), format, bare=bare))


def _convert_into(
    folder: Path, sources: tuple[str, ...], reader: Reader, format: str, bare: bool
) -> None:
    extension = table.WRITERS[format].extension
    targets = {source: folder / (_stem(source) + extension) for source in sources}
    settled = _check_existing(targets, reader, format, bare)
    with files.reporting(folder, "make the folder"):
        folder.mkdir(parents=True, exist_ok=True)
    # A file belongs to the source that it is, or else to the first that is written to it.
    owners = {file: source for source in sources if (file := files.identity(source))}

    def convert_one(source: str) -> None:
        target = targets[source]
        old = files.identity(target)
        owner = owners.get(old, source) if old else source
        if not _are_one(owner, source):
            raise FileError(f"{source}: not converted, since {target} is already taken by {owner}")
        if source not in settled:
            reader.load(source).save(target, format, bare=bare)
        elif failure := settled[source]:
            raise failure
        if new := files.identity(target):
            owners[new] = source

    with files.in_bulk():
        for_each_source(sources, convert_one)


def _check_existing(
    targets: dict[str, Path], reader: Reader, format: str, bare: bool
) -> dict[str, HashlifeError | None]:
    """Refuse to change any file that is there, since the user has named none of them.

    The result has the sources that this has dealt with, and the error of each that has one.
    """
    settled: dict[str, HashlifeError | None] = {}
    confirmed = set()
    for source, target in targets.items():
        if target in confirmed or not destinations.is_at_risk(target):
            continue
        try:
            differs = _would_change(Destination(target, format, bare), reader.load(source))
        except HashlifeError as error:
            settled[source] = error
            continue
        if differs:
            destinations.refuse(target, "it holds something else", "Choose another folder")
        settled[source] = None
        confirmed.add(target)
    return settled


def _are_one(source: str, other: str) -> bool:
    return source == other or os.path.realpath(source) == os.path.realpath(other)


def _stem(source: str) -> str:
    """The name, less its extension, of the file that a source is converted to."""
    if is_file(source):
        uncompressed = re.sub(r"(?i)\.gz$", "", source)
        return Path(uncompressed).stem
    if source == STANDARD_STREAM:
        return "stdin"
    words = re.sub(r"\W+", "-", source)
    return words[:100].strip("-") or "pattern"
