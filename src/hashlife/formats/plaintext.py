"""Plaintext (.cells): see formats/plaintext.lark."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hashlife import _native
from hashlife.formats import writing
from hashlife.formats.reading import Reading
from hashlife.pattern import Pattern
from hashlife.plane import Plane
from hashlife.rule import LIFE
from hashlife.text import digits

if TYPE_CHECKING:
    from lark import Token

_FIELDS = ("Name:", "Author:", "Rule:", "Generation:")


def read(reading: Reading) -> Pattern:
    rows: list[Token] = []
    for token in reading.parse("plaintext"):
        if token.type == "ROWS":
            rows.append(token)
            continue
        if len(rows) == 1 and rows[0].isspace():
            rows.clear()  # blank lines above or among the first comments are not rows
        value = token.index("!" if token.type == "COMMENT" else ":") + 1
        if token.type == "RULE":
            reading.set_rule(token, skip=value)
        elif token.type == "GENERATION":
            reading.generation = reading.integer(token, skip=value)
        else:
            reading.note(token.type, token[value:])
    return reading.unplaced_pattern(Plane(reading.decode(rows, _native.decode_rows)))


def write(pattern: Pattern) -> bytes:
    # A space after the "!" keeps a comment from being read back as a field.
    lines = [
        "!" + line[2:]
        if line.startswith("! ") and not line[2:].startswith((" ", *_FIELDS))
        else line
        for line in writing.note_lines(pattern, "!Name: ", "!Author: ", "! ")
    ]
    if pattern._rule != LIFE:
        lines.append(f"!Rule: {pattern.rule}")
    if pattern.generation % 2 and pattern._rule.alternates:
        lines.append(f"!Generation: {digits(pattern.generation)}")
    return writing.grid(pattern, "plaintext", "O", writing.preamble(lines))
