"""Writes a document in a format, so that it reads back the same, or refuses before it starts."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from hashlife.formats import misreading
from hashlife.formats.document import Document, Notes
from hashlife.rules.protocol import Rule
from hashlife.support import files
from hashlife.support.errors import ArgumentError
from hashlife.support.text import quoted


class Writer(NamedTuple):
    write: Callable[[Document], bytes]
    extension: str
    holds_states: bool = False
    """Whether the format can hold more than two states, and a rule table after them."""


def _on_demand(module: str, function: str) -> Callable[[Any], Any]:
    """A function of a format's module, which is imported only when the function is called."""

    def call(argument: Any) -> Any:
        return getattr(import_module(f"hashlife.formats.{module}"), function)(argument)

    return call


WRITERS = {
    "rle": Writer(_on_demand("rle", "write"), ".rle", holds_states=True),
    "plaintext": Writer(_on_demand("plaintext", "write"), ".cells"),
    "macrocell": Writer(_on_demand("macrocell", "write"), ".mc", holds_states=True),
    "life105": Writer(_on_demand("life", "write_105"), ".lif"),
    "life106": Writer(_on_demand("life", "write_106"), ".lif"),
    "apgcode": Writer(_on_demand("apgcode", "write"), ".apg"),
    "grid": Writer(_on_demand("grid", "write"), ".csv"),
}

# Of the two formats that end in .lif, the later one is the default: it holds sparse patterns.
_BY_EXTENSION = {writer.extension: name for name, writer in WRITERS.items()} | {".life": "life106"}


def pieces(document: Document, format: str, *, bare: bool = False) -> Iterable[bytes]:
    """The content of a file, a piece at a time. Any refusal comes before the first piece."""
    return [encode(document, format, bare=bare)]


def keeps_whole(document: Document, format: str, *, bare: bool = False) -> bool:
    """Whether the file would read back with all of the document: its notes and markings too."""
    if format in ("grid", "apgcode") or (bare and document.notes != Notes()):
        return False
    return WRITERS[format].holds_states or not document.configuration.state_bits


def encode(document: Document, format: str, *, bare: bool = False) -> bytes:
    """The content of a file in that format. With `bare`, it has no name, author or comments."""
    if format not in WRITERS:
        raise ArgumentError(f"{quoted(format)} is not one of the formats {', '.join(WRITERS)}")
    if document.configuration.state_bits:
        check_holds_states(format, document.configuration.rule)
    if bare:
        document = misreading.without_notes(document, format)
    data = WRITERS[format].write(document)
    rule = document.configuration.rule
    if WRITERS[format].holds_states and getattr(rule, "embedded", False):
        from hashlife.formats.writing import rule_table

        data += rule_table(rule)
    misreading.warn_of_misreading(document, format)
    return data


def check_holds_states(format: str, rule: Rule) -> None:
    """Refuse a format that has only two states, for a pattern under a rule that has more."""
    if not WRITERS[format].holds_states:
        raise ArgumentError(
            f"the {format} format holds only two states, and {quoted(str(rule))} has more. "
            "Write RLE (.rle) or a macrocell (.mc)"
        )


def format_of(path: Path) -> str:
    """The format that a file's name asks for."""
    extension = Path(path.name.lower().removesuffix(".gz")).suffix
    if extension not in _BY_EXTENSION:
        raise ArgumentError(
            f"{path}: cannot tell the format from this name. "
            "End it in .rle, .cells, .mc, .lif or .csv, or name the format with --to"
        )
    return _BY_EXTENSION[extension]


def save(
    document: Document,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    bare: bool = False,
) -> None:
    target = Path(path)
    files.write_file(target, encode(document, format or format_of(target), bare=bare))
