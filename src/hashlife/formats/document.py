"""The content of a pattern file: cells, rule, generation and notes."""

from __future__ import annotations

from typing import NamedTuple

from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.rules.rule import Rule


class Notes(NamedTuple):
    """The name, author and comments of a pattern."""

    name: str | None = None
    author: str | None = None
    comments: tuple[str, ...] = ()


class Document(NamedTuple):
    """A configuration with its notes."""

    configuration: Configuration
    notes: Notes = Notes()

    def with_states(self, states: States, rule: Rule | None = None) -> Document:
        """A copy with other cells, and perhaps another rule, whose board they fit."""
        _, own_rule, generation, _ = self.configuration
        return Document(Configuration.of_states(states, rule or own_rule, generation), self.notes)

    def under(self, rule: Rule) -> Document:
        """A copy under another rule: see `Configuration.under`."""
        return Document(self.configuration.under(rule), self.notes)


class SecondPatternError(Exception):
    """A reader has found that another document starts at this offset. Users never see this."""

    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset
