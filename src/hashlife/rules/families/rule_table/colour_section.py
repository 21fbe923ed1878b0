"""Reads a rule file's @COLORS section."""

from __future__ import annotations

import re
from typing import Any

from hashlife.rules.families.rule_table.source import Source
from hashlife.rules.rule import Colour

# Golly's colours for the states that a file leaves out.
_BACKGROUND = (48, 48, 48)
_FIRST = (255, 0, 0)
_LAST = (255, 255, 0)


def read_colours(section: Any, states: int, source: Source) -> tuple[Colour, ...]:
    """A colour for every state. A line for a state that the rule lacks is ignored."""
    colours = [_BACKGROUND, *_gradient(_FIRST, _LAST, states - 1)]
    invalid = []
    for line in section.children:
        leading = re.split(r"[^0-9 \t,]", line, maxsplit=1)[0]
        numbers = [min(float(word), 256) for word in re.findall(r"[0-9]+", leading)[:6]]
        is_gradient = len(numbers) == 6
        if max(numbers if is_gradient else numbers[1:4]) > 255:
            invalid.append(line)
        elif is_gradient:
            colours[1:] = _gradient(_colour(numbers[:3]), _colour(numbers[3:]), states - 1)
        elif numbers[0] < states:
            colours[int(numbers[0])] = _colour(numbers[1:4])
    if invalid:
        source.warn(invalid[0].start_pos, "ignored any colour with a part that is over 255")
    return tuple(colours)


def _colour(parts: list[float]) -> Colour:
    red, green, blue = map(round, parts)
    return red, green, blue


def _gradient(first: Colour, last: Colour, count: int) -> list[Colour]:
    shares = [index / max(count - 1, 1) for index in range(count)]
    ends = list(zip(first, last, strict=True))
    return [_colour([start + share * (end - start) for start, end in ends]) for share in shares]
