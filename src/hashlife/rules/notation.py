"""Reads the notations of formats/rule.lark. Each branch of that grammar leads to a family.

Nothing here looks for files, so the name of a rule table gives a rule that cannot be run.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from hashlife.rules.rule import Rule
from hashlife.support import grammars, limits
from hashlife.support.errors import DecodeError, RuleError
from hashlife.support.package import imported
from hashlife.support.text import quoted

_FAMILIES = {
    "LARGER_THAN_LIFE": "larger_than_life.rule",
    "MAP": "map",
    "WOLFRAM": "wolfram",
    "two_state": "life_like",
}
"""For each branch of the grammar, the module in families/ whose `from_tree` makes a rule of it."""

_NEIGHBOURHOOD_DIGITS = r"(?i) *R[0-9]+,[^N]*N[@W]([0-9A-F]+)"

# The names that Catagolue and lifelib give to rules with more states or a longer reach.
_STATES = r"(?:g(?P<states>[0-9]+))?"
_GENERATIONS = r"g([0-9]+)b([^s]*)s([^h]*)(h?)"
_LARGER_THAN_LIFE = _STATES + r"r([0-9]+)b([0-9]+)t([0-9]+)s([0-9]+)t([0-9]+)"
_HROT = _STATES + r"r([0-9]+)b([0-9a-f]*)s([0-9a-f]*)(z?)"


@lru_cache(maxsize=256)
def spelled_rule(text: str) -> Rule:
    """The rule that the text spells, or the well-known one that it names."""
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


@lru_cache(maxsize=256)
def is_notation(name: str) -> bool:
    """Whether a rule is spelled out. Golly knows no "Maze", so to it that means a user's table."""
    try:
        body, _ = grammars.parse("rule", name).children
    except DecodeError:
        return False
    if grammars.kind(body) == "marked":
        base = str(body.children[0])
        return base.lower() == "life" or is_notation(base)
    return grammars.kind(body) not in ("NAME", "CATAGOLUE")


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
    branch = grammars.kind(body)
    if branch in _FAMILIES:
        rule: Rule = imported(f"rules.families.{_FAMILIES[branch]}").from_tree(body)
        return rule
    if branch == "generations":
        return _generations(*body.children)
    if branch == "INVESTIGATOR":
        from hashlife.rules.families.unsupported import UnknownName

        return UnknownName(body.strip())
    if branch == "CATAGOLUE":
        return _base(_from_catagolue(body))
    if branch == "marked":
        return _marked(*body.children)
    return _named(body)


def _generations(base_text: str, states: str, neighbourhood: str | None) -> Rule:
    from hashlife.rules.families import generations

    base = _base(base_text + (neighbourhood or ""))
    return generations.extend(base, int(states.lstrip("CGcg")))


def _marked(base_text: str, markings: str) -> Rule:
    from hashlife.rules.families import marked

    base, _ = _rule_and_board(base_text)
    if base.is_table:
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
        return spelled_rule(spelling)
    from hashlife.rules.families.unsupported import UnknownName

    return UnknownName(name.strip())


def _from_catagolue(name: str) -> str:
    """The rule that formats/rule.lark has matched as CATAGOLUE, as Golly spells it."""
    name = name.strip().lower()
    if found := re.fullmatch(_LARGER_THAN_LIFE, name):
        states, radius, least_born, most_born, least_kept, most_kept = found.groups("0")
        return f"R{radius},C{states},M1,S{least_kept}..{most_kept},B{least_born}..{most_born},NM"
    if found := re.fullmatch(_HROT, name):
        states, radius, births, survivals, survives_alone = found.groups("2")
        kept = ["0"] * len(survives_alone) + _counts_in_hex(survivals, int(radius))
        born = _counts_in_hex(births, int(radius))
        return f"R{radius},C{states},S{','.join(kept)},B{','.join(born)}"
    found = re.fullmatch(_GENERATIONS, name)
    assert found
    states, births, survivals, neighbourhood = found.groups()
    return f"B{births}/S{survivals}/{states}{neighbourhood}"


def _counts_in_hex(digits: str, radius: int) -> list[str]:
    """The counts whose bits are set in a hexadecimal number. Its lowest bit stands for 1."""
    length = radius * (radius + 1)
    if len(digits) != length or not digits:
        raise RuleError(f"at radius {radius}, b and s are each followed by {length} hex digits")
    bits = int(digits, 16)
    return [str(place + 1) for place in range(bits.bit_length()) if bits >> place & 1]
