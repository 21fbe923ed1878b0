"""Finds the pattern that a SOURCE stands for."""

import os
import re
from functools import partial

from hashlife.api.pattern import Pattern
from hashlife.formats.loading import decoding
from hashlife.formats.loading.decoding import Loaded
from hashlife.support import arguments, files
from hashlife.support.errors import ArgumentError, FileError, ParseError
from hashlife.support.text import quoted

Source = str | os.PathLike[str]

STANDARD_STREAM = "-"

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


def read(
    source: Source,
    format: str | None,
    rule: str | None,
    *,
    markings: bool = True,
    board: tuple[int, int] | None = None,
) -> Loaded:
    """The document that a SOURCE stands for. `board` is the size of one with dead edges."""
    walls = None
    if board:
        from hashlife.rules.board import walled_board

        walls = walled_board(*board)
    decode = partial(decoding.decode, rule=rule, markings=markings, board=walls)
    if not isinstance(source, str):
        return _read_file(source, format, decode)
    if file := file_of(source):
        number = None if file == source else int(source.rpartition("#")[2])
        return _read_file(file, format, partial(decode, number=number))
    if source == STANDARD_STREAM:
        return decode(files.read_standard_input("<stdin>"), "<stdin>", format)
    if source.rstrip().endswith("!"):
        return decode(source, "<text>", format or "rle")
    return _read_named(source, decode)


def _read_file(source: Source, format: str | None, decode: partial[Loaded]) -> Loaded:
    if isinstance(source, list | tuple | set) or hasattr(source, "ndim"):
        raise arguments.not_a_source(source)
    path = files.as_path(source)
    name = os.fspath(source)
    text = files.read_file(path)
    reason = None if format else _OTHER_FILES_OF_GOLLYS.get(path.suffix.lower())
    try:
        loaded = decode(text, name, format, folder=path.parent)
    except ParseError as error:
        if reason is None:
            raise
        raise ParseError(reason, name, error.line, error.column) from None
    if reason and decoding.PROSE in loaded.left_out:
        raise ParseError(reason, name, 1, 1)  # A script that quotes a pattern is not that pattern.
    return loaded


def _read_named(source: str, decode: partial[Loaded]) -> Loaded:
    """The document that an apgcode or a name from the library stands for."""
    from hashlife import library
    from hashlife.formats import apgcode

    if re.fullmatch(apgcode.CODE, source.strip()):
        return decode(source, "<text>", "apgcode")
    if not _looks_like_path(source) and (rle := library.text_of(source)):
        return decode(rle, source, "rle")
    raise FileError(_not_found(source))


def file_of(source: str) -> str | None:
    """The file that a SOURCE names, by itself or as in "FILE#3", or None if there is none."""
    if is_file(source):
        return source
    file, _, number = source.rpartition("#")
    is_numbered = number.isascii() and number.isdigit() and len(number) < 19
    return file if is_numbered and is_file(file) else None


def is_file(source: str) -> bool:
    """Whether there is something of that name to read. Pipes count, and folders do not."""
    return os.path.exists(source) and not os.path.isdir(source)


def _looks_like_path(source: str) -> bool:
    return "/" in source or re.search(r"\.\w+(#[0-9]+)?$", source) is not None


def _not_found(source: str) -> str:
    """The message for a SOURCE that stands for nothing, with a hint at what was meant."""
    from hashlife import library
    from hashlife.formats import apgcode

    if os.path.isdir(source):
        return f"{source}: this is a folder, not a pattern file"
    if re.fullmatch(apgcode.CELLLESS_CODE, source):
        return f"{quoted(source)} holds no cells: only xs, xp and xq apgcodes can be read"
    if "$" in source and not _looks_like_path(source):
        return f"{quoted(source)}: no such file. If this is RLE text, it must end in '!'"
    if _looks_like_path(source):
        return f"{source}: no such file"
    message = f"{quoted(source)}: no such file or library pattern"
    if names := library.suggestions(source):
        message += f". Did you mean {' or '.join(names)}?"
    return message
