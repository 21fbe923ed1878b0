"""Reads David Bell's dblife format: see formats/dblife.lark."""

import re

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.formats.document import Document
from hashlife.formats.handwritten import layout
from hashlife.formats.shared.reading import Reading
from hashlife.support import grammars
from hashlife.support.errors import DecodeError

_MOVES = {"h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)}
_AS_RLE = str.maketrans("O*\n", "oo$")


def read(reading: Reading) -> Document:
    rows = []
    moves = []
    for item in reading.parse("dblife"):
        match grammars.kind(item):
            case "ROWS":
                rows.append(item)
            case "position":
                moves += item.children
            case "COMMENTS":
                layout.add_notes(reading, item)
    cells = Plane(reading.decode(rows, _decode_rows))
    if not moves:
        return reading.unplaced_document(cells)
    for move in moves:
        distance = reading.integer(move.update(value=move[:-1] or "1"))
        dx, dy = _MOVES[move[-1]]
        cells = cells.translate(distance * dx, distance * dy)
    return reading.document(cells)


def _decode_rows(text: str) -> _native.Tree:
    """The rows are RLE in other symbols, in which each line is a row."""
    if stray := re.search(r"[^0-9.Oo* \t\n]|(?<=[0-9])\s|(?<=[.Oo*])[ \t]++[^\n]", text):
        raise DecodeError("expected '.' or 'O', found {found}", stray.start())
    [tree] = _native.decode_rle(text.translate(_AS_RLE), 2)
    return tree
