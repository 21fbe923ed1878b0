"""Parses text with the parsers that the build generates from the project's formats/ folder."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from hashlife.support.errors import DecodeError
from hashlife.support.package import imported

if TYPE_CHECKING:
    from lark import Lark

_PARSERS = "data.formats"

# What to call a terminal in "expected ...". Those not listed are left out of the message.
_DESCRIPTIONS = {
    "_MAGIC": "the format's first line",
    "_RULE_HEADING": "'@RULE'",
    "_COLON": "':'",
    "_EQUALS": "'='",
    "_BY": "'x'",
    "_MARK": "'@!'",
    "_X": "'x ='",
    "_Y": "'y ='",
    "_POS": "'Pos='",
    "_GEN": "'Gen='",
    "_SLASH": "'/'",
    "B": "'B'",
    "S": "'S'",
    "COLUMNS": "a digit or a small letter",
    "COMMA": "','",
    "CONDITION": "a number of neighbours",
    "DIRECTION": "one of the directions 'N', 'E', 'S' and 'W'",
    "LBRACE": "'{'",
    "NUMBER": "a number",
    "PREFIX": "'xs', 'xp' or 'xq', a number and '_'",
    "RBRACE": "'}'",
    "RPAR": "')'",
    "RULE": "a rule",
    "RULE_NAME": "a name",
    "SIZE": "a size",
    "TOPOLOGY": "'P', 'T', 'K', 'C' or 'S'",
    "TURN": "one of the turns L, R, N and U",
    "WORD": "a name or a number",
}


@cache
def _parser(name: str) -> Lark:
    """The stand-alone parser for a grammar, which brings its own copy of lark's classes."""
    parser: Lark = imported(f"{_PARSERS}.{name}_parser").Lark_StandAlone()
    return parser


def parse(grammar: str, text: str) -> Any:
    """The parse tree of `text`, whose shape the grammar gives. Raises DecodeError."""
    parser = _parser(grammar)
    lark = imported(f"{_PARSERS}.runtime")
    try:
        return parser.parse(text)
    except lark.UnexpectedCharacters as error:
        offset, expected = error.pos_in_stream or 0, error.allowed
    except lark.UnexpectedToken as error:
        offset = len(text) if error.token.type == "$END" else error.token.start_pos or 0
        expected = error.expected
    wanted = sorted(_DESCRIPTIONS[name] for name in expected if name in _DESCRIPTIONS)
    found = found_at(text, offset)
    if not wanted:
        raise DecodeError(f"unexpected {found}", offset)
    raise DecodeError(f"expected {' or '.join(wanted)}, found {found}", offset)


def kind(item: Any) -> str:
    """The terminal of a token, or the rule of a subtree."""
    return str(item.type if hasattr(item, "type") else item.data)


def found_at(text: str, offset: int) -> str:
    """The character at an offset, as an error message names it."""
    found = text[offset : offset + 1]
    return "nothing more" if found in ("", "\n") else repr(found)
