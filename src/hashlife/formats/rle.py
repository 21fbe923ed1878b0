"""Reads run-length encoding: see formats/rle.lark."""

from __future__ import annotations

import re
from itertools import dropwhile, takewhile
from typing import TYPE_CHECKING, Any

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.states import States
from hashlife.formats.document import Document
from hashlife.support import grammars
from hashlife.support.text import brief

if TYPE_CHECKING:
    from lark import Token

    from hashlife.formats.reading import Reading


def read(reading: Reading) -> Document:
    items = reading.parse("rle")
    runs: list[Token] = []
    size = header_rule = None
    ended = False
    for item in items:
        match grammars.kind(item):
            case "RUNS":
                runs.append(item)
            case "size":
                if runs:
                    reason = "only comments may come before the header. Begin this line with #C"
                    raise reading.error(reason, runs[0].start_pos or 0)
                sides = {side.data: reading.integer(side.children[0]) for side in item.children}
                size = sides["width"], sides["height"]
            case "RULE":
                header_rule = item
            case "RULE_NOTE":
                reading.set_rule(item, skip=2)
            case "NAME" | "AUTHOR":
                reading.set_field(item.type, item[2:])
            case "COMMENTS":
                reading.add_comments(item)
            case "END":
                ended = True
                _read_after_end(reading, item)
    if header_rule:
        reading.set_rule(header_rule)
    position = _read_extensions(reading, items)

    trees = reading.decode(runs, lambda text: _native.decode_rle(text, reading.states))
    cells = States.from_trees(trees)
    if not ended:
        _check_unfinished(reading, "".join(runs), cells, size)
    if position:
        rectangle = Box(*position, *size) if size else None
        return reading.document(cells.translate(*position), rectangle=rectangle)
    return reading.unplaced_document(cells, size)


def _read_extensions(reading: Reading, items: list[Any]) -> tuple[int, int] | None:
    """Record the generation that "#CXRLE" lines give, and return the position that they give.

    Only the first stretch of such lines counts. A later one is left over from an older file.
    """

    def is_extension(item: Any) -> bool:
        return grammars.kind(item) == "extension"

    from_first = dropwhile(lambda item: not is_extension(item), items)
    position = None
    for extension in takewhile(is_extension, from_first):
        for key in extension.children:
            numbers = [reading.integer(token) for token in key.children]
            if key.data == "position":
                position = numbers[0], numbers[1]
            else:
                reading.generation = numbers[0]
    return position


def _read_after_end(reading: Reading, end: Token) -> None:
    """Keep the lines after the "!" as comments."""
    for line in map(str.strip, end[1:].split("\n")):
        if line:
            reading.add_comment(line.removeprefix("#C").removeprefix(" "), end.start_pos or 0)


def _check_unfinished(
    reading: Reading, runs: str, cells: States, size: tuple[int, int] | None
) -> None:
    """Refuse runs with no "!" if they stop short of the header's size, or in the middle of one.

    Otherwise nothing shows whether the end of the last row is missing, or only the "!".
    """
    end = len(reading.text.rstrip())
    if size is None and "$" not in runs:
        raise reading.error("expected an RLE pattern that ends in '!'", len(reading.text) - 1)
    x, y, width, height = cells.cells.box or Box(0, 0, 0, 0)
    after_last_cell = runs[len(runs.rstrip("0123456789b.$ \t\n")) :]
    row_ends = re.findall(r"(?<![0-9])([0-9]*+)\$", "".join(after_last_cell.split()))
    rows = (y + height or bool(runs)) + sum(int(count or 1) for count in row_ends)
    rows -= after_last_cell.rstrip().endswith("$")  # That opens a row, with nothing in it yet.
    has_margin = re.search(r"[b.]\s*+([0-9]*+\$|\Z)", runs)
    shortfall = None
    if after_last_cell.rstrip()[-1:].isdigit():
        shortfall = "in the middle of a run"
    elif size and rows < size[1]:
        shortfall = f"after {brief(rows)} of its {brief(size[1])} rows"
    elif size and x + width < size[0] and not has_margin:
        shortfall = f"with {brief(x + width)} of its {brief(size[0])} columns"
    if shortfall:
        reason = f"the file is cut short: it stops {shortfall}. If it is whole, end it with '!'"
        raise reading.error(reason, end)
    reading.warn("the pattern does not end in '!', so it may be incomplete")
