"""Where commands write, and the guard that keeps them from replacing a file by mistake.

A command claims each output before its run. The guard also hears of every file that is read,
whether a SOURCE, an OBJECT or a rule table, and refuses a file that is both, in either order.
The one exception is `Destination.load_source`.

A numbered name, such as g{generation}.mc or with zeros g{generation:06}.mc, stands for many files.
"""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NoReturn

import click

from hashlife.api import loading
from hashlife.api.pattern import Pattern, document_of
from hashlife.cli import standard_streams
from hashlife.cli.sources import Reader, Refusal, identity_of
from hashlife.formats import saving, table
from hashlife.formats.document import Notes
from hashlife.support import files
from hashlife.support.errors import ArgumentError, HashlifeError
from hashlife.support.text import digits

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry
    from hashlife.runs.patterns import Stops

_GUARD = "hashlife.guard"
"""The key under which the context keeps the guard."""

_GENERATION = re.compile(r"\{generation(?::0([0-9]{1,2})d?)?\}")

_IS_READ = "this command also reads it"
_NEVER_WRITTEN = (".mcl", ".l", ".rule", ".table", ".tree", ".png", ".svg", ".gif", ".json", ".zip")
"""Extensions that promise something other than any format in which a pattern can be written."""


class _Guard:
    """The existing files that a command has read, and those that it means to replace."""

    def __init__(self) -> None:
        self.is_forced = False
        self.inputs: set[files.Identity] = set()
        self.outputs: dict[files.Identity, Path] = {}

    def note_input(self, file: files.Identity) -> None:
        if file in self.outputs:
            refuse(self.outputs[file], _IS_READ)
        self.inputs.add(file)

    def note_output(self, file: files.Identity, path: Path) -> None:
        if file in self.inputs:
            refuse(path, _IS_READ)
        self.outputs[file] = path


def _guard() -> _Guard:
    """The guard of the command that is running."""
    context = click.get_current_context().find_root()
    if _GUARD not in context.meta:
        context.meta[_GUARD] = _Guard()
        context.with_resource(files.watching_reads(context.meta[_GUARD].note_input))
    guard: _Guard = context.meta[_GUARD]
    return guard


def _start_guard(_: click.Context, __: click.Parameter, is_forced: bool) -> None:
    _guard().is_forced = is_forced


force = click.option(
    "--force",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_start_guard,
    help="Replace a file even where that looks like a mistake.",
)


def refuse(path: Path | str, reason: str, advice: str = "Write to another file") -> NoReturn:
    raise Refusal(f"{path}: not replaced, since {reason}. {advice}, or add --force")


def is_at_risk(path: Path) -> bool:
    """Whether writing there would do away with some content, and --force has not allowed it."""
    if _guard().is_forced or files.identity(path) is None or files.is_stream(path):
        return False
    return path.stat().st_size > 0


def claim(name: str) -> Path:
    """The path of an output, once it is clear that it can be written and is none of the inputs."""
    path = files.as_path(name)
    files.check_writable(path)
    if is_at_risk(path) and (file := files.identity(path)):
        _guard().note_output(file, path)
    return path


