"""Reads Life 1.05 and Life 1.06: see formats/life.lark."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hashlife import _native
from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.formats.document import Document
from hashlife.formats.reading import Reading, SecondPatternError
from hashlife.support import grammars
from hashlife.support.errors import DecodeError

if TYPE_CHECKING:
    from lark import Token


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
