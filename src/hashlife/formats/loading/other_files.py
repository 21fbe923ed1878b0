"""Tells the patterns in a folder or a zip from its other files.

A file whose extension is that of a pattern must be one. Any other is tried, and passed over if it
holds none.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain

from hashlife.formats.loading import streaming
from hashlife.formats.loading.decoding import Loaded
from hashlife.formats.loading.entries import Entry
from hashlife.support import files
from hashlife.support.errors import (
    FileError,
    HashlifeError,
    HashlifeWarning,
    ParseError,
)

PATTERN_EXTENSIONS = (".rle", ".cells", ".mc", ".lif", ".life", ".mcl", ".l", ".apg", ".zip")
OTHER_EXTENSIONS = (
    ".rule",
    ".table",
    ".tree",
    ".colors",
    ".icons",
    ".py",
    ".lua",
    ".pl",
    ".js",
    ".sh",
)
"""Rule tables and scripts may quote a pattern, but are not one."""

BYTES_TO_SNIFF = 1024

Candidates = Iterable[Iterable[Entry | None]]
"""The entries of each file. A file that is not a pattern has none."""


def counting_others(candidates: Candidates, name: str, kind: str) -> Iterator[Entry]:
    """All the entries, and then a warning with the number of files that had none."""
    others = 0
    has_patterns = False
    for candidate in candidates:
        is_pattern = False
        for entry in filter(None, candidate):
            is_pattern = has_patterns = True
            yield entry
        others += not is_pattern
    if not has_patterns:
        advice = ". If it is a spreadsheet, save it as CSV" if kind == "zip archive" else ""
        raise FileError(f"{name}: this is a {kind} with no pattern in it{advice}")
    if others:
        what = "1 file that is not a pattern"
        if others > 1:
            what = f"{others:,} files that are not patterns"
        warnings.warn(f"{name}: passed over {what}", HashlifeWarning, stacklevel=2)


def if_patterns(entries: Iterator[Entry | None]) -> Iterator[Entry | None]:
    """The entries of a file, or none if it has no mark of a pattern and cannot be read as one."""
    first = next(entries)
    assert first
    content = first.content
    if first.number is None and not isinstance(content, Loaded):
        if isinstance(content, HashlifeError):
            is_other = str(content) == str(files.not_text(first.file))
        else:
            is_other = content.may_hold_more and _is_unreadable(first)
        if is_other:
            return iter(())
    return chain([first], entries)


def _is_unreadable(entry: Entry) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            entry.read()
    except HashlifeError as error:
        return isinstance(error, ParseError)
    return False


def may_be_text(start: bytes) -> bool:
    is_coded = start.startswith((files.GZIP_MAGIC, *streaming.UTF_16_MARKS))
    return is_coded or b"\0" not in start[:BYTES_TO_SNIFF]


def extension_of(name: str) -> str:
    return os.path.splitext(name.lower().removesuffix(".gz"))[1]


def is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name == "__MACOSX"
