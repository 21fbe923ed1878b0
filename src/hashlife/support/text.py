"""Numbers of any size, and other people's words, as safe text."""

import math
import re

from hashlife.support import limits
from hashlife.support.errors import LimitError

# CPython converts between int and str only up to a number of digits, which is never under this.
_SAFE_DIGITS = 600
_MOST_DIGITS = limits.TREE_LEVELS * 30103 // 100_000 + 1

# Controls but tab, line and paragraph separators, direction overrides, and lone surrogates.
_UNSAFE = r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"

_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR
_YEAR = 365 * _DAY


def digits(number: int) -> str:
    """`str(number)`, whatever its size."""
    if number.bit_length() < 3 * _SAFE_DIGITS:
        return str(number)
    from decimal import Decimal

    return f"{Decimal(number):f}"


def integer(text: str) -> int:
    """`int(text)` for a sign and digits, up to the size of any position or generation."""
    if len(text) <= _SAFE_DIGITS:
        return int(text)
    if len(text) > _MOST_DIGITS:
        raise LimitError(f"a number may have at most {_MOST_DIGITS:,} digits")
    from decimal import Decimal

    return int(Decimal(text))


def brief(number: int) -> str:
    """A number for people: in groups of three, or if very long just its ends and its length."""
    if abs(number) < 10**45:
        return f"{number:,}"
    full = digits(abs(number))
    sign = "-" if number < 0 else ""
    return f"{sign}{full[:12]}...{full[-12:]} ({len(full):,} digits)"


def rounded(number: int) -> str:
    """A number for a label: in full if it is short, and otherwise as 2^50 or ~2^50.3."""
    if abs(number) < 10**9:
        return f"{number:,}"
    sign = "-" if number < 0 else ""
    size = abs(number)
    if size.bit_count() == 1:
        return f"{sign}2^{size.bit_length() - 1}"
    return f"~{sign}2^{math.log2(size):.1f}"


def duration(seconds: int) -> str:
    """A length of time in a few words."""
    if seconds > _YEAR:
        return "over a year"
    for unit, name in ((_DAY, "days"), (_HOUR, "h"), (_MINUTE, "min")):
        if seconds >= 2 * unit:
            return f"{round(seconds / unit)} {name}"
    return f"{max(seconds, 1)} s"


class Readable:
    """Gives a dataclass a repr that works however large its integers are."""

    def __repr__(self) -> str:
        fields = (f"{name}={_repr(value)}" for name, value in vars(self).items())
        return f"{type(self).__name__}({', '.join(fields)})"


def _repr(value: object) -> str:
    if type(value) is tuple and len(value) > 1:
        return f"({', '.join(map(_repr, value))})"
    return digits(value) if type(value) is int else repr(value)


def inert(text: str) -> str:
    """The text with anything that could start a line or drive a terminal spelled as an escape."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda match: ascii(match[0])[1:-1], text)


def quoted(text: str, most: int = 60) -> str:
    """Someone's text, fit to be part of a message."""
    return repr(text if len(text) <= most else text[:most] + "...")


def slug(name: str) -> str:
    """What is left of a name when case, spacing and punctuation do not matter."""
    return "".join(filter(str.isalnum, name.casefold().replace("&", "and")))
