"""Generations rules, in which a cell that does not survive fades through further states.

Only state 1 counts as a live neighbour, and only state 0 can be born.
"""

from __future__ import annotations

from hashlife.cells.states import MOST_STATES
from hashlife.rules.extended import ExtendedRule, respelled
from hashlife.rules.families import check_plain
from hashlife.rules.protocol import Colour, Rule
from hashlife.rules.two_state import TwoStateRule
from hashlife.support.errors import RuleError


class GenerationsRule(ExtendedRule):
    family = "Generations"

    def __str__(self) -> str:
        base = self.base.on(None)
        if isinstance(base, TwoStateRule):
            births, survivals = base.lists
            text = f"{survivals}/{births}/{self.states}{base.neighbourhood}"
        else:
            text = f"{respelled(base)}/{self.states}"
        return f"{text}{self.board or ''}"

    @property
    def colours(self) -> tuple[Colour, ...]:
        return fading_colours(self.states)


def fading_colours(states: int) -> tuple[Colour, ...]:
    """The customary colours: on black, from red for state 1 to yellow for the last."""
    steps = max(states - 2, 1)
    return ((0, 0, 0), *((255, 255 * step // steps, 0) for step in range(states - 1)))


def extend(base: Rule, states: int) -> Rule:
    """The rule that is spelled as `base` and a number of states. With two, no cell fades."""
    base = respelled(base)
    if not 2 <= states <= MOST_STATES:
        raise RuleError(f"a Generations rule has from 2 to {MOST_STATES} states")
    if states == 2:
        return base
    check_plain(base, "Generations")
    if getattr(base, "has_b0", False):
        raise RuleError("a Generations rule cannot have B0")
    return GenerationsRule(base, states)
