"""Warns of patterns that are past Golly's own limits for a format, however the file is written.

hashlife reads each of these files back rightly.
"""

import warnings
from collections.abc import Iterator

from hashlife.configuration import Configuration
from hashlife.formats.comment_forms import GOLLY_LINE, GOLLY_MACROCELL_LINE
from hashlife.support.errors import HashlifeWarning

_GOLLY_ROW = 20_000
_GOLLY_COORDINATE = 2**31
_GOLLY_DIGITS = {
    "rle": GOLLY_LINE - len("#CXRLE Gen="),
    "macrocell": GOLLY_MACROCELL_LINE - len("#G "),
}

_ALTERNATIVES = {"rle": "RLE (.rle)", "macrocell": "a macrocell (.mc)"}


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
    if format == "macrocell" and rule.family == "Larger than Life":
        yield "Golly refuses a macrocell in a Larger than Life rule"
    if format == "plaintext" and width >= _GOLLY_ROW:
        yield f"Golly wraps rows of {_GOLLY_ROW:,} cells or more"
    if format in ("rle", "life105", "life106"):
        if max(-x, -y, x + width, y + height) > _GOLLY_COORDINATE:
            yield "Golly puts cells in the wrong place if a position is beyond 32 bits"
        elif format == "rle" and max(width, height) >= _GOLLY_COORDINATE:
            yield "Golly puts cells in the wrong place if a count is beyond 32 bits"


def _has_more_digits(number: int, count: int) -> bool:
    return number.bit_length() > count and abs(number) >= int(10**count)
