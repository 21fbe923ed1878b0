"""Reads and writes Golly's macrocell format: see formats/macrocell.lark.

The root is centred on the origin, but with Golly's y one greater than the centre's: a root of side
2h has its top-left cell at (-h, 1 - h).
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from hashlife import _native
from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane, level_for
from hashlife.cells.states import MOST_STATES, States
from hashlife.formats.document import Document
from hashlife.formats.shared import compatibility, writing
from hashlife.formats.shared.writing import Content
from hashlife.support import grammars, limits
from hashlife.support.errors import DecodeError
from hashlife.support.text import brief, digits

if TYPE_CHECKING:
    from lark import Token

    from hashlife.formats.shared.reading import Reading


_LIFELIB_NUMBERING = re.compile(r"[ \t]*#CLL state-numbering (?!golly)")
_MOST_BYTES_A_NODE = 1500
"""A leaf of the store is the longest: sixteen lines of 8x8 cells, and five of numbers."""


def read(reading: Reading) -> Document:
    nodes = []
    timeline = None
    frames = []
    is_lifelibs = False
    for item in reading.parse("macrocell"):
        match grammars.kind(item):
            case "NODES":
                nodes.append(item)
            case "RULE":
                reading.set_rule(item, skip=2)
            case "GENERATION":
                reading.generation = reading.integer(item, skip=2)
            case "timeline":
                timeline = item
            case "frame":
                frames.append(item)
            case "NAME" | "AUTHOR":
                reading.set_field(item.type, item[2:])
            case "COMMENTS":
                is_lifelibs |= bool(_LIFELIB_NUMBERING.search(item))
                reading.add_comments(item, skipping=_LIFELIB_NUMBERING)
    root = _choose_frame(reading, timeline, frames) if timeline else None

    def decode(text: str) -> tuple[list[_native.Tree], int]:
        states = MOST_STATES if is_lifelibs else reading.states
        wanted = text if root is None else _up_to_node(text, root)
        decoded = _native.decode_macrocell(wanted, states, limits.TREE_LEVELS)
        if timeline is None:
            _check_has_root(text)
        return decoded

    trees, level = reading.decode(nodes, decode)
    cells = States.from_trees(trees, *_root_corner(level)).map(Plane.trim)
    return reading.document(_renumbered(reading, cells) if is_lifelibs else cells)


def _check_has_root(nodes: str) -> None:
    """Refuse a file that stops before its root.

    Children come before their parent, so the last node is then not the only one of its level.
    """
    # The text may be huge, so no part of it is copied.
    end = len(nodes)
    while end and nodes[end - 1].isspace():
        end -= 1
    start = nodes.rfind("\n", 0, end) + 1
    if start == 0:
        return
    level = re.match(r"[ \t]*[0-9]+[ \t]", nodes[start:end])
    if not level or nodes.startswith(level[0]) or nodes.rfind(f"\n{level[0]}", 0, start) >= 0:
        raise DecodeError("the file is cut short: no node holds all the others", end)


def _up_to_node(nodes: str, number: int) -> str:
    """The lines of nodes as far as the one with that number."""
    end = 0
    lines = re.finditer(r"\S.*\n", nodes)
    for _ in range(number):
        line = next(lines, None)
        if line is None:
            raise DecodeError(f"the file is cut short: it has no node {brief(number)}", end)
        end = line.end()
    return nodes[:end]


def _choose_frame(reading: Reading, timeline: Any, frames: list[Any]) -> int | None:
    """Record the generation of the frame to read, and return the number of its root.

    That is None for nodes after the last frame, which are at the generation that "#G" gives.
    """
    count_token, first_token, base_token, exponent_token = timeline.children
    step = _number(reading, base_token)
    if exponent_token:
        exponent = _number(reading, exponent_token)
        if exponent * (step - 1).bit_length() > limits.TREE_LEVELS:
            reason = f"the step between frames may be at most 2^{limits.TREE_LEVELS}"
            raise reading.error(reason, base_token.start_pos)
        step **= exponent
    count = _number(reading, count_token)
    if len(frames) < count and (reading.frame or 0) >= len(frames) - 1:
        reason = f"the file is cut short: it has {len(frames)} of its {brief(count)} frames"
        raise reading.error(reason, count_token.start_pos)
    if reading.frame is None or reading.frame >= len(frames):
        return None
    index, root = (_number(reading, token) for token in frames[reading.frame].children)
    reading.generation = _number(reading, first_token) + index * step
    return root


def _renumbered(reading: Reading, cells: States) -> States:
    """The cells in Golly's states, from those in which lifelib holds them."""
    layers: dict[int, Plane] = {}
    for number, layer in cells.layers().items():
        state = _state_for(reading, number)
        if not 0 < state < reading.states:
            reason = f"lifelib's state {number} is none of the rule's"
            raise reading.error(reason, reading.text.index("#CLL"))
        layers[state] = Plane.union_of([layer, layers[state]]) if state in layers else layer
    return States.from_layers(layers)


def _state_for(reading: Reading, number: int) -> int:
    """Golly's state for one of lifelib's, whose bits each have a meaning."""
    is_live = number & 1
    if reading.has_markings:
        # Above the bits for "live" and "once live", two more mark a cell in two ways.
        if number < 4:
            return 1 if is_live else 2
        if not is_live:
            return 4
        return 5 if number & 4 else 3
    if reading.file_rule.is_table or reading.file_states == 2:
        return number
    # Under Generations, a dying cell counts down to its death, above two bits for its kind.
    return 1 if is_live else reading.file_states - 1 - (number >> 2)


def _number(reading: Reading, token: Token) -> int:
    """Golly writes the numbers of a timeline with commas between the thousands."""
    return reading.integer(token.update(value=token.replace(",", "")))


def _root_corner(level: int) -> Cell:
    """The top-left cell of a root of that level."""
    half = 1 << (level - 1)
    return -half, 1 - half


def write(document: Document) -> Content:
    cells, rule, generation, state_bits = document.configuration
    x, y, width, height = cells.box or (0, 0, 1, 1)
    reach_from_centre = max(-x, x + width, 1 - y, y + height - 1)
    level = level_for(2 * reach_from_centre)
    lines = ["[M2] (hashlife)", f"#R {rule}"]
    if generation:
        longest = compatibility.GOLLY_MACROCELL_LINE
        lines += compatibility.whole_or_hidden(f"#G {digits(generation)}", longest)
    lines += writing.comment_lines(writing.note_lines(document.notes, "#N ", "#O ", "#C "))
    head = writing.preamble(lines)
    trees = document.configuration.states.trees(*_root_corner(level), level)
    # Golly reads no 8x8 leaves under a rule table, even if that has only two states.
    is_table = rule.is_table and not rule.refusal
    with_states = bool(state_bits) or rule.states > 2 or is_table

    def nodes() -> Iterator[bytes]:
        return iter(
            _native.MacrocellPieces(trees, with_states, writing.PIECE_BYTES).next_piece, b""
        )

    # With states, one node of the store may be written many times, beside different others.
    most_bytes = limits.FILE_BYTES
    if not with_states:
        most_bytes = _native.statistics()[0] * _MOST_BYTES_A_NODE
    return Content(head, nodes, most_bytes, writing.rule_table(rule, "#T "))
