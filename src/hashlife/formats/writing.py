"""What the writers of all formats share: notes that stay notes, and refusals for size."""

from collections.abc import Iterable, Iterator

from hashlife import _native, limits
from hashlife.errors import LimitError
from hashlife.pattern import Pattern
from hashlife.text import brief, inert


def note_lines(pattern: Pattern, name: str, author: str, comment: str) -> Iterator[str]:
    """The pattern's notes, each line behind the given marker."""
    for marker, text in ((name, pattern.name), (author, pattern.author)):
        if text:
            yield marker + " ".join(text.splitlines())
    for text in pattern.comments:
        for line in text.splitlines() or [""]:
            yield (comment + line).rstrip()


def preamble(lines: Iterable[str]) -> bytes:
    """The lines as UTF-8. Whatever they hold, each stays one line of plain text."""
    return "".join(inert(line) + "\n" for line in lines).encode()


def room_after(head: bytes) -> int:
    """How long the cells may be, if the file is to be one that we would read."""
    return max(limits.FILE_BYTES - len(head), 0)


def too_large(format_name: str, reason: str) -> LimitError:
    return LimitError(
        f"the pattern is too large for {format_name}: {reason}. "
        "Save it as a macrocell (.mc), which holds any size"
    )


def grid(pattern: Pattern, format_name: str, live: str, head: bytes) -> bytes:
    """`head` and then the bounding box, a character to a cell. An empty pattern is a dead cell."""
    if pattern.bounding_box is None:
        return head + b".\n"
    _, _, width, height = pattern.bounding_box
    if (width + 1) * height > limits.GRID_CELLS:
        raise too_large(format_name, f"its box is {brief(width)} by {brief(height)}")
    return head + _native.encode_rows(pattern._cells.snug.tree, live, width, room_after(head))
