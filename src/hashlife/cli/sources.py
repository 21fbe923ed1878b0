"""Where a command gets its patterns.

`@reads_patterns` gives a command the options that say how to read, and hands it a `Reader` that
obeys them. Every SOURCE becomes patterns in a `Reader`, and nowhere else. A command that takes
many goes through them with `for_each`.
"""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from hashlife.api import loading
from hashlife.api.pattern import Pattern
from hashlife.cli import options, output
from hashlife.rules.parsing import runnable_rule
from hashlife.support import files, limits, settings
from hashlife.support.errors import FileError, HashlifeError

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry

READING_OPTIONS = ("--from", "--rule", "--board", "--markings", "--no-markings")
"""The options that change what pattern a SOURCE gives."""


class Reader(NamedTuple):
    """Reads a SOURCE as the options ask."""

    format: str | None = None
    rule: str | None = None
    board: tuple[int, int] | None = None
    markings: bool = True

    def load(self, name: str) -> Pattern:
        """The pattern of a SOURCE that must hold just one."""
        try:
            loaded = loading.read(
                name, self.format, self.rule, markings=self.markings, board=self.board
            )
        except FileError as error:
            raise _with_hint(error, name) from None
        return Pattern(loaded.document)

    def entries(self, name: str, *, promptly: bool = False) -> Iterator[Entry | None]:
        """Every pattern of a SOURCE: see `loading.entries`."""
        format, rule, board, markings = self
        for entry in loading.entries(
            name, format, rule, markings=markings, board=board, promptly=promptly
        ):
            if entry and isinstance(entry.content, Refusal):
                raise entry.content
            if entry and isinstance(entry.content, FileError) and entry.source == name:
                yield entry._replace(content=_with_hint(entry.content, name))
            else:
                yield entry

    def arrivals(self, names: Iterable[str]) -> Iterator[Entry | None]:
        """The patterns of all those SOURCEs as they arrive, with None at each pause in a pipe."""
        for name in names:
            yield from self.entries(name, promptly=True)

    def one_or_many(self, name: str, *, promptly: bool) -> Pattern | Iterator[Entry]:
        """The only pattern of a SOURCE, or else all its entries.

        A pipe that is read `promptly` counts as many if it stays open after its first pattern.
        """
        entries = self.entries(name, promptly=promptly)
        first = next(filter(None, entries))
        after = list(islice(entries, 1))
        if after or (promptly and first.source != name):
            return filter(None, chain([first], after, entries))
        return pattern_of(first)


def pattern_of(entry: Entry) -> Pattern:
    return Pattern(entry.read().document)


class Refusal(FileError):
    """A file is not replaced. That ends the command, whichever pattern it is found at."""


class Results:
    """Prints a record for each pattern. A bad one is reported, and the rest still run."""

    def __init__(self, as_json: bool = False, *, is_piped: bool = False) -> None:
        """If patterns go to standard output, `is_piped` sends the records to standard error."""
        self._as_json = as_json
        self._is_piped = is_piped
        self._has_shown = False
        self._has_failed = False

    def add(self, source: str, work: Callable[[], output.Record | None]) -> None:
        """Do the work for one pattern. It gives a record, or else prints for itself."""
        try:
            record = work()
        except Refusal:
            raise
        except HashlifeError as error:
            self._has_failed = True
            message = str(error)
            output.report_error(message if source in message else f"{source}: {message}")
            record = {"source": source, "error": message} if self._as_json else None
        if record is not None:
            self.set_apart()
            output.show(record, self._as_json, err=self._is_piped)

    def set_apart(self) -> None:
        """Print an empty line between two tables."""
        if self._has_shown and not self._as_json:
            click.echo(err=self._is_piped)
        self._has_shown = True

    def add_all(
        self, entries: Iterable[Entry | None], handle: Callable[[Entry], output.Record | None]
    ) -> None:
        for entry in filter(None, entries):
            self.add(entry.source, functools.partial(handle, entry))

    def exit_if_any_failed(self) -> None:
        if self._has_failed:
            click.get_current_context().exit(1)


def for_each(
    entries: Iterable[Entry | None], handle: Callable[[Entry], output.Record], as_json: bool
) -> None:
    """Print the record of every pattern, and end with status 1 if any is bad."""
    results = Results(as_json)
    results.add_all(entries, handle)
    results.exit_if_any_failed()


def _with_hint(error: FileError, source: str) -> FileError:
    """The error for a SOURCE, with a guess at what else the word was meant to be."""
    from hashlife.cli.hints import missing_sources

    if isinstance(error, Refusal):
        return error
    is_there = loading.file_of(source) or os.path.isdir(source)
    hint = None if is_there else missing_sources.hint(source)
    return FileError(f"{str(error).partition('. Did you mean')[0]}. {hint}") if hint else error


def _check_rule(text: str) -> None:
    """Report a bad rule once, and not for every source, unless a source may bring its table."""
    from hashlife.rules.tables import finding

    if not finding.may_come_with_pattern(text):
        runnable_rule(text)


def reads_patterns(command: options.Command) -> options.Command:
    """Add the options for reading and for the engine. The command gets a `reader` for them."""

    @click.option(
        "--rule",
        metavar="RULE",
        help="Use this rule instead of the pattern's own: a rule string such as B36/S23, a name "
        "that `hashlife rules` lists, or a .rule file.",
    )
    @options.rule_folders
    @options.board
    @click.option(
        "--markings/--no-markings",
        default=True,
        help="Keep every state of a History or Super file, or only its live cells.  "
        "[default: keep]",
    )
    @options.from_format
    @options.memory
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


def identity_of(source: str) -> files.Identity | None:
    """The file that a SOURCE names, or that standard input was redirected from."""
    if source == loading.STANDARD_STREAM and not loading.is_file(source):
        return files.identity_of_stream(sys.stdin)
    return files.identity(loading.file_of(source) or source)
