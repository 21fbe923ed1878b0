"""The patterns in a file, a stream or a folder. Any of them may be, or hold, a zip."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

from hashlife.formats.loading import streaming
from hashlife.formats.loading.decoding import Decoder
from hashlife.formats.loading.entries import Entry, PieceReader
from hashlife.formats.loading.other_files import (
    BYTES_TO_SNIFF,
    OTHER_EXTENSIONS,
    PATTERN_EXTENSIONS,
    counting_others,
    extension_of,
    if_patterns,
    is_hidden,
    may_be_text,
)
from hashlife.support import files
from hashlife.support.errors import (
    FileError,
    HashlifeError,
)


def in_file(name: str, decoder: Decoder, *, promptly: bool = False) -> Iterator[Entry | None]:
    """The entries of a file, which may be a zip."""
    path = files.as_path(name)
    with files.reporting(path, "read"):
        stream = path.open("rb")
    with stream:
        decoder = decoder._replace(source=name, folder=path.parent)
        yield from in_stream(stream, name, decoder, promptly=promptly)


def in_stream(
    stream: IO[bytes], name: str, decoder: Decoder, *, promptly: bool = False
) -> Iterator[Entry | None]:
    source = decoder.source
    files.announce_read(stream)
    if is_file := files.identity_of_stream(stream) is not None:
        files.check_size(os.fstat(stream.fileno()).st_size, source)
    start, chunks = streaming.with_start(streaming.chunks_of(stream, source, promptly))
    if start.startswith(files.ZIP_MAGICS):
        from hashlife.formats.loading import zips

        archive = stream if is_file else zips.in_memory(chunks, source)
        yield from zips.in_zip(archive, name, decoder)
    else:
        if start.startswith(files.GZIP_MAGIC):
            chunks = streaming.gunzipped(chunks, source)
        can_be_read_again = is_file and decoder.folder is not None
        read_again = partial(_content_of, name) if can_be_read_again else None
        yield from PieceReader(decoder, read_again).entries(chunks, name)


def _content_of(name: str) -> Iterator[bytes]:
    with files.reporting(name, "read"), open(name, "rb") as stream:
        start, chunks = streaming.with_start(streaming.chunks_of(stream, name))
        yield from (
            streaming.gunzipped(chunks, name) if start.startswith(files.GZIP_MAGIC) else chunks
        )


def in_folder(name: str, decoder: Decoder) -> Iterator[Entry]:
    """The entries of a folder and its subfolders, in the order of their names."""
    return counting_others(_files_under(name, decoder), name, "folder")


def _files_under(top: str, decoder: Decoder) -> Iterator[Iterable[Entry | None]]:
    """Links to folders are not followed, since they may lead in a circle."""
    unvisited = [os.path.join(top, "")]
    while unvisited:
        path = unvisited.pop()
        if os.path.islink(path) or not os.path.isdir(path):
            yield _in_file_of_folder(path, decoder)
            continue
        try:
            with files.reporting(path, "read"):
                names = [name for name in os.listdir(path) if not is_hidden(name)]
        except FileError as error:
            yield [Entry(path, error)]
        else:
            unvisited += (os.path.join(path, name) for name in sorted(names, key=_order)[::-1])


def _order(name: str) -> tuple[str, str]:
    """A key by which "9.rle" comes before "10.rle"."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), name), name


def _in_file_of_folder(path: str, decoder: Decoder) -> Iterator[Entry | None]:
    extension = extension_of(path)
    if extension in OTHER_EXTENSIONS:
        return
    try:
        if extension in PATTERN_EXTENSIONS:
            with files.reporting(path, "read"):
                is_ordinary = stat.S_ISREG(os.stat(path).st_mode)
            if is_ordinary:
                yield from in_file(path, decoder)
        elif os.path.isfile(path):
            with files.reporting(path, "read"), open(path, "rb") as stream:
                start = stream.read(BYTES_TO_SNIFF)
            if may_be_text(start):
                yield from if_patterns(in_file(path, decoder))
    except HashlifeError as error:
        yield Entry(path, error)
