"""Golly's macrocell format: see formats/macrocell.lark.

The root is centred on the origin, but with Golly's y one greater than the centre's: a root of side
2h has its top-left cell at (-h, 1 - h).
"""

from hashlife import _native, limits
from hashlife.formats import writing
from hashlife.formats.reading import Reading
from hashlife.pattern import Pattern
from hashlife.plane import Plane, level_for
from hashlife.text import digits


def read(reading: Reading) -> Pattern:
    nodes = []
    for token in reading.parse("macrocell"):
        match token.type:
            case "NODES":
                nodes.append(token)
            case "RULE":
                reading.set_rule(token, skip=2)
            case "GENERATION":
                reading.generation = reading.integer(token, skip=2)
            case _:
                reading.hash_note(token)
    tree, level = reading.decode(
        nodes, lambda text: _native.decode_macrocell(text, reading.history, limits.TREE_LEVELS)
    )
    half = 1 << level - 1
    return reading.pattern(Plane(tree, -half, 1 - half).trim())


def write(pattern: Pattern) -> bytes:
    x, y, width, height = pattern.bounding_box or (0, 0, 1, 1)
    level = level_for(2 * max(-x, x + width, 1 - y, y + height - 1))
    half = 1 << level - 1
    lines = ["[M2] (hashlife)", f"#R {pattern.rule}"]
    if pattern.generation:
        lines.append(f"#G {digits(pattern.generation)}")
    head = writing.preamble([*lines, *writing.note_lines(pattern, "#N ", "#O ", "#C ")])
    tree = pattern._cells.reframe(-half, 1 - half, level).tree
    return head + _native.encode_macrocell(tree, writing.room_after(head))
