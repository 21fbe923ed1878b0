"""Spells comments so that other programs pass over them, and restores them when they are read.

Golly takes the end of a long line for cells, so a long comment is folded. LifeViewer takes the
digits in the comments of Life 1.06 for cells, so those are written as Unicode's monospace digits.
A rule table is in comments that start with "#T", but in plaintext with "!T".
"""

from collections.abc import Iterator

from hashlife.support.text import inert

GOLLY_LINE = 19_990
GOLLY_MACROCELL_LINE = 9_990
"""The longest lines, in bytes, that Golly does not cut in two."""

_FOLDED_CHARACTERS = GOLLY_MACROCELL_LINE // 4 - 10
_CONTINUATIONS = {"#": "#C\\ ", "!": "!\\ "}
"""By a comment's first character, what starts the line after one that ends in a backslash."""

_DIGITS = "0123456789"
_MONOSPACE_DIGITS = "".join(map(chr, range(0x1D7F6, 0x1D800)))


def folded(line: str) -> Iterator[str]:
    """A line of comment, which starts with "#" or "!", as lines that Golly reads whole."""
    line = inert(line)
    if len(line.encode()) <= GOLLY_MACROCELL_LINE:
        yield line
        return
    for start in range(0, len(line), _FOLDED_CHARACTERS):
        end = start + _FOLDED_CHARACTERS
        before = _CONTINUATIONS[line[0]] if start else ""
        after = "\\" if end < len(line) else ""
        yield before + line[start:end] + after


def whole_or_hidden(line: str, longest: int = GOLLY_LINE) -> list[str]:
    """A line that Golly heeds. If it is too long, Golly sees only comments, and no part of it."""
    if len(line) <= longest:
        return [line]
    return ["#\\", *folded(_CONTINUATIONS["#"] + line[1:])]


def without_digits(line: str) -> str:
    """A comment for Life 1.06."""
    return inert(line).translate(str.maketrans(_DIGITS, _MONOSPACE_DIGITS))


def restored(text: str) -> str:
    """The text of a file with its comments as they were before any of the above."""
    if "\\" in text:
        for continuation in _CONTINUATIONS.values():
            text = text.replace("\\\n" + continuation, "")
    if not text.isascii() and "#Life 1.06" in text:
        for digit, monospace in zip(_DIGITS, _MONOSPACE_DIGITS, strict=True):
            text = text.replace(monospace, digit)
    if "@" in text and (start := text.find("\n!T @RULE")) >= 0:
        text = text[:start] + text[start:].replace("\n!T", "\n#T")
    return text
