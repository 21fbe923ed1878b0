"""Reads plaintext (.cells): see formats/plaintext.lark."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.formats import typed
from hashlife.formats.document import Document
from hashlife.formats.reading import Reading, SecondPatternError

if TYPE_CHECKING:
    from lark import Token


def read(reading: Reading) -> Document:
    rows: list[Token] = []
    position = None
    for token in reading.parse("plaintext"):
        if token.type == "ROWS":
            rows.append(token)
            continue
        if len(rows) == 1 and rows[0].isspace():
            rows.clear()  # blank lines above or among the first comments are not rows
        if token.type == "COMMENTS":
            reading.add_comments(token)
            continue
        if token.type == "NAME" and rows and "NAME" in reading.fields:
            raise SecondPatternError(token.start_pos)
        value_start = token.index(":") + 1
        if token.type == "RULE":
            reading.set_rule(token, skip=value_start)
        elif token.type == "GENERATION":
            reading.generation = reading.integer(token, skip=value_start)
        elif token.type == "POSITION":
            position = typed.position_in(reading, token, value_start)
        else:
            reading.set_field(token.type, token[value_start:])
    tree = reading.decode(rows, _native.decode_rows)
    return typed.document(reading, Plane(tree), _written_size("".join(rows)), position)


def _written_size(rows: str) -> tuple[int, int]:
    """The width and height of the rows. Empty lines at the end of a file are not counted."""
    return max(map(len, rows.split()), default=0), rows.rstrip().count("\n") + 1
