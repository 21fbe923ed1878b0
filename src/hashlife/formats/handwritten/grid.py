"""Reads and writes grids of 0 and 1: see formats/grid.lark."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane
from hashlife.formats.document import Document, SecondPatternError
from hashlife.formats.handwritten import layout
from hashlife.formats.handwritten.layout import Parts, Row
from hashlife.formats.shared import writing
from hashlife.formats.shared.reading import Reading, offset_in_file
from hashlife.formats.shared.writing import Content
from hashlife.rules.families.life_like import LIFE
from hashlife.support import limits
from hashlife.support.errors import DecodeError
from hashlife.support.text import digits, quoted

if TYPE_CHECKING:
    from lark import Token

_DEAD_WORDS = ("", ".", "-", "_", "false")
_LIVE_MARKS = ("x", "o", "*")
_INDEX_NAMES = ("", "index", "id", "row", "y")
_NUMBER = re.compile(r"\+?(?P<digit>[01])([.,]0*)?(e[+-]?0+)?")
_PACKED_AS_PLAINTEXT = str.maketrans("01", ".O")
_LEAST_WIDTH = 3
"""Two columns could be read as a list of coordinates, and one under a comment as a size."""


class _States(dict[str, str]):
    """The plaintext symbol for the text of a cell. Each distinct text is worked out once."""

    def __init__(self) -> None:
        self.live_spellings: set[str] = set()

    def __missing__(self, cell: str) -> str:
        word = cell.strip(" \t\"'").lower()
        if number := _NUMBER.fullmatch(word):
            word = number["digit"]
        if word == "0" or word in _DEAD_WORDS:
            self[cell] = "."
            return "."
        if word in ("1", "true", *_LIVE_MARKS):
            self.live_spellings.add(word)
            # Of two marks, such as "x" and "o", either could be the dead one.
            if len(self.live_spellings) == 1:
                self[cell] = "O"
                return "O"
        raise KeyError(cell)


def read(reading: Reading) -> Document:
    parts = layout.parse(reading, "grid")
    if not parts.cells:
        raise reading.error("expected rows of 0 and 1", len(reading.text) - 1)
    rows = reading.decode(parts.cells, partial(_plaintext_rows, reading, parts))
    width = max(map(len, rows), default=0)
    if parts.sizes and not layout.size_holds(parts.size_numbers, width, len(rows)):
        raise reading.error(
            f"this line is not a row of 0 and 1, nor a size that holds the {width} by {len(rows)} "
            "cells below it",
            parts.sizes[0].start_pos or 0,
        )
    tree = _native.decode_rows("\n".join(rows))
    return reading.rectangle_document(Plane(tree), (width, len(rows)), parts.position)


def _plaintext_rows(reading: Reading, parts: Parts, text: str) -> list[str]:
    """The rows in `text` as lines of "." and "O", without any names of columns or rows."""
    rows = _rows_in_brackets(text) if layout.has_brackets(text) else list(layout.rows_of(text))
    if "0" in text:
        # Where dead cells are written as 0, a row of empty cells is only an empty line.
        rows = [row if row.text.strip(" \t,;") else row._replace(text="") for row in rows]
    rows, second = layout.first_block(_without_binary_size(rows, parts))
    if second:
        raise SecondPatternError(offset_in_file(parts.cells, second.offset))
    if not rows:
        raise DecodeError("expected rows of 0 and 1", 0)
    separator = _separator(rows)
    if separator == "":
        for heading in parts.headings:
            layout.add_title(reading, heading)
        lines = [_packed_row(row) for row in rows]
        may_be_ragged = True
    else:
        has_row_names, rows = _without_column_names(reading, parts.headings, rows, separator)
        states = _States()
        lines = [_separated_row(row, separator, states, has_row_names) for row in rows]
        # In a drawing, "," can be a dead cell, so only numbers show that it is a separator.
        may_be_ragged = states.live_spellings.isdisjoint(_LIVE_MARKS)
    _check_widths(rows, lines, may_be_ragged)
    return lines


def _rows_in_brackets(text: str) -> list[Row]:
    if nested := re.search(r"[\[({]\s*+[\[({]\s*+[\[({]", text):
        raise DecodeError("expected a list of rows, found a list of several grids", nested.start())
    end = re.search(r"[\])}]\s*+,?\s*+[\])}][\s\])},;]*+", text)
    if end and end.end() < len(text):
        raise DecodeError("expected nothing after the list of rows, found {found}", end.end())
    rows = []
    for line, offset in layout.rows_of(layout.brackets_as_lines(text)):
        cells = line.lstrip(" \t,;")
        if cells:
            rows.append(Row(cells.rstrip(" \t,"), offset + len(line) - len(cells)))
    return rows


def _without_binary_size(rows: list[Row], parts: Parts) -> list[Row]:
    """The rows without a size such as "10" above them, which the grammar takes for a row too."""
    for count in (2, 1):
        head = [row.text.strip() for row in rows[:count]]
        if not all(re.fullmatch("1[01]{0,4}", line) for line in head):
            continue
        rest = [row for row in rows[count:] if row.text.strip()]
        if not rest:
            continue
        separator = _separator(rest[:1])
        first = rest[0].text
        width = len(first.strip() if separator == "" else first.split(separator))
        size = {*parts.size_numbers, *map(int, head)}
        if width > 1 and size == {width, len(rest)}:
            return rows[count:]
    return rows


def _separator(rows: list[Row]) -> str | None:
    """What is between the cells: None for any spaces, and "" for nothing."""
    text = "\n".join(row.text for row in rows)
    for separator in ";,|":
        if separator in text:
            return separator
    if re.search(r"\S ++\S", text):
        return None
    if "\t" in text and not re.search(r"(?<![\w.])[01]{2}", text):
        return "\t"
    return None if re.search(r"[.a-zA-Z]{2}|[01]\.", text) else ""


def _packed_row(row: Row) -> str:
    cells = row.text.strip(" \t\"'")
    if stray := re.search("[^01]", cells):
        offset = row.offset + row.text.index(cells) + stray.start()
        raise DecodeError("expected 0 or 1, found {found}", offset)
    return cells.translate(_PACKED_AS_PLAINTEXT)


def _separated_row(row: Row, separator: str | None, states: _States, has_name: bool) -> str:
    cells = row.text.split(separator)
    if has_name:
        del cells[0]
    try:
        return "".join(map(states.__getitem__, cells))
    except KeyError as error:
        cell = error.args[0].strip()
        place = re.search(rf"(?<![\w.]){re.escape(cell)}(?![\w.])", row.text)
        offset = row.offset + (place.start() if place else 0)
        raise DecodeError(f"expected 0 or 1, found {quoted(cell, 30)}", offset) from None


def _without_column_names(
    reading: Reading, headings: list[Token], rows: list[Row], separator: str | None
) -> tuple[bool, list[Row]]:
    """Whether the first column holds the rows' names, and the rows below the columns' names."""
    names = _fields(rows[0].text, separator)
    if _are_column_numbers(names) and len(rows) > 1:
        rows = rows[1:]
    else:
        names = _fields(headings[-1], separator) if headings else []
        width = len(rows[0].text.split(separator))
        if width - len(names) in (0, 1) and _are_column_names(names):
            headings = headings[:-1]
        else:
            names = []
    for heading in headings:
        layout.add_title(reading, heading)
    if not names:
        return False, rows
    has_extra_column = len(rows[0].text.split(separator)) > len(names)
    if not has_extra_column and names[0].lower() not in _INDEX_NAMES:
        return False, rows
    first_column = [_fields(row.text, separator)[0] for row in rows if row.text.strip()]
    return _counts_up(first_column) or _are_column_names(first_column), rows


def _fields(line: str, separator: str | None) -> list[str]:
    return [field.strip(" \t\n\"'") for field in line.split(separator)]


def _are_column_numbers(fields: list[str]) -> bool:
    """Whether the fields number the columns, as pandas does, and so cannot be cells."""
    numbers = fields[1:] if fields and fields[0].lower() in _INDEX_NAMES else fields
    return len(numbers) > 2 and _counts_up(numbers)


def _are_column_names(fields: list[str]) -> bool:
    """Whether the fields are different words, apart from a first one that may be empty."""
    names = fields[1:] if fields[:1] == [""] else fields
    return len(set(names)) == len(names) > 1 and all(name[:1].isalpha() for name in names)


def _counts_up(fields: list[str]) -> bool:
    start = 1 if fields[:1] == ["1"] else 0
    return all(field == str(number) for number, field in enumerate(fields, start))


def _check_widths(rows: list[Row], lines: list[str], may_be_ragged: bool) -> None:
    """A row may stop short only if nothing else explains it, such as a size or an indent."""
    width = max(map(len, lines))
    short = [row for row, line in zip(rows, lines, strict=True) if len(line) < width]
    if not short:
        return
    first_may_be_size = short[0] is rows[0] and re.fullmatch(r"\s*1[01]*\s*", rows[0].text)
    indents = {len(row.text) - len(row.text.lstrip(" ")) for row in rows}
    if first_may_be_size or len(indents) > 1 or not may_be_ragged:
        raise DecodeError(f"this row has fewer than the {width} cells of another", short[0].offset)


def write(document: Document) -> Content:
    """CSV of the whole board, or of the bounding box if there is none or it is too large."""
    cells, rule, generation, _ = document.configuration
    most_cells = min(limits.GRID_CELLS, limits.FILE_BYTES) // 2
    box = cells.box or Box(0, 0, 1, 1)
    if rule.board:
        whole = rule.board.box
        across = whole if whole.width else box
        down = whole if whole.height else box
        if across.width * down.height <= most_cells:
            box = Box(across.x, down.y, across.width, down.height)
    comments = [f"#R {rule}"] if rule != LIFE else []
    if generation:
        comments.append(f"# Generation: {digits(generation)}")
    if box.width == 2 or comments:
        box = box._replace(width=max(box.width, _LEAST_WIDTH))
    if rule.board and box != rule.board.box:
        comments.append(f"# Position: {digits(box.x)},{digits(box.y)}")
    if box.width * box.height > most_cells:
        raise writing.box_too_large(box, "a grid")
    rows = partial(_written_rows, cells, box)
    table = writing.rule_table(rule, "#T ")
    return Content(writing.preamble(comments), rows, 2 * box.width * box.height, table)


def _written_rows(cells: Plane, box: Box) -> Iterator[bytes]:
    for drawn in writing.rows(cells, box, "1"):
        if not drawn.endswith(b"\n"):
            text = bytearray(b"0,") * len(drawn)
        else:
            width = drawn.index(b"\n")
            text = bytearray(b"0," * (width - 1) + b"0\n") * (len(drawn) // (width + 1))
        text[::2] = drawn.translate(bytes.maketrans(b".", b"0"), delete=b"\n")
        yield bytes(text)
