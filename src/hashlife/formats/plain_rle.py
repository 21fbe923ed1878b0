"""Reads the tidy RLE that programs write, without a parser.

On a pattern of a few dozen cells, detection and parsing cost ten times as much as decoding, and
loading the parser is a tenth of a short command. This takes a narrow part of formats/rle.lark, laid
out as this package writes it, and must give just what the full reader would. All else is left to
that reader, mistakes included.
"""

import re
from functools import lru_cache

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.formats.document import Document, Notes
from hashlife.rules.families.life_like import LIFE, TwoStateRule, every_letter
from hashlife.rules.rule import Rule
from hashlife.support.errors import DecodeError, RuleError

_LONGEST_TEXT = 2**20
"""The parser finds the end of longer runs sooner, and its own cost no longer counts."""
_LONGEST_BARE_LINE = 200
"""Runs with no header are only sure to be detected as RLE if they are one line, and if this much of
it shows a cell and then the end of a row or of the pattern."""

_POSITION = r"#CXRLE Pos=(-?[0-9]{1,18}),(-?[0-9]{1,18})(?: Gen=(?P<generation>[0-9]{1,18}))?\n"
_NOTES = r"(?:#N (.*)\n)?(?:#O (.*)\n)?((?:#C .*\n)*)"
# A header that states the rule settles it, so no comment needs to be searched for one.
_TWO_STATES = r"B[0-8]*/S[0-8]*|b[0-8]*/s[0-8]*|[0-8]*/[0-8]*"
_RULE = rf"(?:Life|{_TWO_STATES})(?:History|Super)|(?:{_TWO_STATES})(?:/[0-9]{{1,3}})?"
_HEADER = rf"x = [0-9]{{1,18}}, y = [0-9]{{1,18}}, rule = (?P<rule>{_RULE})\n"
_SIZE_ALONE = r"x = [0-9]{1,18}, y = [0-9]{1,18}\n"
_FIRST_ROW = rf"[0-9bo$]{{0,{_LONGEST_BARE_LINE - 12}}}[bo][0-9]{{0,9}}\$"
_BARE_LINE = (
    rf"(?=[0-9$]*[bo])(?=[0-9bo$]{{1,{_LONGEST_BARE_LINE}}}+!|{_FIRST_ROW})(?=[0-9bo$]++!\n)"
)
_RUNS = r"(?P<runs>[0-9bo$.A-X][0-9bo$.A-X\n]*+)!\n"
PLAIN = re.compile(rf"\n*+(?:(?:{_POSITION})?{_NOTES}{_HEADER}|{_SIZE_ALONE}|{_BARE_LINE}){_RUNS}")
"""The text of one such pattern."""


def runs_and_rule(found: re.Match[str], override: Rule | None) -> tuple[str, Rule] | None:
    """The runs in a match of `PLAIN` and their rule, if it has two states and no board."""
    try:
        own_rule = _rule_spelled(found["rule"]) if found["rule"] else LIFE
    except RuleError:
        return None
    rule = override or own_rule
    if own_rule.states > 2 or rule.states > 2 or rule.board or found["generation"]:
        return None
    return found["runs"], rule


def read(text: str, override: Rule | None, markings: bool) -> Document | None:
    """The document that the text holds, or None if the text is not that plain."""
    found = len(text) <= _LONGEST_TEXT and PLAIN.fullmatch(text)
    if not found or (override and override.board):
        return None
    x, y, generation, name, author, comments, rule_text, runs = found.groups("")
    try:
        own_rule = _rule_spelled(rule_text) if rule_text else LIFE
        if own_rule.has_markings and (override or not markings):
            return None
        rule = override or own_rule
        trees = _native.decode_rle(runs, rule.states)
    except (DecodeError, RuleError):
        return None
    corner = int(x or 0), int(y or 0)
    cells, bits = States.from_trees(trees, *corner) if trees[1:] else (Plane(trees[0], *corner), ())
    lines = [line.removeprefix("#C ").rstrip() for line in comments.split("\n") if line]
    notes = Notes(name.strip() or None, author.strip() or None, tuple(lines))
    return Document(Configuration(cells, rule, int(generation or 0), bits), notes)


@lru_cache(maxsize=256)
def _rule_spelled(text: str) -> Rule:
    """The rule that `_RULE` has matched. This spares loading the parser of rules too."""
    for family in ("History", "Super"):
        if text.endswith(family):
            from hashlife.rules.families import marked

            return marked.extend(_rule_spelled(text.removesuffix(family)), family)
    if text == "Life":
        return LIFE
    first, second, *states = text.upper().split("/")
    births, survivals = (first[1:], second[1:]) if first.startswith("B") else (second, first)
    rule = TwoStateRule(every_letter(map(int, births)), every_letter(map(int, survivals)))
    if states:
        from hashlife.rules.families import generations

        return generations.extend(rule, int(states[0]))
    return LIFE if rule == LIFE else rule
