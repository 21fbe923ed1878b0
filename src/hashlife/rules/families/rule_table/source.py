"""The text of a rule file, and how to point at a place in it."""

from __future__ import annotations

import re
import warnings
from typing import Any, NamedTuple

from hashlife.support.errors import DecodeError, HashlifeWarning
from hashlife.support.text import quoted


class Source(NamedTuple):
    text: str
    """With a bare line feed after every line."""
    file: str
    lines_before: int = 0
    """If the rule is inside a pattern file, the lines of that file that come before it.

    It is negative if the text starts with headings that the file lacks.
    """

    @staticmethod
    def of(text: str, file: str, lines_before: int = 0) -> Source:
        return Source(with_line_feeds(text).rstrip("\x1a\n") + "\n", file, lines_before)

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset in the text."""
        line = self.lines_before + self.text.count("\n", 0, offset) + 1
        return max(line, 1), offset - self.text.rfind("\n", 0, offset)

    def at(self, offset: int, message: str) -> str:
        line, column = self.locate(offset)
        return f"{self.file}:{line}:{column}: {message}"

    def warn(self, offset: int, message: str) -> None:
        warnings.warn(self.at(offset, message), HashlifeWarning, stacklevel=2)


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Word(NamedTuple):
    """A part of the text, and its offset."""

    text: str
    offset: int

    @staticmethod
    def of(token: Any) -> Word:
        return Word(str(token), token.start_pos)

    def split(self) -> list[Word]:
        """Its parts between commas and spaces."""
        parts = re.finditer(r"[^,\s]+", self.text)
        return [Word(part[0], self.offset + part.start()) for part in parts]

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit()

    def number(self, meaning: str, allowed: range) -> int:
        """The number that it spells. `meaning` says what that is, such as "a state"."""
        if self.is_number and len(self.text) < 20 and int(self.text) in allowed:
            return int(self.text)
        raise self.error(
            f"{meaning} must be from {allowed.start} to {allowed.stop - 1}, not {quoted(self.text)}"
        )

    def error(self, reason: str) -> DecodeError:
        return DecodeError(reason, self.offset)
