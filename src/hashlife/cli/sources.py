"""Where a command gets its patterns.

`@reads_patterns` gives a command the options that say how to read, and hands it a `Reader` that
obeys them. Every SOURCE becomes a pattern in `Reader.read`, and nowhere else. A command that takes
several goes through them with `for_each_source`.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import click

from hashlife.api import loading
from hashlife.api.pattern import Pattern
from hashlife.cli import options, output
from hashlife.rules.parsing import runnable_rule
from hashlife.support import files, limits, settings
from hashlife.support.errors import FileError, HashlifeError

READING_OPTIONS = ("--from", "--rule", "--board", "--markings", "--no-markings")
"""The options that change what pattern a SOURCE gives."""


class Reader(NamedTuple):
    """Reads a SOURCE as the options ask."""

    format: str | None = None
    rule: str | None = None
    board: tuple[int, int] | None = None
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


def for_each_source(
    sources: Iterable[str], handle: Callable[[str], output.Record | None], as_json: bool = False
) -> None:
    """Handle every source and print its record. A bad one is reported, and the rest still run."""
    failed = False
    shown = False
    for source in sources:
        try:
            record = handle(source)
        except HashlifeError as error:
            failed = True
            message = str(error)
            output.report_error(message if source in message else f"{source}: {message}")
            record = {"source": source, "error": message} if as_json else None
        if record is not None:
            if shown and not as_json:
                click.echo()
            output.show(record, as_json)
            shown = True
    if failed:
        click.get_current_context().exit(1)


def _with_hint(error: FileError, source: str) -> FileError:
    """The error for a SOURCE, with a guess at what else the word was meant to be."""
    from hashlife.cli.hints import missing_sources

    hint = None if loading.file_of(source) else missing_sources.hint(source)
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
