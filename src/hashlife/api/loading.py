"""Finds the pattern, or all the patterns, that a SOURCE stands for."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import islice
from typing import IO, TYPE_CHECKING, TypeGuard

from hashlife.api.pattern import Pattern
from hashlife.formats.loading import decoding
from hashlife.formats.loading.decoding import Decoder, Loaded
from hashlife.support import arguments, files
from hashlife.support.errors import (
    ArgumentError,
    FileError,
    HashlifeError,
    HashlifeWarning,
    ParseError,
)
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry

Source = str | os.PathLike[str]

STANDARD_STREAM = "-"
_STANDARD_INPUT_NAME = "<stdin>"

_SCRIPT = "this is a script, which hashlife does not run. Run it in Golly, and save the pattern"
_OTHER_FILES_OF_GOLLYS = {
    ".lua": _SCRIPT,
    ".py": _SCRIPT,
    ".rule": "this is a rule table, not a pattern. To run a pattern under it, name it with --rule",
}
"""What to say of a file that holds no pattern, by its extension."""


def load(
    source: Source, *, format: str | None = None, rule: str | None = None, markings: bool = True
) -> Pattern:
    """Read a pattern from a file, "-" for standard input, a library name, an apgcode or RLE text.

    These are tried in that order, but a Path is only ever a file. "FILE#3" is the third pattern of
    a file that holds several. The format is told from the content unless `format` names it. `rule`
    overrides the pattern's own. Without `markings`, a History or Super pattern is read as its live
    cells under the base rule.
    """
    arguments.optional_text(format, "a format")
    markings = arguments.flag(markings, "markings")
    return Pattern(read(source, format, rule, markings=markings).document)


def loads(
    text: str, *, format: str | None = None, rule: str | None = None, markings: bool = True
) -> Pattern:
    """Read a pattern from the text of a file. The options are those of `load`."""
    if not isinstance(text, str):
        raise ArgumentError(f"loads() takes text, not {type(text).__name__}")
    arguments.optional_text(format, "a format")
    markings = arguments.flag(markings, "markings")
    return Pattern(decoding.decode(text, "<text>", format, rule, markings=markings).document)


def load_all(
    source: Source,
    *,
    format: str | None = None,
    rule: str | None = None,
    markings: bool = True,
    on_error: Callable[[HashlifeError], object] | None = None,
) -> Iterator[Pattern]:
    """Read every pattern of a file, a folder, a zip or standard input, lazily and in order.

    A bad pattern raises an error that gives its place, after which the iterator can go on. With
    `on_error`, that is called with the error, and the pattern is left out. The other options are
    those of `load`.
    """
    arguments.optional_text(format, "a format")
    markings = arguments.flag(markings, "markings")
    if on_error is not None and not callable(on_error):
        raise ArgumentError(f"on_error must be a function, not {type(on_error).__name__}")

    def pattern_of(entry: Entry) -> Pattern | None:
        try:
            return Pattern(entry.read().document)
        except HashlifeError as error:
            if on_error is None:
                raise
            on_error(error)
            return None

    found = filter(None, entries(source, format, rule, markings=markings, promptly=True))
    # Unlike a generator, these go on after an error.
    return filter(_is_pattern, map(pattern_of, found))


def _is_pattern(value: Pattern | None) -> TypeGuard[Pattern]:
    return value is not None


def read(
    source: Source,
    format: str | None,
    rule: str | None,
    *,
    markings: bool = True,
    board: tuple[int, int] | None = None,
) -> Loaded:
    """The one document that a SOURCE stands for. `board` is the size of one with dead edges."""
    return _read(source, _decoder(source, format, rule, markings, board))


def entries(
    source: Source,
    format: str | None = None,
    rule: str | None = None,
    *,
    markings: bool = True,
    board: tuple[int, int] | None = None,
    promptly: bool = False,
) -> Iterator[Entry | None]:
    """An entry for each pattern of a SOURCE, lazily. What cannot be read is an entry too.

    With `promptly`, a pipe's pattern is given without waiting for the next, and None says that
    nothing more has arrived yet. Without it, there is never a None.
    """
    decoder = _decoder(source, format, rule, markings, board)
    decoder.check_format()
    return _entries(source, decoder, promptly)


def _decoder(
    source: Source,
    format: str | None,
    rule: str | None,
    markings: bool,
    board: tuple[int, int] | None,
) -> Decoder:
    if not isinstance(source, str):
        if isinstance(source, list | tuple | set) or hasattr(source, "ndim"):
            raise arguments.not_a_source(source)
        files.as_path(source)
    walls = None
    if board:
        from hashlife.rules.board import walled_board

        walls = walled_board(*board)
    return Decoder(os.fspath(source), format, rule, markings, walls)


def _entries(source: Source, decoder: Decoder, promptly: bool) -> Iterator[Entry | None]:
    from hashlife.formats.loading.entries import Entry

    name = decoder.source
    try:
        if _is_standard_input(source):
            stream = files.standard_input(_STANDARD_INPUT_NAME)
            decoder = decoder._replace(source=_STANDARD_INPUT_NAME)
            yield from _in_stream(stream, name, decoder, promptly)
        elif _may_hold_many(source, decoder):
            yield from _in_place(name, decoder, promptly)
        elif _is_text(source) and name.count("!") > 1:
            decoder = decoder._replace(source="<text>", format=decoder.format or "rle")
            yield from _in_stream(BytesIO(name.encode(errors="replace")), name, decoder, False)
        else:
            yield Entry(name, _read(source, decoder))
    except HashlifeError as error:
        yield Entry(name, error)


def _may_hold_many(source: Source, decoder: Decoder) -> bool:
    name = decoder.source
    if is_file(name):
        extension = os.path.splitext(name)[1].lower()
        return bool(decoder.format) or extension not in _OTHER_FILES_OF_GOLLYS
    if os.path.isdir(name):
        return not isinstance(source, str) or not _is_in_library(source)
    return _zip_and_member(name) is not None and _number_in(name) is None


def _in_stream(
    stream: IO[bytes], name: str, decoder: Decoder, promptly: bool
) -> Iterator[Entry | None]:
    from hashlife.formats.loading import places

    return places.in_stream(stream, name, decoder, promptly=promptly)


def _in_place(name: str, decoder: Decoder, promptly: bool = False) -> Iterator[Entry | None]:
    """The entries of a file, a folder, a zip, or something in a zip."""
    from hashlife.formats.loading import places

    if is_file(name):
        return places.in_file(name, decoder, promptly=promptly)
    if inside := _zip_and_member(name):
        from hashlife.formats.loading import zips

        return zips.in_part_of_zip(*inside, decoder)
    return places.in_folder(name, decoder)


def _read(source: Source, decoder: Decoder) -> Loaded:
    name = decoder.source
    if is_file(name):
        try:
            return _read_file(name, decoder)
        except files.IsZipError:
            return _only_one(name, decoder)
    if _is_standard_input(source):
        text = files.read_standard_input(_STANDARD_INPUT_NAME)
        return decoder._replace(source=_STANDARD_INPUT_NAME).only_pattern(text)
    if _may_hold_many(source, decoder):
        return _only_one(name, decoder)
    if not isinstance(source, str):
        return _read_file(name, decoder)
    if (number := _number_in(name)) is not None:
        whole = name.rpartition("#")[0]
        if os.path.exists(whole) or _zip_and_member(whole) or whole == STANDARD_STREAM:
            return _numbered(whole, number, decoder._replace(source=whole))
    if _is_text(name):
        return decoder._replace(source="<text>", format=decoder.format or "rle").only_pattern(name)
    return _read_named(name, decoder)


def _only_one(name: str, decoder: Decoder) -> Loaded:
    """The pattern of a folder or a zip that holds just one."""
    decoder.check_format()
    with warnings.catch_warnings(action="ignore", category=HashlifeWarning):
        first, *others = islice(filter(None, _in_place(name, decoder)), 2)
    if others:
        raise FileError(
            f"{name}: this holds several patterns. Name the one to read, as in {first.source}"
        )
    loaded = first.read()
    return loaded._replace(left_out=("its other files", *loaded.left_out))


def _numbered(name: str, number: int, decoder: Decoder) -> Loaded:
    decoder.check_format()
    count = 0
    for count, entry in enumerate(filter(None, _entries(name, decoder, False)), start=1):
        if count == number:
            loaded = entry.read()
            if entry.source == name:
                return loaded
            return loaded._replace(left_out=("its other patterns", *loaded.left_out))
    if count == 1:
        entry.read()  # It may stand for a file that cannot be read at all.
    held = "only one pattern" if count == 1 else f"patterns #1 to #{count}"
    raise ArgumentError(f"{name}#{number}: the file holds {held}")


def _read_file(name: str, decoder: Decoder) -> Loaded:
    path = files.as_path(name)
    text = files.read_file(path)
    reason = None if decoder.format else _OTHER_FILES_OF_GOLLYS.get(path.suffix.lower())
    try:
        loaded = decoder._replace(folder=path.parent).only_pattern(text)
    except ParseError as error:
        if reason is None:
            raise
        raise ParseError(reason, name, error.line, error.column) from None
    if reason and decoding.PROSE in loaded.left_out:
        raise ParseError(reason, name, 1, 1)  # A script that quotes a pattern is not that pattern.
    return loaded


def _read_named(source: str, decoder: Decoder) -> Loaded:
    """The document that an apgcode or a name from the library stands for."""
    from hashlife.formats.loading import built_in

    if not _looks_like_path(source) and (rle := built_in.text_of(source)):
        return decoder._replace(format="rle").only_pattern(rle)
    from hashlife.formats import apgcode

    if re.fullmatch(apgcode.CODE, source.strip()):
        return decoder._replace(source="<text>", format="apgcode").only_pattern(source)
    raise FileError(_not_found(source))


def _is_in_library(source: str) -> bool:
    from hashlife.formats.loading import built_in

    return (
        not _looks_like_path(source) and source.strip(".") != "" and bool(built_in.text_of(source))
    )


def _is_text(source: Source) -> bool:
    return isinstance(source, str) and source.rstrip().endswith("!") and not is_file(source)


def _is_standard_input(source: Source) -> bool:
    return isinstance(source, str) and source == STANDARD_STREAM and not is_file(source)


def file_of(source: str) -> str | None:
    """The file that a SOURCE names, by itself, as in "FILE#3" or as in "FILE.zip/a.rle", if any."""
    if is_file(source):
        return source
    if _number_in(source) is not None and is_file(file := source.rpartition("#")[0]):
        return file
    inside = _zip_and_member(source)
    return inside[0] if inside else None


def _number_in(source: str) -> int | None:
    found = "#" in source and re.search(r"#([0-9]{1,18})\Z", source)
    return int(found[1]) if found else None


def _zip_and_member(source: str) -> tuple[str, str] | None:
    """The two parts of a name such as "all.zip/glider.rle", if there is such a zip."""
    for found in re.finditer(r"(?i)\.zip[/\\]", source):
        archive = source[: found.end() - 1]
        if os.path.isfile(archive):
            return archive, source[found.end() :]
    return None


def is_file(source: str) -> bool:
    """Whether there is something of that name to read. Pipes count, and folders do not."""
    return os.path.exists(source) and not os.path.isdir(source)


def _looks_like_path(source: str) -> bool:
    has_folder = "/" in source or os.sep in source
    return has_folder or re.search(r"\.\w+(#[0-9]+)?$", source) is not None


def _not_found(source: str) -> str:
    """The message for a SOURCE that stands for nothing, with a hint at what was meant."""
    from hashlife.formats import apgcode
    from hashlife.formats.loading import built_in

    if re.fullmatch(apgcode.CELLLESS_CODE, source):
        return f"{quoted(source)} holds no cells: only xs, xp and xq apgcodes can be read"
    if "$" in source and not _looks_like_path(source):
        return f"{quoted(source)}: no such file. If this is RLE text, it must end in '!'"
    if _looks_like_path(source):
        return f"{source}: no such file"
    message = f"{quoted(source)}: no such file or library pattern"
    if names := built_in.suggestions(source):
        message += f". Did you mean {' or '.join(names)}?"
    return message
