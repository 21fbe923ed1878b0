"""Reads drawings in any characters: see formats/picture.lark."""

import re
from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.formats.document import Document, SecondPatternError
from hashlife.formats.handwritten import layout
from hashlife.formats.handwritten.layout import Parts, Row
from hashlife.formats.shared.reading import Reading, offset_in_file
from hashlife.support.errors import DecodeError
from hashlife.support.text import quoted

DEAD_MARKS = ".-_\u00b7\u2591\u25a1\u25cb\u2b1c0"
"""Of two characters in a drawing, the one that comes first here is the dead one."""


def marks_in(text: str) -> set[str]:
    """The characters that a text draws with."""
    return set(text) - set(" \t\n")


def read(reading: Reading) -> Document:
    # With one live character and nothing else, not even "!" or "5" is a comment or a size.
    if len(marks_in(reading.text) - {"."}) <= 1:
        return _read_whole_text(reading)
    annotated = replace(reading, fields={}, comments=[])
    parts = layout.parse(annotated, "picture")
    _take_back_rows(parts)
    _drop_end_of_comment(parts)
    text = "".join(parts.cells)
    drawing = _without_text_below(annotated, parts, text)
    if reading.format_is_named and _dead_mark(drawing) is None:
        return _read_whole_text(reading)
    if not marks_in(drawing):
        raise reading.error("expected a drawing", len(reading.text) - 1)
    cells, size = annotated.decode(parts.cells, lambda _: _decode(annotated, parts, drawing))
    return annotated.rectangle_document(cells, size, parts.position)


def _read_whole_text(reading: Reading) -> Document:
    """Every character but a space or "." is a live cell. A rectangle of dashes is all dead."""
    marks = marks_in(reading.text)
    lines = [line.rstrip() for line in reading.text.split("\n") if line.strip()]
    is_blank_board = marks in ({"-"}, {"_"}) and len(lines) > 1 and len(set(lines)) == 1
    dead = marks.pop() if is_blank_board else "."
    try:
        cells, size = _cells(list(layout.rows_of(reading.text)), dead)
    except DecodeError as error:
        raise reading.error(error.reason, error.offset) from None
    return reading.unplaced_document(cells, size)


def _take_back_rows(parts: Parts) -> None:
    """In a drawing with "1" for live, a first row such as "111" is not a size."""
    marks = marks_in("".join(parts.cells))
    rows = []
    while parts.sizes and marks_in(parts.sizes[-1]) <= marks and len(marks) <= 2:
        rows.append(parts.sizes.pop())
    parts.cells[:0] = reversed(rows)


def _drop_end_of_comment(parts: Parts) -> None:
    """Lines of "#" that close a comment are no rows, if the drawing has another live character."""
    if not parts.cells or not parts.last_comment.lstrip().startswith("#"):
        return
    first = parts.cells[0]
    closing = re.match(r"(#[-#=* ]*+\n)+\n*", first)
    if closing is None:
        return
    rest = first.update(value=first[closing.end() :])
    marks = marks_in(rest)
    if "#" not in marks and marks - set(DEAD_MARKS):
        rest.start_pos = (first.start_pos or 0) + closing.end()
        parts.cells[0] = rest


def _without_text_below(reading: Reading, parts: Parts, text: str) -> str:
    """The drawing. Where a size says how many rows it has, words below those are comments."""
    if not parts.sizes:
        return text
    height = 0
    for line, offset in layout.rows_of(text):
        if layout.has_words(line):
            if height not in parts.size_numbers:
                return text
            start = offset_in_file(parts.cells, offset)
            for comment in filter(str.strip, text[offset:].split("\n")):
                reading.add_comment(comment, start)
            return text[:offset]
        height += bool(line.strip())
    return text


def _dead_mark(drawing: str) -> str | None:
    """The character for a dead cell, or None if the drawing is not in one live character."""
    marks = marks_in(drawing)
    dead = next((mark for mark in DEAD_MARKS if mark in marks), ".")
    live = marks - {dead}
    if len(live) > 1 or marks == {"-", "_"}:
        return None
    return dead


