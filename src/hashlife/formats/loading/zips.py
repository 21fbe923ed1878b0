"""The patterns in a zip, which is read in memory and never unpacked to disk."""

from __future__ import annotations

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO, TYPE_CHECKING

from hashlife.formats.loading import streaming
from hashlife.formats.loading.decoding import Decoder
from hashlife.formats.loading.entries import Entry, PieceReader
from hashlife.formats.loading.other_files import (
    OTHER_EXTENSIONS,
    PATTERN_EXTENSIONS,
    counting_others,
    extension_of,
    if_patterns,
    is_hidden,
    may_be_text,
)
from hashlife.rules.tables.finding import SUFFIXES as TABLE_EXTENSIONS
from hashlife.support import files, limits
from hashlife.support.errors import (
    FileError,
    HashlifeError,
    LimitError,
)

if TYPE_CHECKING:
    from hashlife.rules.families.rule_table.source import Source

_ENCRYPTED = 1
"""The bit in a member's flags."""


def in_memory(chunks: Iterable[bytes], source: str) -> IO[bytes]:
    """A zip that comes through a pipe. Its index is at its end."""
    stream = BytesIO()
    for chunk in chunks:
        stream.write(chunk)
        files.check_size(stream.tell(), source)
    return stream


def in_zip(stream: IO[bytes], name: str, decoder: Decoder) -> Iterator[Entry]:
    """The entries of a zip, in the order in which it has them."""
    archive = _Archive(stream, name, decoder)
    return counting_others(map(archive.entries, archive.members), name, "zip archive")


def in_part_of_zip(name: str, part: str, decoder: Decoder) -> Iterator[Entry]:
    """The entries of one file or folder in a zip."""
    with files.reporting(name, "read"):
        stream = open(name, "rb")  # noqa: SIM115 - only opening it is reported so
    with stream:
        files.announce_read(stream)
        archive = _Archive(stream, name, decoder._replace(folder=files.as_path(name).parent))
        folder = part.removesuffix("/") + "/"
        members = [
            member
            for member in archive.members
            if member.filename == part or member.filename.startswith(folder)
        ]
        if not members:
            raise FileError(f"{name}/{part}: no such file in the zip archive")
        candidates = map(archive.entries, members)
        yield from counting_others(candidates, f"{name}/{part}", "part of the zip archive")


class _Archive:
    """An open zip, which keeps count of how much has been unpacked from it."""

    def __init__(self, stream: IO[bytes], name: str, decoder: Decoder) -> None:
        self._name = name
        self._decoder = decoder
        with _reporting_damage(name):
            self._zip = zipfile.ZipFile(stream)
        self.members = [
            member
            for member in self._zip.infolist()
            if member.filename[-1:] not in ("", "/")
            and not any(map(is_hidden, member.filename.split("/")))
        ]
        self._tables: dict[zipfile.ZipInfo, Source] = {}
        self._size = 0
        # The library unpacks no more of a member than the size that is stated for it.
        self._count(sum(member.file_size for member in self.members))

    def entries(self, member: zipfile.ZipInfo) -> Iterator[Entry | None]:
        name = self._name_of(member)
        extension = extension_of(member.filename)
        if extension in OTHER_EXTENSIONS:
            return
        try:
            start, chunks = streaming.with_start(self._chunks(member))
            if extension not in PATTERN_EXTENSIONS and not may_be_text(start):
                return
            if start.startswith(files.ZIP_MAGICS):
                raise FileError(f"{name}: a zip inside a zip is not opened. Unpack the outer one")
            decoder = self._decoder._replace(source=name, tables=partial(self._table, member))
            found = PieceReader(decoder, partial(self._chunks, member)).entries(chunks, name)
            yield from found if extension in PATTERN_EXTENSIONS else if_patterns(found)
        except HashlifeError as error:
            yield Entry(name, error)

    def _name_of(self, member: zipfile.ZipInfo) -> str:
        return f"{self._name}/{member.filename}"

    def _chunks(self, member: zipfile.ZipInfo) -> Iterator[bytes]:
        name = self._name_of(member)
        if member.flag_bits & _ENCRYPTED:
            raise FileError(f"{name}: this is encrypted. Unpack the zip with its password")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The library sets no bound on the memory that the other methods take.
            raise FileError(f"{name}: only stored and deflated files are read. Unpack the zip")
        with _reporting_damage(name), self._zip.open(member) as stream:
            # Whole blocks are asked for, so a small file's checksum is tested before it is used.
            start, chunks = streaming.with_start(
                iter(partial(stream.read, streaming.BLOCK_BYTES), b"")
            )
            if start.startswith(files.GZIP_MAGIC):
                self._count(0)
                chunks = streaming.counted(streaming.gunzipped(chunks, name), self._count)
            yield from chunks

    def _count(self, size: int) -> None:
        self._size += size
        if self._size > limits.FILE_BYTES:
            most = limits.FILE_BYTES >> 30
            raise LimitError(f"{self._name}: a zip archive may unpack to at most {most} GiB")

    def _text(self, member: zipfile.ZipInfo) -> str:
        return files.text_of(b"".join(self._chunks(member)), self._name_of(member))

    def _table(self, pattern: zipfile.ZipInfo, name: str) -> Source | None:
        """The rule file of that name beside the pattern, or else anywhere in the zip."""
        members = self._rule_files.get(name.casefold())
        if not members:
            return None
        from hashlife.rules.tables import rule_files

        def remoteness(member: zipfile.ZipInfo) -> tuple[bool, bool, int]:
            path = PurePosixPath(member.filename)
            is_elsewhere = path.parent != PurePosixPath(pattern.filename).parent
            return is_elsewhere, path.stem != name, TABLE_EXTENSIONS.index(path.suffix.lower())

        member = min(members, key=remoteness)
        if member not in self._tables:
            self._tables[member] = rule_files.source_of(self._text(member), self._name_of(member))
        return self._tables[member]

    @cached_property
    def _rule_files(self) -> dict[str, list[zipfile.ZipInfo]]:
        by_name = defaultdict(list)
        for member in self.members:
            path = PurePosixPath(member.filename)
            if path.suffix.lower() in TABLE_EXTENSIONS:
                by_name[path.stem.casefold()].append(member)
        return by_name


@contextmanager
def _reporting_damage(name: str) -> Iterator[None]:
    try:
        yield
    except HashlifeError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        reason = str(error) or "it is cut short"
        raise FileError(f"{name}: the zip archive is damaged: {reason}") from None
