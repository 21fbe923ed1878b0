"""Rules of which only the text is kept, so that their files can be read but not run."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hashlife.rules.names import BUILT_INTO_GOLLY, likely_meant
from hashlife.rules.rule import Rule
from hashlife.support.text import quoted, slug

if TYPE_CHECKING:
    from hashlife.rules.board import Board


@dataclass(frozen=True)
class _UnsupportedRule(Rule):
    """A base class, to which each kind adds its `family` and its `refusal`."""

    text: str
    board: Board | None = None

    def __str__(self) -> str:
        return f"{self.text}{self.board or ''}"


class UnknownName(_UnsupportedRule):
    """A misspelt name, or that of a table which was not found."""

    family = "rule table"
    is_table = True

    @cached_property
    def refusal(self) -> str:
        if self.text.lower().endswith("investigator"):
            return f"{quoted(self.text)} is an Investigator rule, which hashlife does not run"
        meant = likely_meant(self.text)
        if meant is None:
            return _why_missing(self.text)
        if slug(meant) in slug(self.text):
            # Tables are often named after the rule that they vary, as LifeHistory14 is.
            return f"{_why_missing(self.text)}. Or did you mean {meant}?"
        return f"{quoted(self.text)} is not a known rule. Did you mean {meant}?"


def _why_missing(name: str) -> str:
    """The refusal of a name for which no table was found."""
    if name.lower() in BUILT_INTO_GOLLY:
        return f"{quoted(name)} is one of Golly's von Neumann rules, which hashlife does not run"
    return (
        f"{quoted(name)} is no rule that hashlife knows, and it found no rule table "
        f"{quoted(name + '.rule')}. If you have one, name its folder with --rules or "
        "HASHLIFE_RULES"
    )


class TriangularRule(_UnsupportedRule):
    """A Larger than Life rule whose neighbourhood is upside down for every other cell."""

    family = "Larger than Life"
    has_range_kernel = True

    @cached_property
    def refusal(self) -> str:
        return (
            f"{quoted(self.text)} is a Larger than Life rule on a triangular grid, which hashlife "
            "does not run"
        )
