from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import click

from hashlife.api import building, loading
from hashlife.api.building import Matches
from hashlife.api.pattern import Pattern
from hashlife.cli import destinations, options, output
from hashlife.cli.destinations import Destination
from hashlife.cli.rescue import Rescue, pattern_copies
from hashlife.cli.sources import Reader, Results, pattern_of, reads_patterns
from hashlife.reports.matches import matches_listing
from hashlife.support import limits

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry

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
        found = destination.one_or_many(reader, source, changes=True)
    else:
        found = reader.one_or_many(source, promptly=destination is None)
    finder = _Finder(reader, wanted, replacement, phases)
    is_piped = destination is not None and destination.path is None
    if not isinstance(found, Pattern):
        _find_in_each(found, finder, destination, _Listing(listed, as_json, is_piped))
        return

    if destination:
        destination.check_holds_rule_of(found)
    matches = finder.matches(found)
    if not matches:
        _warn_if_swapped(found, finder.object(wanted, found))
    rescue = Rescue(destination.path if destination else None)
    if destination:
        result = finder.result(found, matches)
        with rescue.keeping(lambda: pattern_copies(result)):
            destination.write(result)
    if record := _Listing(listed, as_json, is_piped).show(source, matches):
        output.show(record, as_json=False)
    rescue.exit_if_needed()


class _Finder:
    """Looks for an OBJECT in any number of patterns, and reads it only once."""

    def __init__(
        self, reader: Reader, wanted: str, replacement: str | None, phases: int | None
    ) -> None:
        self._wanted = wanted
        self._replacement = replacement
        self._phases = phases
        # The options that say how to read are about the SOURCE alone.
        plain = reader._replace(format=None, board=None)
        self._load = cache(lambda name, rule: plain._replace(rule=rule).load(name))

    def read_objects(self, searched: Pattern | None = None) -> None:
        """Raise the error of a bad OBJECT, which is not the fault of any one pattern."""
        for name in (self._wanted, self._replacement):
            if name is not None:
                self.object(name, searched)

    def object(self, name: str, searched: Pattern | None) -> Pattern:
        # Bare RLE text names no rule, and would be refused for any state that Life lacks.
        may_have_states = searched is None or searched.states > 2
        is_bare = may_have_states and re.fullmatch(r"[0-9.$A-Xp-y\s]*!\s*", name)
        return self._load(name, _ANY_STATES if is_bare else None)

    def matches(self, pattern: Pattern) -> Matches:
        self.read_objects(pattern)
        return building.find(pattern, self.object(self._wanted, pattern), phases=self._phases)

    def result(self, pattern: Pattern, matches: Matches) -> Pattern:
        """What -o writes."""
        if self._replacement is None:
            return matches.pattern
        return matches.replace(self.object(self._replacement, pattern))


class _Listing(NamedTuple):
    """How matches are shown."""

    most: int | None
    as_json: bool
    is_piped: bool

    def show(self, source: str, matches: Matches) -> output.Record | None:
        """Print them as JSON, or else return any table."""
        most = self.most
        if most is None:
            most = limits.LISTED_MATCHES if self.as_json else _MOST_LINES
            if self.as_json and matches.count > most:
                output.warn(f"only the first {most:,} matches are listed; --list N gives more")
        if self.as_json:
            _print_json(source, matches, most, err=self.is_piped)
        if self.as_json or self.is_piped:
            return None
        listing = matches_listing(matches, matches.count, most=most)
        return {"source": source, "count": matches.count, "matches": listing}


def _find_in_each(
    entries: Iterator[Entry], finder: _Finder, destination: Destination | None, listing: _Listing
) -> None:
    from hashlife.cli.collecting import to_one_file

    finder.read_objects()
    results = Results(listing.as_json, is_piped=listing.is_piped)
    with to_one_file(destination) if destination else nullcontext() as write:

        def find_in(entry: Entry) -> output.Record | None:
            pattern = pattern_of(entry)
            matches = finder.matches(pattern)
            if write:
                write(entry, finder.result(pattern, matches))
            return listing.show(entry.source, matches)

        results.add_all(entries, find_in)
    results.exit_if_any_failed()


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
