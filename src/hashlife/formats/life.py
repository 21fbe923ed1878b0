"""Reads and writes Life 1.05 and Life 1.06: see formats/life.lark."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from hashlife import _native
from hashlife.cells.box import Box, Cell
from hashlife.cells.plane import Plane
from hashlife.formats.document import Document, SecondPatternError
from hashlife.formats.shared import compatibility, writing
from hashlife.formats.shared.writing import Content
from hashlife.rules.families.life_like import LIFE
from hashlife.support import grammars, limits
from hashlife.support.errors import DecodeError
from hashlife.support.text import brief, digits

if TYPE_CHECKING:
    from lark import Token

    from hashlife.formats.shared.reading import Reading

_FIELD = re.compile(r"#D (Name|Author|Generation): .")
_BLOCK_WIDTH = 16_384
"""Golly wraps a row of 20,000 cells, so wider patterns are written as blocks side by side."""


def read_105(reading: Reading) -> Document:
    blocks = []
    for (x, y), rows in _read_blocks(reading):
        tree = reading.decode(rows, _decode_block)
        blocks.append(Plane(tree, x, y))
    return reading.document(Plane.union_of(blocks))


def read_106(reading: Reading) -> Document:
    blocks = []
    for (x, y), lines in _read_blocks(reading):
        cells = Plane(*reading.decode(lines, _native.decode_points))
        blocks.append(cells.translate(x, y))
    return reading.document(Plane.union_of(blocks))


def _read_blocks(reading: Reading) -> list[tuple[Cell, list[Token]]]:
    """Each "#P" position with the cells that follow it. Notes and the rule go to `reading`."""
    blocks: list[tuple[Cell, list[Token]]] = [((0, 0), [])]
    has_cells = False
    for item in reading.parse("life"):
        match grammars.kind(item):
            case "CELLS":
                blocks[-1][1].append(item)
                has_cells = True
            case "position":
                x, y = map(reading.integer, item.children)
                blocks.append(((x, y), []))
            case "VERSION" if has_cells:
                raise SecondPatternError(item.start_pos)
            case "NORMAL" if not reading.states_rule:
                reading.set_rule(item, skip=2)
            case "RULE":
                reading.set_rule(item, skip=2)
            case "NAME" | "AUTHOR":
                reading.set_field(item.type, item.partition(": ")[2])
            case "GENERATION":
                reading.generation = reading.integer(item, skip=item.index(":") + 1)
            case "COMMENTS":
                reading.add_comments(item)
    return blocks


def _decode_block(text: str) -> _native.Tree:
    """Decode the rows of a 1.05 block, where empty lines and indentation mean nothing."""
    if stray := re.search(r"[^.*Oo \t\n]|(?<=[.*Oo])[ \t]+[.*Oo]", text):
        raise DecodeError("expected '.' or '*', found {found}", stray.start())
    return _native.decode_rows("\n".join(text.split()))


def write_105(document: Document) -> Content:
    cells, rule, _, _ = document.configuration
    box = cells.box or Box(0, 0, 1, 1)
    writing.check_area(box, "Life 1.05")
    lines = ["#Life 1.05", *writing.comment_lines(_descriptions(document)), *_rule_line(document)]
    if rule == LIFE:
        lines.append("#N")
    block_count = box.width // _BLOCK_WIDTH + 1
    position_bytes = 2 * len(digits(box.x) + digits(box.y)) + 40
    most_bytes = box.width * box.height + block_count * (box.height + position_bytes)
    blocks = partial(_written_blocks, cells, box)
    return Content(writing.preamble(lines), blocks, most_bytes, writing.rule_table(rule, "#T "))


def _written_blocks(cells: Plane, box: Box) -> Iterator[bytes]:
    right = box.x + box.width
    while True:
        block = box._replace(width=min(box.width, _BLOCK_WIDTH))
        yield writing.preamble(
            compatibility.whole_or_hidden(f"#P {digits(block.x)} {digits(block.y)}")
        )
        yield from writing.rows(cells, block, "*")
        left = block.x + block.width
        rest = cells.crop(box._replace(x=left, width=right - left)).box
        if rest is None:
            return
        box = rest


def write_106(document: Document) -> Content:
    cells, rule, _, _ = document.configuration
    x, y, width, height = cells.box or Box(0, 0, 0, 0)
    farthest = max(-x, -y, x + width - 1, y + height - 1)
    if farthest >= _native.NUMBER_LIMIT:
        raise writing.too_large("Life 1.06", "it has cells 10^18 or more from the origin")
    if cells.population > limits.LISTED_CELLS:
        raise writing.too_large("Life 1.06", f"it has {brief(cells.population)} live cells")
    comments = writing.comment_lines(map(compatibility.without_digits, _descriptions(document)))
    head = writing.preamble(["#Life 1.06", *comments, *_rule_line(document)])
    table = map(compatibility.without_digits, writing.table_lines(rule, "#T "))
    tail = writing.preamble(writing.comment_lines(table))
    most_bytes = cells.population * 2 * len(f"-{farthest} ")
    return Content(head, partial(_points, cells), most_bytes, tail)


def _points(cells: Plane) -> Iterator[bytes]:
    for piece in cells.listable_pieces():
        snug = piece.snug
        yield _native.encode_points(snug.tree, snug.x, snug.y, limits.FILE_BYTES)


def _descriptions(document: Document) -> Iterator[str]:
    """The notes and the generation, as Life 1.05 and 1.06 hold them."""
    for line in writing.note_lines(document.notes, "#D Name: ", "#D Author: ", "#C "):
        # Comments are "#D" lines too, except any that would then be read back as a field.
        described = "#D" + line[2:]
        yield line if _FIELD.match(described) else described
    if document.configuration.generation:
        yield f"#D Generation: {digits(document.configuration.generation)}"


def _rule_line(document: Document) -> list[str]:
    if not writing.must_state_rule(document):
        return []
    # Old programs know only the survival-first spelling.
    return ["#R " + re.sub(r"^B([0-8]*)/S([0-8]*)$", r"\2/\1", str(document.configuration.rule))]
