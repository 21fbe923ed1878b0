"""The colours of a rule's states, and the inks that they get in a palette."""

from __future__ import annotations

from functools import lru_cache
from math import dist

from hashlife.cells.states import MOST_STATES
from hashlife.render.themes import BACKGROUND, FIRST_INK, Colour, Palette, Theme, blend
from hashlife.rules.rule import Rule

STATE_INKS = 232
"""The most inks that states may have. The rest of a palette is left for a trail and a caption."""

_LEAST_DISTANCE = 72
"""How far from the background a colour must be, as red, green and blue, to be seen on it."""
_MOST_BRIGHTNESS = 215
_STEPS_TO_TEXT = 16


def colours_of(rule: Rule, states: int, theme: Theme) -> Palette:
    """The colour of each state from 1 on: the rule's own, or if it has too few the theme's."""
    if rule.colours is None or len(rule.colours) < states:
        return theme.for_states(states - 1)
    return _all_visible(tuple(rule.colours[1:]), theme)


@lru_cache(maxsize=16)
def _all_visible(colours: Palette, theme: Theme) -> Palette:
    return tuple(_visible(colour, theme) for colour in colours)


def _visible(colour: Colour, theme: Theme) -> Colour:
    """The colour, moved towards that of text if it would be lost on the background."""
    shares = (step / _STEPS_TO_TEXT for step in range(_STEPS_TO_TEXT + 1))
    shades = (blend([colour, theme.text], share) for share in shares)
    return next(shade for shade in shades if _stands_out(shade, theme.background))


def _stands_out(colour: Colour, background: Colour) -> bool:
    # Pure yellow is far from white, and yet can hardly be seen on it.
    is_glare = min(_brightness(colour), _brightness(background)) > _MOST_BRIGHTNESS
    return dist(colour, background) >= _LEAST_DISTANCE and not is_glare


def _brightness(colour: Colour) -> float:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue


@lru_cache(maxsize=16)
def inks_by_state(colours: Palette) -> bytes:
    """The ink of each state. One that has no ink of its own takes the nearest in colour."""
    own = range(min(len(colours), STATE_INKS))
    borrowed = (
        min(own, key=lambda index: dist(colours[index], colour)) for colour in colours[STATE_INKS:]
    )
    inks = bytes([BACKGROUND, *(FIRST_INK + index for index in (*own, *borrowed))])
    return inks.ljust(MOST_STATES, inks[-1:])
