"""The formats by name, and the choice between them."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hashlife.formats import misreading, plain_rle
from hashlife.formats.document import Document
from hashlife.rules.parsing import runnable_rule
from hashlife.rules.protocol import Rule
from hashlife.support import files
from hashlife.support.errors import ArgumentError
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.formats.reading import Reading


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


READERS: dict[str, Callable[[Reading], Document]] = {
    "rle": _on_demand("rle", "read"),
    "plaintext": _on_demand("plaintext", "read"),
    "macrocell": _on_demand("macrocell", "read"),
    "life105": _on_demand("life", "read_105"),
    "life106": _on_demand("life", "read_106"),
    "apgcode": _on_demand("apgcode", "read"),
    "picture": _on_demand("picture", "read"),
    "grid": _on_demand("grid", "read"),
    "coordinates": _on_demand("coordinates", "read"),
    "dblife": _on_demand("dblife", "read"),
    "mcell": _on_demand("mcell", "read"),
}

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


class Loaded(NamedTuple):
    """The document that a file held, and the name of the file's format."""

    document: Document
    format: str


def decode(
    text: str,
    source: str,
    format: str | None = None,
    rule: str | None = None,
    *,
    markings: bool = True,
    folder: Path | None = None,
) -> Loaded:
    """Read a pattern from text. `source` names it in messages, and `rule` overrides its own.

    Without `markings`, only the live cells of a History or Super pattern are read. `folder` is the
    file's, in which its rule table may be.
    """
    if format is not None and format not in READERS:
        raise ArgumentError(f"{quoted(format)} is not one of the formats {', '.join(READERS)}")
    # Web pages turn spaces into no-break spaces, and editors differ in how they end lines.
    text = text.removeprefix("\ufeff").replace("\xa0", " ")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.endswith("\n"):
        text += "\n"
    override = None
    if rule is not None:
        with _tables_near(text, folder, source):
            override = runnable_rule(rule)
    if format in (None, "rle") and (document := plain_rle.read(text, override, markings)):
        return Loaded(document, "rle")
    with _tables_near(text, folder, source):
        return _parse(_without_rule_table(text), source, format, override, markings)


def _tables_near(text: str, folder: Path | None, source: str) -> AbstractContextManager[None]:
    from hashlife.rules.tables import finding

    return finding.near(text, folder, source)


def _without_rule_table(text: str) -> str:
    """The text up to any rule table that follows the pattern."""
    heading = "@RULE" in text and re.search(r"\n[ \t]*+@RULE[ \t]", text)
    return text[: heading.start() + 1] if heading else text


def _parse(
    text: str, source: str, format: str | None, override: Rule | None, markings: bool
) -> Loaded:
    from hashlife.formats.detect import detect
    from hashlife.formats.reading import Reading

    reading = Reading(text, source, override, format_is_named=format is not None, markings=markings)
    format = format or detect(reading)
    return Loaded(READERS[format](reading), format)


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
