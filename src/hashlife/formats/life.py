"""Reads and writes Life 1.05 and Life 1.06: see formats/life.lark."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hashlife import _native
from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.formats import writing
from hashlife.formats.document import Document
from hashlife.formats.reading import Reading, SecondPatternError
from hashlife.rules.two_state import LIFE
from hashlife.support import grammars, limits
from hashlife.support.errors import DecodeError
from hashlife.support.text import brief, digits

if TYPE_CHECKING:
    from lark import Token

_FIELD = re.compile(r"#D (Name|Author|Generation): .")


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


def _head(document: Document, version: str) -> list[str]:
    """The lines that come before the cells in both versions."""
    _, rule, generation, _ = document.configuration
    lines = [f"#Life {version}"]
    for line in writing.note_lines(document.notes, "#D Name: ", "#D Author: ", "#C "):
        # Comments are "#D" lines too, except any that would then be read back as a field.
        described = "#D" + line[2:]
        lines.append(line if _FIELD.match(described) else described)
    if generation:
        lines.append(f"#D Generation: {digits(generation)}")
    if writing.must_state_rule(document):
        # Old programs know only the survival-first spelling.
        lines.append("#R " + re.sub(r"^B([0-8]*)/S([0-8]*)$", r"\2/\1", str(rule)))
    return lines


def write_105(document: Document) -> bytes:
    cells, rule, _, _ = document.configuration
    x, y, _, _ = cells.box or (0, 0, 0, 0)
    normal = ["#N"] if rule == LIFE else []
    lines = [*_head(document, "1.05"), *normal, f"#P {digits(x)} {digits(y)}"]
    return writing.drawing(cells, "Life 1.05", "*", writing.preamble(lines))


def write_106(document: Document) -> bytes:
    cells = document.configuration.cells
    x, y, width, height = cells.box or (0, 0, 0, 0)
    if max(-x, -y, x + width - 1, y + height - 1) >= _native.NUMBER_LIMIT:
        raise writing.too_large("Life 1.06", "it has cells 10^18 or more from the origin")
    if cells.population > limits.LISTED_CELLS:
        raise writing.too_large("Life 1.06", f"it has {brief(cells.population)} live cells")
    head = writing.preamble(_head(document, "1.06"))
    return head + _native.encode_points(cells.snug.tree, x, y, writing.room_after(head))
