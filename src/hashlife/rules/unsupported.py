"""Rules of which only the text is kept, so that their files can be read but not run."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NoReturn, Self

from hashlife.rules.names import likely_meant
from hashlife.rules.symmetries import IDENTITY
from hashlife.rules.tables.finding import why_missing
from hashlife.support.errors import RuleError
from hashlife.support.text import quoted, slug

if TYPE_CHECKING:
    from hashlife.rules.board import Board


@dataclass(frozen=True)
class _UnsupportedRule:
    """A base class, to which each kind adds its `family` and its `refusal`."""

    text: str
    board: Board | None = None

    table_text = None
    states = 2
    colours = None
    reach = 1
    symmetries = (IDENTITY,)
    alternates = False

    def __str__(self) -> str:
        return f"{self.text}{self.board or ''}"

    def on(self, board: Board | None) -> Self:
        return replace(self, board=board)

    @property
    def refusal(self) -> str:
        raise NotImplementedError

    def table(self, parity: int) -> NoReturn:
        raise RuleError(self.refusal)

    def compiled(self, parity: int) -> NoReturn:
        raise RuleError(self.refusal)


class UnknownName(_UnsupportedRule):
    """A misspelt name, or that of a table which was not found."""

    family = "rule table"

    @property
    def refusal(self) -> str:
        if self.text.lower().endswith("investigator"):
            return f"{quoted(self.text)} is an Investigator rule, which hashlife does not run"
        meant = likely_meant(self.text)
        if meant is None:
            return why_missing(self.text)
        if slug(meant) in slug(self.text):
            # Tables are often named after the rule that they vary, as LifeHistory14 is.
            return f"{why_missing(self.text)}. Or did you mean {meant}?"
        return f"{quoted(self.text)} is not a known rule. Did you mean {meant}?"


class TriangularRule(_UnsupportedRule):
    """A Larger than Life rule whose neighbourhood is upside down for every other cell."""

    family = "Larger than Life"

    @property
    def refusal(self) -> str:
        return (
            f"{quoted(self.text)} is a Larger than Life rule on a triangular grid, which hashlife "
            "does not run"
        )
