"""Files and streams to text and back, with gzip and the size limit."""

import math
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from io import BufferedWriter, BytesIO
from pathlib import Path
from typing import IO

from hashlife.support import limits, platform
from hashlife.support.errors import ArgumentError, FileError, LimitError
from hashlife.support.text import quoted

GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGICS = (b"PK\x03\x04", b"PK\x05\x06")
_CHUNK = 1 << 24

Content = bytes | Iterable[bytes]
"""What goes into a file: all of it at once, or pieces that are made as they are written."""

Identity = tuple[int, int]
"""A key that all names of one file share, through links or where the file system ignores case."""

_in_bulk = ContextVar("in_bulk", default=False)
_watcher: ContextVar[Callable[[Identity], None] | None] = ContextVar("watcher", default=None)

FileName = str | os.PathLike[str]


class IsZipError(FileError):
    """What was to be read as one text is a zip archive."""


def as_path(name: str | os.PathLike[str]) -> Path:
    """A file's name as a user gave it, checked to be one that the system can be asked about."""
    try:
        path = Path(name)
        is_possible = b"\0" not in os.fsencode(path)
    except TypeError:
        kind = type(name).__name__
        raise ArgumentError(f"a file's name must be text or a Path, not {kind}") from None
    except UnicodeEncodeError:
        is_possible = False
    if not is_possible:
        raise ArgumentError(f"{quoted(str(path))} has a character that no file's name can have")
    return path


def identity(file: Path | str | int) -> Identity | None:
    """The identity of the ordinary file that a name or a descriptor leads to, if there is one."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def identity_of_stream(stream: IO[str] | IO[bytes]) -> Identity | None:
    try:
        return identity(stream.fileno())
    except (AttributeError, ValueError):  # it is in memory, missing or closed
        return None


@contextmanager
def watching_reads(watcher: Callable[[Identity], None]) -> Iterator[None]:
    """Tell the watcher of each file that is about to be read. It may raise an error."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def standard_input(source: str) -> IO[bytes]:
    """Standard input, which a program may have closed or replaced with a StringIO."""
    if sys.stdin is None or sys.stdin.closed:
        raise FileError(f"{source}: cannot read: it is closed")
    if hasattr(sys.stdin, "buffer"):
        return sys.stdin.buffer
    return BytesIO(sys.stdin.read().encode(errors="replace"))


def read_standard_input(source: str) -> str:
    with reporting(source, "read"):
        return read_stream(standard_input(source), source)


def read_file(path: Path) -> str:
    with reporting(path, "read"), path.open("rb") as stream:
        return read_stream(stream, str(path), os.fstat(stream.fileno()).st_size)


def read_stream(stream: IO[bytes], source: str, expected_size: int = 0) -> str:
    check_size(expected_size, source)
    announce_read(stream)
    data = read_within_limit(stream, source, expected_size)
    if data.startswith(GZIP_MAGIC):
        data = _gunzip(data, source)
    if data.startswith(ZIP_MAGICS):
        raise IsZipError(f"{source}: this is a zip archive, not a text file")
    return text_of(data, source)


def announce_read(stream: IO[bytes]) -> None:
    """Tell whoever is `watching_reads` that this is about to be read."""
    if (watcher := _watcher.get()) and (file := identity_of_stream(stream)):
        watcher(file)


