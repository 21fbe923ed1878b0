"""The one table of formats, from which `load`, `save`, `--from` and `--to` all work.

It names each reader and writer without importing it, so a job loads only the formats that it uses.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from hashlife.support.package import imported

if TYPE_CHECKING:
    from hashlife.formats.document import Document
    from hashlife.formats.shared.reading import Reading
    from hashlife.formats.shared.writing import Content


class Signature(NamedTuple):
    """The line that opens every file of a format."""

    expression: str
    """A regular expression for the start of the line, after any indentation."""
    mark: str
    """Text in that line which cells do not have. Long files are searched for this first."""


class Format(NamedTuple):
    """Where a format's code is, how its files are known, and what they can hold."""

    reader: str
    """A module of this package and a function in it, as "module:function"."""
    writer: str | None = None
    extension: str = ""
    """How the name of a written file ends."""
    signature: Signature | None = None
    marks_start: bool = True
    """Whether some line shows where a pattern starts, so that a text can be split unread."""
    holds_states: bool = False
    """Whether it holds more than two states. These formats also have a place for the generation."""
    holds_position: bool = False
    """Whether it holds the cells' position without the help of a comment."""
    holds_notes: bool = True
    """Whether comments hold the notes, and any generation or position that has no other place."""
    is_canonical: bool = False
    """Whether it gives an object in one chosen phase and orientation, and not as it lies."""

    def read(self, reading: Reading) -> Document:
        document: Document = imported(f"formats.{self.reader}")(reading)
        return document

    def write(self, document: Document) -> Content:
        content: Content = imported(f"formats.{self.writer}")(document)
        return content


FORMATS = {
    "rle": Format("rle:read", "rle:write", ".rle", holds_states=True, holds_position=True),
    "plaintext": Format("plaintext:read", "plaintext:write", ".cells"),
    "macrocell": Format(
        "macrocell:read",
        "macrocell:write",
        ".mc",
        Signature(r"\[M2\]", "[M2]"),
        holds_states=True,
        holds_position=True,
    ),
    "life105": Format(
        "life:read_105",
        "life:write_105",
        ".lif",
        Signature(r"(?i:#?[ \t]*+Life[ \t]*+1\.05)", "#"),
        holds_position=True,
    ),
    "life106": Format(
        "life:read_106",
        "life:write_106",
        ".lif",
        Signature(r"(?i:#?[ \t]*+Life[ \t]*+1\.06)", "#"),
        holds_position=True,
    ),
    "apgcode": Format(
        "apgcode:read", "apgcode:write", ".apg", holds_notes=False, is_canonical=True
    ),
    "picture": Format("handwritten.picture:read", marks_start=False),
    "grid": Format(
        "handwritten.grid:read",
        "handwritten.grid:write",
        ".csv",
        marks_start=False,
        holds_notes=False,
    ),
    "coordinates": Format("handwritten.coordinates:read", marks_start=False),
    "dblife": Format("dblife:read", marks_start=False),
    "mcell": Format("mcell:read", signature=Signature("(?i:#MCell)", "#")),
}

WRITERS = {name: format for name, format in FORMATS.items() if format.writer}
"""The formats that can be written as well as read."""

SIGNATURES = {name: format.signature for name, format in FORMATS.items() if format.signature}

_ANY_SIGNATURE = "|".join(
    rf"[ \t]*+(?P<{name}>{signature.expression})" for name, signature in SIGNATURES.items()
)


def signed_format(line: str) -> str | None:
    """The name of the format whose signature this line is, if any."""
    found = re.match(_ANY_SIGNATURE, line)
    return found.lastgroup if found else None
