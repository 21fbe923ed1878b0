"""Turns a rule string into a rule of the right family: see formats/rule.lark."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from importlib import import_module
from typing import Any

from hashlife.rules.protocol import Rule
from hashlife.rules.two_state import LIFE
from hashlife.support import grammars, limits
from hashlife.support.errors import ArgumentError, DecodeError, RuleError
from hashlife.support.text import quoted

_FAMILIES = {
    "LARGER_THAN_LIFE": "larger_than_life",
    "MAP": "map",
    "WOLFRAM": "wolfram",
    "two_state": "two_state",
}
"""For each branch of the grammar, the module whose `from_tree` makes a rule of it."""

_USUAL_SPELLINGS_OF_LIFE = ("B3/S23", "b3/s23", "23/3")
"""Knowing these spares most runs the time to load a parser, and the search for rule tables."""
_NEIGHBOURHOOD_DIGITS = r"(?i) *R[0-9]+,[^N]*N[@W]([0-9A-F]+)"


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
    from hashlife.rules.tables import finding

    rule = finding.rule_in_file(text, _spelled_rule) or parse_rule(text)
    check_runnable(rule)
    return rule


def check_runnable(rule: Rule) -> None:
    if rule.refusal:
        raise RuleError(rule.refusal)


def parse_rule(text: str) -> Rule:
    """The rule that `text` spells or names. It may be one that is recognised but cannot be run."""
    if isinstance(text, ParsedText):
        return text._parsed
    if text in _USUAL_SPELLINGS_OF_LIFE:
        return LIFE
    from hashlife.rules.tables import finding

    return finding.rule_or_table(text, _spelled_rule)


def restored_rule(spelling: str, table_text: str | None) -> Rule:
    """The rule that was stored as its spelling and its `table_text`, whatever files are here."""
    if spelling == str(LIFE) and table_text is None:
        return LIFE
    from hashlife.rules.tables import finding

    return finding.stored_rule(spelling, table_text, _spelled_rule)


def as_saved_in(folder: str | os.PathLike[str], rule: Rule) -> Rule:
    """The rule for a file in that folder. A built-in table gets its text if its name is taken."""
    if rule.table_text or rule.family != "rule table":
        return rule
    from hashlife.rules.tables import finding

    return finding.with_text_if_hidden(rule, folder, _spelled_rule)


@lru_cache(maxsize=256)
def _spelled_rule(text: str) -> Rule:
    try:
        if len(text) > limits.RULE_LENGTH:
            _check_long_rule(text)
        if not text.strip().isprintable():
            raise RuleError("it holds a control character")
        rule, board = _rule_and_board(text.strip())
        if not board:
            return rule
        from hashlife.rules.board import board_from_tree

        return rule.on(board_from_tree(board))
    except (DecodeError, RuleError) as error:
        hint = ". Write it as in B3/S23, or by name" if isinstance(error, DecodeError) else ""
        raise RuleError(f"{quoted(text)} is not a valid rule: {error.args[0]}{hint}") from None


def _rule_and_board(text: str) -> tuple[Rule, Any]:
    """The rule on the plane, and the parse tree of its board if it has one."""
    try:
        body, board = grammars.parse("rule", text).children
    except DecodeError:
        name, colon, board_text = text.partition(":")
        if not _can_only_be_a_name(name):
            raise
        _, board = grammars.parse("rule", f"B/S{colon}{board_text}").children
        return _named(name), board
    return _rule(body), board


def _can_only_be_a_name(word: str) -> bool:
    """Whether a word that begins like a rule goes on like none, as "4ColourWire" does."""
    is_one_word = re.fullmatch(r"[\w+. -]+", word)
    return bool(is_one_word and re.search(r"(?i)^[0-9]+[ _-]?[a-z]{2}|[dfglux]|[a-z]{4}", word))


def _check_long_rule(text: str) -> None:
    """Only the digits that spell a Larger than Life neighbourhood may make a rule long."""
    found = re.match(_NEIGHBOURHOOD_DIGITS, text)
    digits = len(found[1]) if found else 0
    if len(text) - digits > limits.RULE_LENGTH:
        raise RuleError(f"it is over {limits.RULE_LENGTH} characters long")
    if digits > limits.NEIGHBOURHOOD_DIGITS:
        raise RuleError(f"its neighbourhood has over {limits.NEIGHBOURHOOD_DIGITS:,} digits")


def _rule(body: Any) -> Rule:
    family = grammars.kind(body)
    if family in _FAMILIES:
        rule: Rule = import_module(f"hashlife.rules.{_FAMILIES[family]}").from_tree(body)
        return rule
    if family == "generations":
        return _generations(*body.children)
    if family == "INVESTIGATOR":
        from hashlife.rules.unsupported import UnknownName

        return UnknownName(body.strip())
    if family == "CATAGOLUE":
        from hashlife.rules.catagolue import usual_spelling

        return _base(usual_spelling(body))
    if family == "marked":
        return _marked(*body.children)
    return _named(body)


def _generations(base_text: str, states: str, neighbourhood: str | None) -> Rule:
    from hashlife.rules import generations

    base = _base(base_text + (neighbourhood or ""))
    return generations.extend(base, int(states.lstrip("CGcg")))


def _marked(base_text: str, markings: str) -> Rule:
    from hashlife.rules import marked

    base, _ = _rule_and_board(base_text)
    if base.family == "rule table":
        return _named(base_text + markings)  # The suffix is just part of a table's name.
    return marked.extend(base, markings.title())


def _base(text: str) -> Rule:
    """The rule that is part of another's spelling, or that another's is short for."""
    body, _ = grammars.parse("rule", text).children
    return _rule(body)


def _named(name: str) -> Rule:
    """The rule that is known by this name, or else one that cannot be run."""
    from hashlife.rules.names import spelling_of

    if spelling := spelling_of(name):
        return _spelled_rule(spelling)
    from hashlife.rules.unsupported import UnknownName

    return UnknownName(name.strip())