class Destination(NamedTuple):
    """Where a pattern will be written. Making one checks what can be checked before a long run."""

    path: Path | None
    """The file, or None for standard output."""
    format: str
    bare: bool = False

    @staticmethod
    def of(name: str, format: str | None, bare: bool = False) -> Destination:
        if name == loading.STANDARD_STREAM:
            standard_streams.check_output()
            return Destination(None, format or "rle", bare)
        path = claim(name)
        if format and _contradicts(path, format) and is_at_risk(path):
            refuse(path, f"its name is not that of a file in the {format} format")
        try:
            return Destination(path, format or saving.format_of(path), bare)
        except ArgumentError as error:
            raise click.UsageError(str(error)) from None

    def one_or_many(
        self, reader: Reader, source: str, *, changes: bool = False
    ) -> Pattern | Iterator[Entry]:
        """What `load_source` gives, or the entries of a SOURCE that holds several."""
        if identity_of(source) in _guard().outputs:
            return self.load_source(reader, source, changes=changes)
        return reader.one_or_many(source, promptly=False)

    def load_source(self, reader: Reader, source: str, *, changes: bool = False) -> Pattern:
        """Read a SOURCE that this destination may replace, if that keeps all that the file holds.

        `changes` says that the command makes another pattern of it, from all of its cells.
        """
        guard = _guard()
        file = identity_of(source)
        if file is None or file not in guard.outputs:
            return reader.load(source)
        path = guard.outputs.pop(file)
        pattern = reader.load(source)
        if loss := self._loss(path, reader, pattern, changes):
            refuse(path, f"it is the SOURCE, and {loss}")
        guard.outputs[file] = path
        return pattern

    def _loss(self, path: Path, reader: Reader, pattern: Pattern, changes: bool) -> str | None:
        """What writing over the file that the pattern came from would lose, if anything."""
        with warnings.catch_warnings(action="ignore"):
            try:
                held = loading.read(path, reader.format, None)
            except HashlifeError:
                return "it cannot be read as just one pattern"
            if held.left_out:
                return f"{held.left_out[0]} would be lost"
            original = Pattern(held.document)
            if original.states > pattern.states:
                return "some of its states would be lost"
            if not changes and document_of(pattern) != held.document:
                return "the options make another pattern of it"
            has_no_notes = held.document.notes == Notes()
            if changes and has_no_notes and held.format == self.format and not self.bare:
                return None  # even a grid or an apgcode can hold its like
            if not saving.keeps_whole(held.document, self.format, bare=self.bare):
                how = "--bare" if self.bare else f"the {self.format} format"
                return f"{how} would not keep all of it"
        return None

    def check_holds_rule_of(self, pattern: Pattern) -> None:
        """Refuse a format that cannot hold the pattern's rule, by trying it without any cells."""
        with warnings.catch_warnings(action="ignore"):
            pattern.crop(0, 0, 0, 0).dumps(self.format)

    def write(self, pattern: Pattern) -> None:
        if self.path is None:
            for piece in saving.pieces(document_of(pattern), self.format, bare=self.bare):
                click.echo(piece, nl=False)
        else:
            pattern.save(self.path, self.format, bare=self.bare)


def destination(file: str | None, format: str | None, bare: bool = False) -> Destination | None:
    """What -o and --to ask for. Without them, the only result is the one on standard output."""
    if file is not None:
        return Destination.of(file, format, bare)
    if format:
        raise click.UsageError("--to needs -o FILE, or -o - for standard output")
    if bare:
        raise click.UsageError("--bare needs -o FILE, or -o - for standard output")
    standard_streams.check_output()
    return None


def _contradicts(path: Path, format: str) -> bool:
    """Whether the extension stands for another format. One such as .txt stands for none."""
    try:
        named = saving.format_of(path)
    except ArgumentError:
        return path.name.lower().removesuffix(".gz").endswith(_NEVER_WRITTEN)
    return table.WRITERS[named].extension != table.WRITERS[format].extension


def is_numbered(name: str) -> bool:
    return _GENERATION.search(name) is not None


def name_at(name: str, generation: int) -> str:
    return _GENERATION.sub(lambda field: digits(generation).zfill(int(field[1] or 0)), name)


def claim_series(name: str, format: str | None, start: int, stops: Stops) -> None:
    """Claim the existing files that a name with {generation} comes to, in a run from `start`."""
    for generation in _existing(name):
        is_stop = generation > start and next(stops.after(generation - 1)) == generation
        if is_stop or generation == stops.end:
            Destination.of(name_at(name, generation), format)


def _existing(name: str) -> Iterator[int]:
    """The generations at which the name is already that of a file."""
    import glob

    numbers = _any_generation(os.path.normpath(name))
    for found in glob.iglob("[0-9]*".join(map(glob.escape, _GENERATION.split(name)[::2]))):
        if match := numbers.fullmatch(os.path.normcase(os.path.normpath(found))):
            generation = int(match[1])
            if os.path.exists(name_at(name, generation)):
                yield generation


def may_name(name: str, path: str) -> bool:
    """Whether the name leads to the same file as `path`, at any generation."""
    real_path = os.path.normcase(os.path.realpath(path))
    return _any_generation(os.path.realpath(name)).fullmatch(real_path) is not None


def _any_generation(name: str) -> re.Pattern[str]:
    """An expression for the numbered name, in the case in which this system compares names."""
    fixed_parts = map(os.path.normcase, _GENERATION.split(name)[::2])
    return re.compile("([0-9]+)".join(map(re.escape, fixed_parts)))
