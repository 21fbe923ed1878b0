"""An ant's cells as a pattern file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hashlife import _native, formats, limits
from hashlife.errors import ArgumentError, LimitError
from hashlife.formats import writing
from hashlife.plane import Box, level_for
from hashlife.text import brief, digits, quoted

if TYPE_CHECKING:
    from hashlife.ant import Ant


def check_format(ant: Ant, format: str) -> None:
    if ant.colours > 2 and format != "rle":
        raise ArgumentError(
            f"this rule has {ant.colours} colours, so its cells can be written only as RLE, "
            f"not as {quoted(format)}"
        )


def encode(ant: Ant, format: str) -> bytes:
    check_format(ant, format)
    if ant.colours == 2:
        return formats.encode(ant.to_pattern().with_notes(comments=_comments(ant)), format)
    return _multi_state_rle(ant)


def _comments(ant: Ant) -> list[str]:
    return [
        f"Ant rule {ant.rule}, step {digits(ant.steps)}",
        *(f"Ant at {digits(x)},{digits(y)},{heading}" for x, y, heading in ant.ants),
    ]


def _multi_state_rle(ant: Ant) -> bytes:
    x, y, width, height = ant.bounding_box or Box(0, 0, 0, 0)
    if ant.population > limits.LISTED_CELLS:
        raise _too_large(f"it has {brief(ant.population)} cells")
    if max(width, height) >= _native.NUMBER_LIMIT:
        raise _too_large(f"its box is {brief(width)} by {brief(height)}")
    head = writing.preamble(
        [
            f"#CXRLE Pos={digits(x)},{digits(y)}",
            *(f"#C {comment}" for comment in _comments(ant)),
            f"x = {width}, y = {height}, rule = {ant._scene.rule.golly_name}",
        ]
    )
    level = level_for(max(width, height, 1))
    trees = {colour: plane.reframe(x, y, level).tree for colour, plane in ant._layers().items()}
    return head + _native.encode_layers(trees, writing.room_after(head))


def _too_large(reason: str) -> LimitError:
    return LimitError(f"the pattern is too large for multi-state RLE: {reason}")
