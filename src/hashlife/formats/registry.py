"""The formats by name, and the choice between them."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hashlife.formats import plain_rle
from hashlife.formats.document import Document
from hashlife.formats.saving import WRITERS as WRITERS
from hashlife.formats.saving import check_holds_states as check_holds_states
from hashlife.formats.saving import encode as encode
from hashlife.formats.saving import format_of as format_of
from hashlife.formats.saving import save as save
from hashlife.rules.parsing import runnable_rule
from hashlife.rules.protocol import Rule
from hashlife.support.errors import ArgumentError
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.formats.reading import Reading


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
    heading = "@RULE" in text and re.search(r"\n(#T )?[ \t]*+@RULE[ \t]", text)
    return text[: heading.start() + 1] if heading else text


def _parse(
    text: str, source: str, format: str | None, override: Rule | None, markings: bool
) -> Loaded:
    from hashlife.formats.detect import detect
    from hashlife.formats.reading import Reading

    reading = Reading(text, source, override, format_is_named=format is not None, markings=markings)
    format = format or detect(reading)
    return Loaded(READERS[format](reading), format)
