"""Reads apgcodes: see formats/apgcode.lark."""

from hashlife.formats.reading import Reading
from hashlife.pattern import Pattern
from hashlife.plane import Plane

STRIP_HEIGHT = 5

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
