"""Writes files so that other programs read them rightly, and warns where that cannot be done.

Golly takes the end of a long line for cells, so a long comment is folded. LifeViewer takes the
digits in the comments of Life 1.06 for cells, so those are written as Unicode's monospace digits.
A rule table is in comments that start with "#T", but in plaintext with "!T". `restored` undoes all
of this when a file is read.

Some patterns are past Golly's own limits for a format, however the file is spelled. hashlife reads
those files back rightly, and `warn_of_misreading` says that Golly will not.
"""

import warnings
from collections.abc import Iterator

from hashlife.configuration import Configuration
from hashlife.support.errors import HashlifeWarning
from hashlife.support.text import inert

GOLLY_LINE = 19_990
GOLLY_MACROCELL_LINE = 9_990
"""The longest lines, in bytes, that Golly does not cut in two."""

_FOLDED_CHARACTERS = GOLLY_MACROCELL_LINE // 4 - 10
_CONTINUATIONS = {"#": "#C\\ ", "!": "!\\ "}
"""By a comment's first character, what starts the line after one that ends in a backslash."""

_DIGITS = "0123456789"
_MONOSPACE_DIGITS = "".join(map(chr, range(0x1D7F6, 0x1D800)))

_GOLLY_ROW = 20_000
_GOLLY_COORDINATE = 2**31
_GOLLY_DIGITS = {
    "rle": GOLLY_LINE - len("#CXRLE Gen="),
    "macrocell": GOLLY_MACROCELL_LINE - len("#G "),
}

_ALTERNATIVES = {"rle": "RLE (.rle)", "macrocell": "a macrocell (.mc)"}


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


def warn_of_misreading(configuration: Configuration, format: str) -> None:
    """Warn of each way in which Golly would fail on the file, and say how to avoid it."""
    for problem in _problems(configuration, format):
        warnings.warn(f"{problem}. {_advice(configuration)}", HashlifeWarning, stacklevel=2)


def _advice(configuration: Configuration) -> str:
    for name, description in _ALTERNATIVES.items():
        if not any(_problems(configuration, name)):
            return f"To avoid that, write {description}"
    return "No other format gives Golly all of this pattern, but hashlife reads the file correctly"


def _problems(configuration: Configuration, format: str) -> Iterator[str]:
    cells, rule, generation, _ = configuration
    x, y, width, height = cells.box or (0, 0, 0, 0)
    if format in _GOLLY_DIGITS and _has_more_digits(generation, _GOLLY_DIGITS[format]):
        yield f"Golly takes a generation of over {_GOLLY_DIGITS[format]:,} digits for 0"
    if format == "macrocell" and rule.alternates:
        yield f"Golly refuses a macrocell in {rule}, a B0 rule that alternates"
    if format == "macrocell" and rule.has_range_kernel:
        yield f"Golly refuses a macrocell in a {rule.family} rule"
    if format == "plaintext" and width >= _GOLLY_ROW:
        yield f"Golly wraps rows of {_GOLLY_ROW:,} cells or more"
    if format in ("rle", "life105", "life106"):
        if max(-x, -y, x + width, y + height) > _GOLLY_COORDINATE:
            yield "Golly puts cells in the wrong place if a position is beyond 32 bits"
        elif format == "rle" and max(width, height) >= _GOLLY_COORDINATE:
            yield "Golly puts cells in the wrong place if a count is beyond 32 bits"


def _has_more_digits(number: int, count: int) -> bool:
    return number.bit_length() > count and abs(number) >= int(10**count)