def _decode(reading: Reading, parts: Parts, drawing: str) -> tuple[Plane, tuple[int, int]]:
    rows = list(layout.rows_of(drawing))
    dead = _dead_mark(drawing)
    if dead is None:
        raise _second_live_mark(drawing)
    _check_comments_are_apart(parts, drawing)
    if dead != "." or _is_spaced(rows, dead):
        rows, second = layout.first_block(rows)
        if second:
            raise SecondPatternError(offset_in_file(parts.cells, second.offset))
    elif parts.sizes and "." in drawing:
        # Dead cells are drawn here, so an empty line under the size only sets it apart.
        rows = list(dropwhile(lambda row: not row.text.strip(), rows))
    cells, size = _cells(rows, dead)
    _, _, width, height = cells.box or (0, 0, 0, 0)
    if parts.sizes and not layout.size_holds(parts.size_numbers, width, height):
        reading.warn("the numbers above the drawing are not a size that holds it, and are ignored")
    return cells, size


def _second_live_mark(drawing: str) -> DecodeError:
    """The error for a drawing with two characters that could each be a live cell."""
    for line, offset in layout.rows_of(drawing):
        if layout.has_words(line):
            reason = f"{quoted(line, 30)} is no row of a drawing. If it is a note, begin it "
            return DecodeError(reason + "with '#C '", offset)
    marks = sorted(marks_in(drawing), key=drawing.index)
    dead = next((mark for mark in DEAD_MARKS if mark in marks), None)
    others = [mark for mark in marks if mark != dead]
    first, second = others[:2] if len(others) > 1 else marks
    return DecodeError(
        f"this drawing has both {first!r} and {second!r}, and either could be dead or live. Draw "
        "dead cells with '.', and live ones with one other character",
        drawing.index(second),
    )


def _check_comments_are_apart(parts: Parts, drawing: str) -> None:
    """Refuse a comment that may be a mistyped row, and a row of "#" that may be a comment."""
    start = len(drawing) - len(drawing.lstrip())
    end = len(drawing.rstrip())
    offset = 0
    for above, below in pairwise(parts.cells):
        offset += len(above)
        has_gap = (above.start_pos or 0) + len(above) < (below.start_pos or 0)
        if has_gap and start < offset < end:
            reason = "a comment parts this row from those above. Keep one pattern in a file, and "
            raise DecodeError(reason + "its comments above or below the drawing", offset)
    first, _, rest = drawing.partition("\n")
    second = rest.partition("\n")[0]
    follows_hash_comment = parts.last_comment.lstrip().startswith("#") and not parts.sizes
    if follows_hash_comment and marks_in(first) == {"#"} and rest and len(first) != len(second):
        reason = "this line may be a row of live cells or the end of the comment. Fill a row out "
        raise DecodeError(reason + "with '.' to the length of the next, or remove a comment", 0)


def _is_spaced(rows: list[Row], dead: str) -> bool:
    """Whether dead cells are drawn, and there is one space between every two cells."""
    lines = [row.text.strip() for row in rows if row.text.strip()]
    indents = {_indent(row.text) for row in rows if row.text.strip()}
    if len(indents) != 1 or not any(dead in line for line in lines):
        return False
    has_space = any(" " in line for line in lines)
    return has_space and all(" " not in line[::2] and not line[1::2].strip() for line in lines)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _common_indent(rows: list[Row]) -> str:
    indents = {_indent(row.text) for row in rows if row.text.strip()} or {""}
    # What the first and the last in order have in common, all the others have too.
    pairs = zip(min(indents), max(indents), strict=False)
    return "".join(first for first, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _cells(rows: list[Row], dead: str) -> tuple[Plane, tuple[int, int]]:
    """The cells that the rows draw, and the width and height of the drawing.

    Raises DecodeError where a cell's column is not clear.
    """
    indent = _common_indent(rows)
    is_spaced = _is_spaced(rows, dead)
    spaces_are_cells = dead == "." and not is_spaced
    if spaces_are_cells:
        indent = indent[: indent.rfind("\t") + 1]
    lines = []
    for text, offset in rows:
        line = text[len(indent) :].rstrip(" \t")
        if "\t" in line:
            reason = "a tab has no fixed width; use spaces or '.' for dead cells"
            raise DecodeError(reason, offset + text.index("\t", len(indent)))
        if is_spaced:
            line = line[::2]
        elif " " in line and not spaces_are_cells:
            reason = f"expected {dead!r} for a dead cell, found a space"
            raise DecodeError(reason, offset + text.index(" ", len(indent)))
        lines.append(line)
    drawing = "\n".join(lines)
    states = {ord(mark): "O" for mark in marks_in(drawing)} | {ord(dead): ".", ord(" "): "."}
    size = max(map(len, lines), default=0), drawing.rstrip("\n").count("\n") + 1
    return Plane(_native.decode_rows(drawing.translate(states))), size
