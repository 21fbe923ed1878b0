"""apgcodes: see formats/apgcode.lark."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator

from hashlife import limits
from hashlife.engine.clock import Cycle
from hashlife.engine.law import Law
from hashlife.errors import ArgumentError, LimitError
from hashlife.formats.reading import Reading
from hashlife.pattern import Pattern
from hashlife.plane import Cell, Plane

STRIP_HEIGHT = 5
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_LONGEST_GAP = 4 + len(_DIGITS) - 1

CODE = r"x[spq][0-9]+_[0-9a-z]*"
"""What a code looks like."""
CELLLESS_CODE = r"(yl[0-9]+|ov|zz)_\w+|PATHOLOGICAL"
"""What names a kind of object, such as a puffer, without giving its cells."""


def read(reading: Reading) -> Pattern:
    _, *strips = reading.parse("apgcode")
    cells = []
    for number, strip in enumerate(strips):
        x, top = 0, number * STRIP_HEIGHT
        for token in strip.children:
            if token.type == "GAP":
                x += {"w": 2, "x": 3}.get(token) or 4 + int(token[1], 36)
                continue
            for column in token:
                cells += [(x, top + y) for y in range(STRIP_HEIGHT) if int(column, 32) >> y & 1]
                x += 1
    return reading.unplaced_pattern(Plane.of(cells))


def write(pattern: Pattern) -> bytes:
    law = Law.at(pattern._rule.runnable().on(None), pattern.generation)
    cycle = law.cycle_within(pattern._cells, limits.APGCODE_PERIOD)
    if cycle is None:
        raise ArgumentError(
            "only a still life, an oscillator or a spaceship has an apgcode, and this pattern does "
            f"not come back within {limits.APGCODE_PERIOD:,} generations"
        )
    code = canonical(pattern._cells, law, cycle)
    if code is None:
        raise LimitError("the pattern is too large for an apgcode")
    return f"{code}\n".encode()


def prefix(population: int, cycle: Cycle) -> str:
    """What follows the "x"."""
    if cycle.dx or cycle.dy:
        return f"q{cycle.period}"
    return f"s{population}" if cycle.period == 1 else f"p{cycle.period}"


def canonical(cells: Plane, law: Law, cycle: Cycle) -> str | None:
    """The code of cells that have that least cycle, or None if they are too large for one."""
    _, _, width, height = cells.box or (0, 0, 0, 0)
    if (
        cells.population * cycle.period > limits.APGCODE_CELLS
        or max(width, height) > limits.APGCODE_SIDE
    ):
        return None
    # A code is read at generation 0, so of a rule that alternates only even phases will do.
    phases = list(law.phases(cells, cycle.period))[law.parity :: 1 + law.rule.alternates]
    spellings = (
        _spell(image)
        for phase in phases
        for image in _orientations(list(phase), hexagonal=law.rule.neighbourhood == "H")
    )
    best = min(spellings, key=lambda spelling: (len(spelling), spelling))
    return f"x{prefix(cells.population, cycle)}_{best}"


def _orientations(cells: Collection[Cell], *, hexagonal: bool) -> Iterator[list[Cell]]:
    """Those in which the cells behave the same."""
    for sx, sy in [(1, 1), (-1, -1)] if hexagonal else [(1, 1), (-1, -1), (1, -1), (-1, 1)]:
        yield [(sx * x, sy * y) for x, y in cells]
        yield [(sy * y, sx * x) for x, y in cells]


def _spell(cells: Collection[Cell]) -> str:
    if not cells:
        return "0"
    left, top = map(min, zip(*cells, strict=True))
    strips: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for x, y in cells:
        strip, row = divmod(y - top, STRIP_HEIGHT)
        strips[strip][x - left] |= 1 << row
    return "z".join(_spell_strip(strips[strip]) for strip in range(max(strips) + 1))


def _spell_strip(columns: dict[int, int]) -> str:
    text, reached = "", 0
    for x in sorted(columns):
        longest, rest = divmod(x - reached, _LONGEST_GAP)
        gap = ("", "0", "w", "x")[rest] if rest < 4 else "y" + _DIGITS[rest - 4]
        text += "yz" * longest + gap + _DIGITS[columns[x]]
        reached = x + 1
    return text
