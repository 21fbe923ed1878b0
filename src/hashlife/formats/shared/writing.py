"""The parts that all writers share: lines of notes, cells in pieces, and limits on size.

A writer takes a `Document` and returns its `Content`. It puts down all that the document holds:
saving.py has already taken out what the format or --bare leaves out.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane, level_for
from hashlife.formats.document import Document, Notes
from hashlife.formats.shared import compatibility, rule_lines
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.rule import Rule
from hashlife.support import limits
from hashlife.support.errors import LimitError, output_too_long
from hashlife.support.text import brief, inert

PIECE_BYTES = 2**20
"""About how much of a file is held at a time."""
_KEPT_BYTES = 2**24


class Content(NamedTuple):
    """A file that is ready to be written."""

    head: bytes
    cells: Callable[[], Iterable[bytes]]
    """Makes the text of the cells, a piece at a time."""
    most_bytes: int
    """That text is no longer than this."""
    tail: bytes = b""

    def pieces(self) -> Iterator[bytes]:
        """All of the file. One that would be over the size limit is refused at once."""
        room = limits.FILE_BYTES - len(self.head) - len(self.tail)
        cells = self.cells() if self.most_bytes <= room else self._measured_cells(room)
        return filter(None, chain([self.head], cells, [self.tail]))

    def _measured_cells(self, room: int) -> Iterable[bytes]:
        """The cells, if their text fits. A text too long to keep is made a second time."""
        kept = []
        size = 0
        for piece in self.cells():
            size += len(piece)
            if size > room:
                raise output_too_long()
            if size <= _KEPT_BYTES:
                kept.append(piece)
        return kept if size <= _KEPT_BYTES else self.cells()


def note_lines(notes: Notes, name: str, author: str, comment: str) -> Iterator[str]:
    """The notes, each line behind the given marker."""
    for marker, text in ((name, notes.name), (author, notes.author)):
        if text:
            yield marker + " ".join(text.splitlines())
    for text in notes.comments:
        for line in text.splitlines() or [""]:
            yield (comment + line).rstrip()


def comment_lines(comments: Iterable[str]) -> Iterator[str]:
    """The lines that hold these comments, of which a long one takes several."""
    return chain.from_iterable(map(compatibility.folded, comments))


def must_state_rule(document: Document) -> bool:
    """Whether a file with no rule line would be read back under another rule."""
    if document.configuration.rule != LIFE:
        return True
    lines = note_lines(Notes(comments=document.notes.comments), "", "", "")
    return any(map(rule_lines.mentioned_rule, lines))


def preamble(lines: Iterable[str]) -> bytes:
    """The lines as UTF-8. Whatever they hold, each stays one line of plain text."""
    return "\n".join([*map(inert, lines), ""]).encode()


def table_lines(rule: Rule, marker: str) -> list[str]:
    """The rule file that must go with the rule's name, if any, with a marker before each line."""
    if rule.table_text is None:
        return []
    return [marker + line for line in rule.table_text.removesuffix("\n").split("\n")]


def rule_table(rule: Rule, marker: str = "") -> bytes:
    """What follows a pattern to define its rule. With a marker, it is all comments."""
    lines = table_lines(rule, marker)
    if not lines:
        return b""
    return preamble(comment_lines(lines) if marker else ["", *lines])


def too_large(format_name: str, reason: str) -> LimitError:
    return LimitError(
        f"the pattern is too large for {format_name}: {reason}. "
        "Save it as a macrocell (.mc), which holds any size"
    )


def box_too_large(box: Box, format_name: str) -> LimitError:
    return too_large(format_name, f"its box is {brief(box.width)} by {brief(box.height)}")


def check_area(box: Box, format_name: str) -> None:
    """Refuse a box that is too large to be written with one character for each cell."""
    if (box.width + 1) * box.height > limits.GRID_CELLS:
        raise box_too_large(box, format_name)


def rows(cells: Plane, box: Box, live: str) -> Iterator[bytes]:
    """The box with a character for each cell. A piece is whole rows, or else a part of one."""
    if box == cells.box and box.width * box.height <= PIECE_BYTES:
        yield _native.encode_rows(cells.snug.tree, live, box.width, limits.FILE_BYTES)
        return
    right = box.x + box.width
    bottom = box.y + box.height
    rows_at_a_time = max(PIECE_BYTES // box.width, 1)
    for y in range(box.y, bottom, rows_at_a_time):
        for x in range(box.x, right, PIECE_BYTES):
            part = Box(x, y, min(PIECE_BYTES, right - x), min(rows_at_a_time, bottom - y))
            text = _rows_of_part(cells.crop(part), part, live)
            yield text if x + part.width == right else text.removesuffix(b"\n")


def _rows_of_part(cells: Plane, box: Box, live: str) -> bytes:
    text = b""
    if cells:
        tree = cells.reframe(box.x, box.y, level_for(max(box.width, box.height))).tree
        text = _native.encode_rows(tree, live, box.width, limits.FILE_BYTES)
    rows_left = box.height - len(text) // (box.width + 1)
    return text + (b"." * box.width + b"\n") * rows_left
