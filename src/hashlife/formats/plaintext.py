"""Reads and writes plaintext (.cells): see formats/plaintext.lark."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane
from hashlife.formats.document import Document, SecondPatternError
from hashlife.formats.shared import writing
from hashlife.formats.shared.writing import Content
from hashlife.support.text import digits

if TYPE_CHECKING:
    from lark import Token

    from hashlife.formats.shared.reading import Reading

_FIELDS = ("Name:", "Author:", "Rule:", "Generation:", "Position:")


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
            position = reading.position(token, value_start)
        else:
            reading.set_field(token.type, token[value_start:])
    tree = reading.decode(rows, _native.decode_rows)
    return reading.rectangle_document(Plane(tree), _written_size("".join(rows)), position)


def _written_size(rows: str) -> tuple[int, int]:
    """The width and height of the rows. Empty lines at the end of a file are not counted."""
    return max(map(len, rows.split()), default=0), rows.rstrip().count("\n") + 1


def write(document: Document) -> Content:
    cells, rule, generation, _ = document.configuration
    box = cells.box or Box(0, 0, 1, 1)  # an empty pattern is drawn as one dead cell
    writing.check_area(box, "plaintext")
    notes = writing.note_lines(document.notes, "!Name: ", "!Author: ", "! ")
    comments = [_without_needless_space(line) for line in notes]
    if writing.must_state_rule(document):
        comments.append(f"!Rule: {rule}")
    if generation:
        comments.append(f"!Generation: {digits(generation)}")
    if box.x or box.y or (cells and rule.board):
        comments.append(f"!Position: {digits(box.x)},{digits(box.y)}")
    head = writing.preamble(writing.comment_lines(comments))
    rows = partial(writing.rows, cells, box, "O")
    return Content(head, rows, (box.width + 1) * box.height, writing.rule_table(rule, "!T "))


def _without_needless_space(line: str) -> str:
    """A comment keeps the space after its "!" only if it would read back differently without."""
    if line.startswith("! ") and not line[2:].startswith((" ", "\\", "T @", *_FIELDS)):
        return "!" + line[2:]
    return line
