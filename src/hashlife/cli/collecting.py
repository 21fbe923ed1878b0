"""Writes many patterns: all to one file, or each to its own in a folder.

They are gathered in a temporary place first. So nothing is replaced before every SOURCE has been
read, and a refusal leaves every file as it was.
"""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from hashlife.api import loading
from hashlife.api.pattern import Pattern, document_of
from hashlife.cli import destinations, output
from hashlife.cli.destinations import Destination
from hashlife.cli.sources import Refusal
from hashlife.formats import saving, table
from hashlife.runs.signals import signals_as_exceptions
from hashlife.support import files
from hashlife.support.errors import ArgumentError, FileError, HashlifeError

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry

Write = Callable[["Entry", Pattern], None]
"""Takes a pattern to write, and the entry that it was made from."""

_JOINABLE = ("rle", "macrocell", "apgcode")
"""The formats whose files always read back apart when they are joined."""

_LONGEST_STEM = 100
_BYTES_AT_A_TIME = 2**20


@contextmanager
def to_one_file(destination: Destination) -> Iterator[Write]:
    """If the block is cut short, the patterns so far are saved under another name."""
    path, format, bare = destination
    if format not in _JOINABLE:
        raise ArgumentError(
            f"the SOURCE holds several patterns, and a file in the {format} format holds one. "
            "Write RLE, use --into DIR, or name one pattern, as in FILE#1"
        )
    if path is None:
        yield lambda _, pattern: destination.write(pattern)
        return
    with _temporary_file(path) as gathered, signals_as_exceptions():

        def write(_: Entry, pattern: Pattern) -> None:
            data = b"".join(saving.pieces_in(path.parent, document_of(pattern), format, bare=bare))
            with files.reporting(path, "write"):
                gathered.write(data)

        try:
            yield write
            if gathered.tell():
                files.write_file(path, _content(gathered))
        except Refusal:
            raise
        except BaseException:
            _keep_part(gathered, path, format)
            raise


def _temporary_file(path: Path) -> IO[bytes]:
    with files.reporting(path, "write"):
        folder = None if files.is_stream(path) else Path(os.path.realpath(path)).parent
        return tempfile.TemporaryFile(dir=folder, prefix=".")


def _content(stream: IO[bytes]) -> Iterator[bytes]:
    stream.seek(0)
    return iter(partial(stream.read, _BYTES_AT_A_TIME), b"")


def _keep_part(gathered: IO[bytes], path: Path, format: str) -> None:
    if not gathered.tell():
        return
    beside = Path("hashlife-result") if files.is_stream(path) else path
    name = f"{_file_stem(beside.name)[:_LONGEST_STEM]}-so-far{table.WRITERS[format].extension}"
    try:
        saved = files.write_new_file(beside.with_name(name), _content(gathered))
        output.report_error(f"saved the patterns so far as {saved}")
    except (HashlifeError, OSError) as error:
        output.report_error(f"could not save the patterns so far: {error}")


@contextmanager
def into_folder(folder: Path, sources: Iterable[str], format: str, bare: bool) -> Iterator[Write]:
    """If the block is cut short by anything but a refusal, the patterns so far are written."""
    with files.reporting(folder, "make the folder"):
        folder.mkdir(parents=True, exist_ok=True)
    with files.reporting(folder, "write"):
        drafts = tempfile.TemporaryDirectory(prefix=".", suffix=".part", dir=folder)
    with drafts, files.in_bulk(), signals_as_exceptions():
        writer = _FolderWriter(folder, Path(drafts.name), sources, format, bare)
        try:
            yield writer.write
        except Refusal:
            raise
        except BaseException:
            writer.publish()
            raise
        if not writer.publish():
            click.get_current_context().exit(1)


