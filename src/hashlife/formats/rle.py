"""Reads and writes run-length encoding: see formats/rle.lark.

Small files that are laid out as `write` does it are read by plain_rle.py, which needs no parser.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import dropwhile, takewhile
from typing import TYPE_CHECKING, Any

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.plane import level_for
from hashlife.cells.states import States
from hashlife.formats.document import Document
from hashlife.formats.shared import compatibility, writing
from hashlife.formats.shared.writing import Content
from hashlife.support import grammars, limits
from hashlife.support.text import brief, digits

if TYPE_CHECKING:
    from lark import Token

    from hashlife.formats.shared.reading import Reading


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
    return reading.rectangle_document(cells, size, position)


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


def write(document: Document) -> Content:
    _, rule, generation, state_bits = document.configuration
    x, y, width, height = document.configuration.cells.box or Box(0, 0, 0, 0)
    lines = []
    if x or y or generation or rule.board:  # Golly needs this first
        position = f"#CXRLE Pos={digits(x)},{digits(y)}"
        age = f" Gen={digits(generation)}" if generation else ""
        if len(position + age) <= compatibility.GOLLY_LINE or not age:
            lines += compatibility.whole_or_hidden(position + age)
        else:
            lines += compatibility.whole_or_hidden(position)
            lines += compatibility.whole_or_hidden("#CXRLE" + age)
    lines += writing.comment_lines(writing.note_lines(document.notes, "#N ", "#O ", "#C "))
    lines.append(f"x = {digits(width)}, y = {digits(height)}, rule = {rule}")
    has_letters = bool(state_bits) or rule.states > 2
    runs, most_bytes = _runs(document.configuration.states, has_letters)
    return Content(writing.preamble(lines), runs, most_bytes, writing.rule_table(rule))


def _runs(states: States, with_letters: bool) -> tuple[Callable[[], Iterator[bytes]], int]:
    """What makes the runs, in "b" and "o" or else with letters, and the most bytes they take."""
    box = states.cells.box or Box(0, 0, 0, 0)
    longer_side = max(box.width, box.height)
    if longer_side >= _native.NUMBER_LIMIT:
        raise writing.box_too_large(box, "RLE")
    most_runs = states.cells.population
    if with_letters and most_runs > limits.LISTED_CELLS:
        raise writing.too_large("multi-state RLE", f"it has {brief(most_runs)} live cells")
    if most_runs > limits.RLE_RUNS:
        most_runs = states.count_runs()
        if most_runs > limits.RLE_RUNS:
            raise writing.too_large("RLE", f"it has {brief(most_runs)} runs of live cells")
    trees = [states.cells.snug.tree]
    if states.bits:
        trees = states.trees(box.x, box.y, level_for(longer_side))

    def pieces() -> Iterator[bytes]:
        return iter(_native.RlePieces(trees, with_letters, writing.PIECE_BYTES).next_piece, b"")

    # A run may follow a count of rows and one of dead cells. No cell takes over two characters.
    most_characters = min(
        most_runs * 3 * (len(str(longer_side)) + 2), 2 * (box.width + 1) * box.height
    )
    line_ends = most_characters // 40
    return pieces, most_characters + line_ends + len("!\n")
