"""The text of each format that is written, apart from apgcodes.

A writer puts down all that its document holds. saving.py has already taken out what the format or
--bare leaves out. The grammars in formats/ describe the files.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane, level_for
from hashlife.formats import comment_forms, writing
from hashlife.formats.document import Document
from hashlife.formats.writing import Content
from hashlife.rules.two_state import LIFE
from hashlife.support import limits
from hashlife.support.text import brief, digits

_NO_BOX = Box(0, 0, 0, 0)
_PLAINTEXT_FIELDS = ("Name:", "Author:", "Rule:", "Generation:", "Position:")
_LIFE_FIELD = re.compile(r"#D (Name|Author|Generation): .")
_LIFE_BLOCK_WIDTH = 16_384
"""Golly wraps a row of 20,000 cells, so wider patterns are written as blocks side by side."""
_MACROCELL_BYTES_A_NODE = 1500
"""A leaf of the store is the longest: sixteen lines of 8x8 cells, and five of numbers."""
_LEAST_GRID_WIDTH = 3
"""Two columns could be read as a list of coordinates, and one under a comment as a size."""


def rle(document: Document) -> Content:
    _, rule, generation, state_bits = document.configuration
    x, y, width, height = document.configuration.cells.box or _NO_BOX
    lines = []
    if x or y or generation or rule.board:  # Golly needs this first
        position = f"#CXRLE Pos={digits(x)},{digits(y)}"
        age = f" Gen={digits(generation)}" if generation else ""
        if len(position + age) <= comment_forms.GOLLY_LINE or not age:
            lines += comment_forms.whole_or_hidden(position + age)
        else:
            lines += comment_forms.whole_or_hidden(position)
            lines += comment_forms.whole_or_hidden("#CXRLE" + age)
    lines += writing.comment_lines(writing.note_lines(document.notes, "#N ", "#O ", "#C "))
    lines.append(f"x = {digits(width)}, y = {digits(height)}, rule = {rule}")
    has_letters = bool(state_bits) or rule.states > 2
    content = writing.runs(document.configuration.states, has_letters)
    return content._replace(head=writing.preamble(lines), tail=writing.rule_table(rule))


def macrocell_text(document: Document) -> bytes:
    """A macrocell without its rule table."""
    return b"".join(macrocell(document)._replace(tail=b"").pieces())


def macrocell(document: Document) -> Content:
    cells, rule, generation, state_bits = document.configuration
    x, y, width, height = cells.box or (0, 0, 1, 1)
    reach_from_centre = max(-x, x + width, 1 - y, y + height - 1)
    level = level_for(2 * reach_from_centre)
    lines = ["[M2] (hashlife)", f"#R {rule}"]
    if generation:
        longest = comment_forms.GOLLY_MACROCELL_LINE
        lines += comment_forms.whole_or_hidden(f"#G {digits(generation)}", longest)
    lines += writing.comment_lines(writing.note_lines(document.notes, "#N ", "#O ", "#C "))
    head = writing.preamble(lines)
    half = 1 << (level - 1)
    trees = document.configuration.states.trees(-half, 1 - half, level)
    # Golly reads no 8x8 leaves under a rule table, even if that has only two states.
    is_table = rule.family == "rule table" and not rule.refusal
    with_states = bool(state_bits) or rule.states > 2 or is_table

    def nodes() -> Iterator[bytes]:
        return iter(
            _native.MacrocellPieces(trees, with_states, writing.PIECE_BYTES).next_piece, b""
        )

    # With states, one node of the store may be written many times, beside different others.
    most_bytes = limits.FILE_BYTES
    if not with_states:
        most_bytes = _native.statistics()[0] * _MACROCELL_BYTES_A_NODE
    return Content(head, nodes, most_bytes, writing.rule_table(rule, "#T "))


def plaintext(document: Document) -> Content:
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
    if line.startswith("! ") and not line[2:].startswith((" ", "\\", "T @", *_PLAINTEXT_FIELDS)):
        return "!" + line[2:]
    return line


def life105(document: Document) -> Content:
    cells, rule, _, _ = document.configuration
    box = cells.box or Box(0, 0, 1, 1)
    writing.check_area(box, "Life 1.05")
    lines = ["#Life 1.05", *writing.comment_lines(_descriptions(document)), *_rule_line(document)]
    if rule == LIFE:
        lines.append("#N")
    block_count = box.width // _LIFE_BLOCK_WIDTH + 1
    position_bytes = 2 * len(digits(box.x) + digits(box.y)) + 40
    most_bytes = box.width * box.height + block_count * (box.height + position_bytes)
    blocks = partial(_life_blocks, cells, box)
    return Content(writing.preamble(lines), blocks, most_bytes, writing.rule_table(rule, "#T "))


def _life_blocks(cells: Plane, box: Box) -> Iterator[bytes]:
    right = box.x + box.width
    while True:
        block = box._replace(width=min(box.width, _LIFE_BLOCK_WIDTH))
        yield writing.preamble(
            comment_forms.whole_or_hidden(f"#P {digits(block.x)} {digits(block.y)}")
        )
        yield from writing.rows(cells, block, "*")
        left = block.x + block.width
        rest = cells.crop(box._replace(x=left, width=right - left)).box
        if rest is None:
            return
        box = rest


def life106(document: Document) -> Content:
    cells, rule, _, _ = document.configuration
    x, y, width, height = cells.box or _NO_BOX
    farthest = max(-x, -y, x + width - 1, y + height - 1)
    if farthest >= _native.NUMBER_LIMIT:
        raise writing.too_large("Life 1.06", "it has cells 10^18 or more from the origin")
    if cells.population > limits.LISTED_CELLS:
        raise writing.too_large("Life 1.06", f"it has {brief(cells.population)} live cells")
    comments = writing.comment_lines(map(comment_forms.without_digits, _descriptions(document)))
    head = writing.preamble(["#Life 1.06", *comments, *_rule_line(document)])
    table = map(comment_forms.without_digits, writing.table_lines(rule, "#T "))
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
        yield line if _LIFE_FIELD.match(described) else described
    if document.configuration.generation:
        yield f"#D Generation: {digits(document.configuration.generation)}"


def _rule_line(document: Document) -> list[str]:
    if not writing.must_state_rule(document):
        return []
    # Old programs know only the survival-first spelling.
    return ["#R " + re.sub(r"^B([0-8]*)/S([0-8]*)$", r"\2/\1", str(document.configuration.rule))]


def grid(document: Document) -> Content:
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
        box = box._replace(width=max(box.width, _LEAST_GRID_WIDTH))
    if rule.board and box != rule.board.box:
        comments.append(f"# Position: {digits(box.x)},{digits(box.y)}")
    if box.width * box.height > most_cells:
        raise writing.box_too_large(box, "a grid")
    rows = partial(_separated_rows, cells, box)
    table = writing.rule_table(rule, "#T ")
    return Content(writing.preamble(comments), rows, 2 * box.width * box.height, table)


def _separated_rows(cells: Plane, box: Box) -> Iterator[bytes]:
    for drawn in writing.rows(cells, box, "1"):
        if not drawn.endswith(b"\n"):
            text = bytearray(b"0,") * len(drawn)
        else:
            width = drawn.index(b"\n")
            text = bytearray(b"0," * (width - 1) + b"0\n") * (len(drawn) // (width + 1))
        text[::2] = drawn.translate(bytes.maketrans(b".", b"0"), delete=b"\n")
        yield bytes(text)