class _FolderWriter:
    """Writes drafts under their final names, in a folder of their own."""

    def __init__(
        self, folder: Path, drafts: Path, sources: Iterable[str], format: str, bare: bool
    ) -> None:
        self._folder = folder
        self._drafts = drafts
        self._format = format
        self._bare = bare
        self._extension = table.WRITERS[format].extension
        self._sources = set(sources)
        # A file belongs to the source that it is, or else to the first that is written to it.
        self._owners = {file: name for name in self._sources if (file := files.identity(name))}
        self._clashes = 0

    def write(self, entry: Entry, pattern: Pattern) -> None:
        is_named = entry.source in self._sources
        name = _stem(entry.source) + self._extension if is_named else self._free_name(entry)
        draft = self._drafts / name
        target = self._folder / name
        if draft.exists():
            self._check_owner(entry.source, draft, target)
            return
        files.check_writable(target)
        document = document_of(pattern)
        content = saving.pieces_in(self._folder, document, self._format, bare=self._bare)
        files.write_file(draft, content)
        is_settled = False
        if destinations.is_at_risk(target):
            with draft.open("rb") as stream:
                is_settled = files.holds(target, _content(stream))
            if not is_settled:
                destinations.refuse(target, "it holds something else", "Choose another folder")
        if not is_settled and files.identity(target) in self._owners:
            try:
                self._check_owner(entry.source, target, target)
            except FileError:
                draft.unlink()
                raise
        if is_named and (file := files.identity(draft)):
            self._owners[file] = entry.source

    def _check_owner(self, source: str, file: Path, target: Path) -> None:
        identity = files.identity(file)
        owner = self._owners.get(identity) if identity else None
        if owner is None or os.path.realpath(owner) != os.path.realpath(source):
            owner = owner or "another pattern"
            raise FileError(f"{source}: not converted, since {target} is already taken by {owner}")

    def _free_name(self, entry: Entry) -> str:
        """A name for one pattern of many. Only the letters and digits of its path are kept."""
        is_whole_source = entry.file in self._sources
        stem = _stem(entry.file) if is_whole_source else _words(self._path_within(entry.file))
        if entry.number is not None:
            stem += f"-{entry.number}"
        name = stem + self._extension
        while (self._drafts / name).exists():
            # The usual clash is between two formats of one pattern, which the extension settles.
            other = f"{stem}-{_words(Path(entry.file).suffix)}{self._extension}"
            if (self._drafts / other).exists():
                self._clashes += 1
                other = f"{stem}-{self._clashes + 1}{self._extension}"
            name = other
        return name

    def _path_within(self, file: str) -> str:
        """A file's path in the folder or zip that was given, without its extension."""
        ends = (end for mark in re.finditer(r"[/\\]", file) for end in mark.span())
        start = next((end for end in ends if file[:end] in self._sources), 0)
        return re.sub(r"(?i)\.\w+(\.gz)?$", "", file[start:])

    def publish(self) -> bool:
        """Put the drafts in their places, and say whether all of them got there."""
        is_complete = True
        with os.scandir(self._drafts) as drafts:
            for draft in drafts:
                try:
                    _publish(Path(draft), self._folder / draft.name)
                except FileError as error:
                    output.report_failure(error)
                    is_complete = False
        return is_complete


def _publish(draft: Path, target: Path) -> None:
    with files.reporting(target, "write"):
        if not os.path.lexists(target):
            draft.rename(target)
            return
        with draft.open("rb") as stream:
            if not (target.is_file() and files.holds(target, _content(stream))):
                files.write_file(target, _content(stream))


def _stem(source: str) -> str:
    """The name, less its extension, of the file that a SOURCE is written to."""
    if loading.is_file(source):
        return _file_stem(source)
    return "stdin" if source == loading.STANDARD_STREAM else _words(source)


def _file_stem(name: str) -> str:
    return Path(re.sub(r"(?i)\.gz$", "", name)).stem


def _words(text: str) -> str:
    words = re.sub(r"\W+", "-", text).encode()[:_LONGEST_STEM].decode(errors="ignore")
    return words.strip("-") or "pattern"
