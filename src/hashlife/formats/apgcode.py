"""Reads and writes apgcodes, Catagolue's names for objects: see formats/apgcode.lark."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hashlife import _native
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.periods import cycle_within
from hashlife.engine.running import phases
from hashlife.formats.document import Document
from hashlife.formats.shared.writing import Content
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.rule import Rule, check_plain, check_runnable
from hashlife.support import limits
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.formats.shared.reading import Reading

STRIP_HEIGHT = 5
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_SHORT_GAPS = ("", "0", "w", "x")
"""The spellings of up to three empty columns. A longer gap is "y" and a digit."""

CODE = r"x[spq][0-9]+_[0-9a-z]*(?:/\S+)?"
"""A regular expression for an apgcode that holds cells. Its rule may follow a slash."""
CELLLESS_CODE = r"(yl[0-9]+|ov|zz)_\w+|PATHOLOGICAL"
"""A regular expression for a code that names a kind of object, such as a puffer, without cells."""


def read(reading: Reading) -> Document:
    _, *strips, rule = reading.parse("apgcode")
    if rule:
        reading.set_rule(rule, skip=1)
    cells = []
    for number, strip in enumerate(strips):
        x = 0
        top = number * STRIP_HEIGHT
        for token in strip.children:
            if token.type == "GAP":
                x += _gap_width(token)
                continue
            for column in token:
                bits = int(column, 32)
                cells += [(x, top + y) for y in range(STRIP_HEIGHT) if bits >> y & 1]
                x += 1
    return reading.unplaced_document(Plane.of(cells))


def _gap_width(gap: str) -> int:
    """The number of empty columns that "w", "x", or "y" and a digit stands for."""
    if gap in _SHORT_GAPS:
        return _SHORT_GAPS.index(gap)
    return len(_SHORT_GAPS) + _DIGITS.index(gap[1])


def write(document: Document) -> Content:
    start = document.configuration
    if start.rule.board:
        raise ArgumentError(
            "an apgcode has no position, so it cannot hold a pattern on a board. For the code of "
            f"the same cells on the plane, use --rule {start.rule.on(None)}"
        )
    check_runnable(start.rule)
    if start.rule.states > 2:
        raise ArgumentError(
            f"an apgcode holds only two states, and {quoted(str(start.rule))} has more"
        )
    check_plain(start.rule, "an apgcode")
    cycle = cycle_within(start, limits.APGCODE_PERIOD)
    if cycle is None:
        raise ArgumentError(
            "only a still life, an oscillator or a spaceship has an apgcode, and this pattern does "
            f"not come back within {limits.APGCODE_PERIOD:,} generations"
        )
    code = canonical(start, cycle)
    if code is None:
        raise LimitError("the pattern is too large for an apgcode")
    text = f"{code}{_rule_suffix(start.rule)}\n".encode()
    return Content(b"", lambda: [text], len(text))


def _rule_suffix(rule: Rule) -> str:
    """Nothing for Life. A Life-like rule is spelled as in Catagolue's addresses: "/b36s23"."""
    if rule == LIFE:
        return ""
    return "/" + re.sub(r"^B([0-8]*)/S([0-8]*)$", r"b\1s\2", str(rule))


def prefix(population: int, cycle: Cycle) -> str:
    """The part of a code between its "x" and its "_", such as "s4", "p2" or "q4"."""
    if cycle.moves:
        return f"q{cycle.period}"
    return f"s{population}" if cycle.period == 1 else f"p{cycle.period}"


def canonical(start: Configuration, cycle: Cycle) -> str | None:
    """The apgcode of an object whose shortest cycle is `cycle`, or None if it is too large."""
    cells = start.cells
    _, _, width, height = cells.box or (0, 0, 0, 0)
    if (
        cells.population * cycle.period > limits.APGCODE_CELLS
        or max(width, height) > limits.APGCODE_SIDE
    ):
        return None
    # A code is read at generation 0, so of a rule that alternates only even phases will do.
    spellings = [
        _native.best_spelling(phase.cells.trim().tree, start.rule.symmetries)
        for phase in phases(start, cycle.period)
        if phase.parity == 0
    ]
    best = min(sorted(spellings), key=len)
    return f"x{prefix(cells.population, cycle)}_{best}"


def canonical_form(code: str, rule: Rule) -> str:
    """The canonical code of the object that `code` draws in any phase and orientation.

    A code that draws no cells, or no object of its period under this rule, is returned as it is.
    """
    from hashlife.formats.shared.reading import Reading

    if not re.fullmatch(CODE, code):
        return code
    start = read(Reading(f"{code}\n", code, rule)).configuration
    number = int(code[2 : code.index("_")])
    period = 1 if code.startswith("xs") else number
    cycle = cycle_within(start, period)
    if cycle is None:
        return code
    return canonical(start, cycle) or code
