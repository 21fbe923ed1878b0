"""Reads a stream a block at a time, so that its patterns need not all be in memory at once.

Each step passes on an empty block as it is. That stands for a pause: nothing more has arrived yet.
"""

import codecs
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO

from hashlife.formats.loading.decoding import tidied
from hashlife.support import files, platform
from hashlife.support.errors import FileError

BLOCK_BYTES = 2**18

_SECONDS_BEFORE_FIRST_PAUSE = 0.1
"""A program that writes just one pattern has this long to add the comments below it."""

_MAGIC_BYTES = 4
UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def chunks_of(stream: IO[bytes], source: str, promptly: bool = False) -> Iterator[bytes]:
    """The bytes of a stream as they arrive. Only `promptly` are there any pauses."""
    read = getattr(stream, "read1", stream.read)
    descriptor = _pipe_of(stream) if promptly else None
    patient_until = None
    with files.reporting(source, "read"):
        while chunk := read(BLOCK_BYTES):
            patient_until = patient_until or time.monotonic() + _SECONDS_BEFORE_FIRST_PAUSE
            yield chunk
            patience = max(patient_until - time.monotonic(), 0)
            if descriptor is not None and not platform.has_input(descriptor, patience):
                yield b""


def _pipe_of(stream: IO[bytes]) -> int | None:
    """The descriptor of a stream that may keep its reader waiting."""
    try:
        return None if files.identity_of_stream(stream) else stream.fileno()
    except (AttributeError, ValueError):  # it is in memory
        return None


def with_start(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the first bytes to tell the kind of file, and all the chunks again."""
    taken = []
    start = b""
    while len(start) < _MAGIC_BYTES and b"\n" not in start:
        chunk = next(chunks, None)
        if chunk is None:
            break
        taken.append(chunk)
        start += chunk
    return start, chain(taken, chunks)


def gunzipped(chunks: Iterable[bytes], source: str) -> Iterator[bytes]:
    """The content of gzip data, which is held to the size limit of a file."""
    import zlib

    with_gzip_header = 16 + zlib.MAX_WBITS
    member = zlib.decompressobj(with_gzip_header)
    size = 0
    try:
        for chunk in chunks:
            if not chunk:
                yield chunk
            while chunk := chunk.lstrip(b"\0") if member.eof else chunk:
                if member.eof:
                    member = zlib.decompressobj(with_gzip_header)
                data = member.decompress(chunk, BLOCK_BYTES)
                chunk = member.unused_data if member.eof else member.unconsumed_tail
                size += len(data)
                files.check_size(size, f"{source}, after gunzip")
                if data:
                    yield data
    except zlib.error as error:
        raise FileError(f"{source}: the gzip data is damaged: {error}") from None
    if not member.eof:
        raise FileError(f"{source}: the gzip data is damaged: it is cut short")


def counted(chunks: Iterable[bytes], count: Callable[[int], None]) -> Iterator[bytes]:
    for chunk in chunks:
        count(len(chunk))
        yield chunk


def blocks_of(chunks: Iterator[bytes], source: str) -> Iterator[str]:
    """Tidied text, in blocks of whole lines. There is at least one."""
    start, chunks = with_start(chunks)
    if start.startswith(UTF_16_MARKS):
        chunks = _from_utf_16(chunks, source)
    comments: list[bytes] = []
    is_first = True
    for lines in _whole_lines(chunks):
        # A stretch of comments is tidied together, so no block ends in the middle of one.
        end = _end_of_cells(lines)
        if end:
            yield tidied(files.text_of(b"".join([*comments, lines[:end]]), source))
            comments.clear()
            is_first = False
        if end < len(lines):
            comments.append(lines[end:])
        if not lines:
            yield ""
    if comments or is_first:
        yield tidied(files.text_of(b"".join(comments), source))


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same text, cut only after a line's end, which is a line feed alone."""
    held: list[bytes] = []
    for chunk in chunks:
        # A carriage return at the very end may be half of a line end.
        end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
        if end:
            yield _with_line_feeds(b"".join([*held, chunk[:end]]))
            held.clear()
        if end < len(chunk):
            held.append(chunk[end:])
        if not chunk:
            yield chunk
    if held:
        yield _with_line_feeds(b"".join(held))


def _with_line_feeds(lines: bytes) -> bytes:
    return lines.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in lines else lines


def _end_of_cells(lines: bytes) -> int:
    """The end of the last line that is no comment, or 0. A lone "!" may be the end of RLE."""
    end = len(lines)
    while end:
        start = lines.rfind(b"\n", 0, end - 1) + 1
        line = lines[start:end].removeprefix(codecs.BOM_UTF8)
        if not line.startswith((b"#", b"!")) or line == b"!\n":
            break
        end = start
    return end


def _from_utf_16(chunks: Iterable[bytes], source: str) -> Iterator[bytes]:
    """The same text as UTF-8, which can be cut at the byte of any line end."""
    decoder = codecs.getincrementaldecoder("utf-16")()
    try:
        for chunk in chunks:
            text = decoder.decode(chunk)
            if text or not chunk:
                yield text.encode()
        decoder.decode(b"", final=True)
    except UnicodeError:
        raise files.not_text(source) from None