def text_of(data: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # Cells are not prose, so the library is not asked to judge how natural the text looks.
    text = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if text is None:
        raise not_text(source)
    return str(text)


def not_text(source: str) -> FileError:
    return FileError(f"{source}: this is not a text file in UTF-8, UTF-16 or Windows-1252")


def check_size(size: int, source: str) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError(f"{source}: a pattern file may be at most {limits.FILE_BYTES >> 30} GiB")


def read_within_limit(stream: IO[bytes], source: str, expected_size: int = 0) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(max(expected_size - size, _CHUNK)):
        chunks.append(chunk)
        size += len(chunk)
        check_size(size, source)
    return b"".join(chunks)


def _gunzip(data: bytes, source: str) -> bytes:
    import gzip
    import zlib

    try:
        with gzip.open(BytesIO(data)) as stream:
            return read_within_limit(stream, f"{source}, after gunzip")  # type: ignore[arg-type]
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(f"{source}: the gzip data is damaged: {error}") from None


def write_file(path: Path, content: Content, *, private: bool = False) -> None:
    """Write all of `content`, gzipped if the name says so, or leave what was there.

    A device, a pipe or an open descriptor cannot be replaced whole, so it is simply written to.
    A new file that is `private` can be read only by its owner.
    """
    pieces = _stored_pieces(path, content)
    with reporting(path, "write"):
        platform.check_file_name(path)
        descriptor = platform.descriptor_named_by(path)
        if descriptor is not None:
            platform.check_open_for_writing(descriptor)
            _flush_standard_streams()
            for piece in pieces:
                platform.write_all(descriptor, piece)
        elif is_stream(path):
            with path.open("ab") as stream:
                stream.writelines(pieces)
        else:
            _replace(path, pieces, private)


def _stored_pieces(path: Path, content: Content) -> Iterable[bytes]:
    """The bytes that a file of this name holds for the content."""
    return _gzipped(_pieces(content)) if _is_gzipped(path) else _pieces(content)


def _pieces(content: Content) -> Iterable[bytes]:
    return [content] if isinstance(content, bytes) else content


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _gzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    import zlib

    with_gzip_header = 16 + zlib.MAX_WBITS
    compressor = zlib.compressobj(level=6, wbits=with_gzip_header)
    yield from map(compressor.compress, pieces)
    yield compressor.flush()


def holds(path: Path, content: Content) -> bool:
    """Whether writing the content would leave an existing file as it is, once it is gunzipped."""
    import gzip
    import zlib

    try:
        with gzip.open(path) if _is_gzipped(path) else path.open("rb") as stream:
            is_prefix = all(stream.read(len(piece)) == piece for piece in _pieces(content))
            return is_prefix and not stream.read(1)
    except (OSError, EOFError, zlib.error):
        return False


@contextmanager
def in_bulk() -> Iterator[None]:
    """Write many files without waiting for the disk after each, where that risks nothing older.

    A file that replaces another is still synced first, so a power cut leaves one of them whole.
    """
    token = _in_bulk.set(True)
    try:
        yield
    finally:
        _in_bulk.reset(token)


def check_writable(path: Path) -> None:
    """Raise the error that `write_file` would, as far as it can be foreseen, and change nothing."""
    with reporting(path, "write"):
        platform.check_file_name(path)
        descriptor = platform.descriptor_named_by(path)
        if descriptor is not None:
            platform.check_open_for_writing(descriptor)
        elif path.is_dir():
            raise OSError("this is a folder")
        elif not path.parent.is_dir():
            raise OSError(f"there is no folder {path.parent}")
        else:
            _check_permission(path)
            if not is_stream(path):
                with _draft_of(path) as draft:
                    draft.touch(0o600)


def write_new_file(path: Path, content: Content, *, private: bool = False) -> Path:
    """Write a file without replacing any, and return its name: x.mc, or else x-2.mc and so on."""
    with reporting(path, "write"):
        platform.check_file_name(path)
        reserved = _reserve_name(path, private)
        try:
            _replace(reserved, _stored_pieces(path, content), private)
        except BaseException:
            reserved.unlink()
            raise
    return reserved


def _reserve_name(path: Path, private: bool) -> Path:
    candidate = path
    number = 1
    while True:
        with suppress(FileExistsError):
            candidate.touch(_new_mode(private), exist_ok=False)
            return candidate
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")


def _flush_standard_streams() -> None:
    """Send on what the program has printed, so that it comes before what is written next."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, ValueError):  # it is missing or closed
            stream.flush()


def is_stream(path: Path) -> bool:
    """Whether the name is that of a device, a pipe or an open descriptor."""
    if platform.descriptor_entry(path):
        return True
    return path.exists() and not path.is_file()


def _check_permission(path: Path) -> None:
    """Refuse a read-only file. Renaming another over it would not, and nothing stops root."""
    with suppress(FileNotFoundError):
        if platform.is_read_only(path):
            raise OSError("the file is read-only")


def _replace(path: Path, pieces: Iterable[bytes], private: bool) -> None:
    """Write a draft and rename it, so that even a power cut leaves the old file or the new one."""
    _check_permission(path)
    exists = path.exists()
    with _draft_of(path) as draft:
        with _create(draft, _new_mode(private or exists)) as stream:
            if exists:
                platform.copy_access(path, draft, stream.fileno())
            stream.writelines(pieces)
            stream.flush()
            if exists or not _in_bulk.get():
                platform.sync(stream.fileno())
        platform.replace(draft, os.path.realpath(path))
        if not _in_bulk.get():
            platform.sync_folder(draft.parent)


def _new_mode(private: bool) -> int:
    return 0o600 if private else 0o666


def _create(path: Path, mode: int) -> BufferedWriter:
    return open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """An unused name in the folder where the file really is. Nothing is left there afterwards."""
    folder = Path(os.path.realpath(path)).parent
    draft = folder / f".{os.urandom(8).hex()}.part"
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def reporting(path: Path | str, action: str) -> Iterator[None]:
    """Turn the system's errors into ours."""
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        raise FileError(f"{path}: cannot {action}: {error.strerror or error}") from None


def format_among(path: FileName, formats: Sequence[str]) -> str:
    """Which of those formats a name asks for by its extension."""
    format = as_path(path).suffix.lower().removeprefix(".")
    if format not in formats:
        choices = " or ".join(f".{each}" for each in formats)
        raise ArgumentError(f"{os.fspath(path)}: the name must end in {choices}")
    return format
