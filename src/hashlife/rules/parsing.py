"""Turns a rule string into a rule, whether it spells one or names a rule table."""

from __future__ import annotations

import os

from hashlife.rules.families.life_like import LIFE
from hashlife.rules.rule import Rule, check_runnable
from hashlife.support.errors import ArgumentError

_USUAL_SPELLINGS_OF_LIFE = ("B3/S23", "b3/s23", "23/3")
"""Knowing these spares most runs the time to load a parser, and the search for rule tables."""


class ParsedText(str):
    """A rule string that carries its meaning, so that nothing is looked up for it again."""

    _parsed: Rule


def runnable_rule(text: str) -> Rule:
    """The rule that a user has asked for. Only a file may bring one that cannot be run."""
    if not isinstance(text, str):
        raise ArgumentError(f"a rule must be text, such as 'B3/S23', not {type(text).__name__}")
    if isinstance(text, ParsedText):
        check_runnable(text._parsed)
        return text._parsed
    if text in _USUAL_SPELLINGS_OF_LIFE:
        return LIFE
    from hashlife.rules.tables import choosing

    rule = choosing.rule_in_file(text) or parse_rule(text)
    check_runnable(rule)
    return rule


def parse_rule(text: str) -> Rule:
    """The rule that `text` spells or names. It may be one that is recognised but cannot be run."""
    if isinstance(text, ParsedText):
        return text._parsed
    if text in _USUAL_SPELLINGS_OF_LIFE:
        return LIFE
    from hashlife.rules.tables import choosing

    return choosing.rule_or_table(text)


def restored_rule(spelling: str, table_text: str | None) -> Rule:
    """The rule that was stored as its spelling and its `table_text`, whatever files are here."""
    if spelling == str(LIFE) and table_text is None:
        return LIFE
    from hashlife.rules.tables import choosing

    return choosing.stored_rule(spelling, table_text)


def as_saved_in(folder: str | os.PathLike[str], rule: Rule) -> Rule:
    """The rule for a file in that folder. A built-in table gets its text if its name is taken."""
    if rule.table_text or not rule.is_table:
        return rule
    from hashlife.rules.tables import choosing

    return choosing.with_text_if_hidden(rule, folder)
