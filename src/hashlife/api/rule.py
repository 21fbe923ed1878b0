"""A rule as users hold it: its spelling, which also carries its table."""

from __future__ import annotations

import os
from typing import Any

from hashlife.cells.box import Box
from hashlife.pickling import _unpickle, reduced
from hashlife.rules import parsing
from hashlife.rules.rule import Rule as ParsedRule
from hashlife.support.errors import RuleError


class Rule(parsing.ParsedText):
    """The rule that a rule string, a name or the path of a .rule file stands for.

    It is a string, the rule's canonical spelling, and goes wherever a rule does. It keeps its own
    table, whatever the name may mean elsewhere, and two rules with different tables are unequal.

    So `q.with_rule(p.rule)` always means p's own rule. `str(rule)` and an f-string give the
    spelling alone, whose table is looked for anew.

    >>> rule = hashlife.Rule("Star Wars:T30,20")
    >>> str(rule), rule.states, rule.board
    ('345/2/4:T30,20', 4, Box(x=-15, y=-10, width=30, height=20))
    """

    def __new__(cls, text: str | os.PathLike[str]) -> Rule:
        if isinstance(text, Rule):
            return text
        if isinstance(text, os.PathLike):
            text = os.fspath(text)
        return as_public(parsing.runnable_rule(text))

    @property
    def states(self) -> int:
        """How many states a cell can be in, counting 0."""
        return self._parsed.states

    @property
    def board(self) -> Box | None:
        """The board's cells, or None on the unbounded plane. An infinite side has a length of 0."""
        board = self._parsed.board
        return board.box if board else None

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Rule) and self._parsed != other._parsed:
            return False
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __add__(self, suffix: str) -> str:
        """The joined text. If the suffix is a board, such as ":T90,90", the table is kept."""
        text = super().__add__(suffix)
        if self._parsed.board or not suffix.startswith(":"):
            return text
        try:
            return spelled(text, parsing.restored_rule(text, self._parsed.table_text))
        except RuleError:
            return text

    def __copy__(self) -> Rule:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Rule:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced("Rule", self)

    @staticmethod
    def _unpickle(*fields: Any) -> Any:
        """The first pickles of a Rule name this method."""
        return _unpickle("Rule", *fields)


def as_public(rule: ParsedRule) -> Rule:
    """The value that users get for a rule, even for one that cannot be run."""
    return spelled(str(rule), rule)


def spelled(text: str, rule: ParsedRule) -> Rule:
    """The public value of a rule, in that spelling."""
    public = str.__new__(Rule, text)
    public._parsed = rule
    return public
