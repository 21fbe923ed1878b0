import json
import re
import sys
from itertools import islice

import click

from hashlife.api import building, loading
from hashlife.api.building import Matches
from hashlife.api.pattern import Pattern
from hashlife.cli import destinations, options, output
from hashlife.cli.rescue import Rescue, pattern_copies
from hashlife.cli.sources import Reader, reads_patterns
from hashlife.reports.matches import matches_listing
from hashlife.support import limits

_MOST_LINES = 20
"""The table shows this many matches unless more are asked for."""
_MATCHES_AT_A_TIME = 1000
_ANY_STATES = "//256"
"""A rule with every state. The object is then put under the rule of the SOURCE."""


@click.command()
@click.argument("source")
@click.argument("wanted", metavar="OBJECT")
@click.option(
    "--replace",
    "replacement",
    metavar="OBJECT",
    help="Put this in place of each copy, turned and advanced to match. '!' deletes the copies.",
)
@click.option(
    "-o",
    "--output",
    "file",
    metavar="FILE",
    help="Write the result of --replace here, or without it the copies; - is standard output.",
)
@options.to_format
@options.bare
@destinations.force
@click.option(
    "--phases",
    type=click.IntRange(1, limits.OBJECT_PERIOD),
    metavar="N",
    help="Look for the object's first N generations.  [default: its period, or 1]",
)
@click.option(
    "--list",
    "listed",
    type=click.IntRange(0, sys.maxsize),
    metavar="N",
    help="List at most this many matches.  "
    f"[default: {_MOST_LINES}, or with --json {limits.LISTED_MATCHES:,}]",
)
@options.json_flag
@reads_patterns
def find(
    reader: Reader,
    source: str,
    wanted: str,
    replacement: str | None,
    file: str | None,
    to: str | None,
    bare: bool,
    phases: int | None,
    listed: int | None,
    as_json: bool,
) -> None:
    """Find or replace the copies of an OBJECT in a pattern.

    A copy may be in any orientation and phase, and every cell that touches it must be dead.
    An OBJECT is given in the same ways as a SOURCE. Each match is listed with the top-left corner
    of its box, how the OBJECT was turned, and by how many generations it was advanced.

    \b
    Examples:
      hashlife find gosper-glider-gun block
      hashlife find circuit.mc eater-1 --json
      hashlife find circuit.mc eater-1 --replace other.rle -o swapped.mc
    """
    if replacement is not None and file is None:
        raise click.UsageError("--replace needs -o FILE, or -o - for standard output")
    if [source, wanted, replacement].count(loading.STANDARD_STREAM) > 1:
        raise click.UsageError("only one pattern can come from standard input")
    destination = destinations.destination(file, to, bare)
    if destination and replacement is not None:
        pattern = destination.load_source(reader, source, changes=True)
    else:
        pattern = reader.load(source)
    if destination:
        destination.check_holds_rule_of(pattern)
    old = _load_object(wanted, reader, pattern)
    new = None if replacement is None else _load_object(replacement, reader, pattern)

    matches = building.find(pattern, old, phases=phases)
    if not matches:
        _warn_if_swapped(pattern, old)
    rescue = Rescue(destination.path if destination else None)
    if destination:
        result = matches.pattern if new is None else matches.replace(new)
        with rescue.keeping(lambda: pattern_copies(result)):
            destination.write(result)

    if listed is None:
        listed = limits.LISTED_MATCHES if as_json else _MOST_LINES
        if as_json and matches.count > listed:
            output.warn(f"only the first {listed:,} matches are listed; --list N gives more")
    piped = destination is not None and destination.path is None
    if as_json:
        _print_json(source, matches, listed, err=piped)
    elif not piped:
        listing = matches_listing(matches, matches.count, most=listed)
        output.show({"source": source, "count": matches.count, "matches": listing}, as_json=False)
    rescue.exit_if_needed()


def _load_object(name: str, reader: Reader, searched: Pattern) -> Pattern:
    """An OBJECT. The options that say how to read are about the SOURCE alone."""
    # Bare RLE text names no rule, and would be refused for any state that Life lacks.
    has_more_states = searched.states > 2 and re.fullmatch(r"[0-9.$A-Xp-y\s]*!\s*", name)
    rule = _ANY_STATES if has_more_states else None
    return reader._replace(format=None, board=None, rule=rule).load(name)


def _warn_if_swapped(pattern: Pattern, wanted: Pattern) -> None:
    if wanted.population > 2 * pattern.population > 0:
        output.warn("the OBJECT is larger than the SOURCE. The pattern to search comes first")


def _print_json(source: str, matches: Matches, listed: int, *, err: bool) -> None:
    """Print one line of JSON, a batch of matches at a time."""
    record = json.dumps({"source": source, "count": matches.count, "matches": []})
    click.echo(record.removesuffix("]}"), nl=False, err=err)
    separator = ""
    first = islice(matches, listed)
    while batch := list(islice(first, _MATCHES_AT_A_TIME)):
        items = json.dumps([match._asdict() for match in batch])[1:-1]
        click.echo(separator + items, nl=False, err=err)
        separator = ", "
    click.echo("]}", err=err)
