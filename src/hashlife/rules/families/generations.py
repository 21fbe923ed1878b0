"""Generations rules, in which a cell that does not survive fades through further states.

Only state 1 counts as a live neighbour, and only state 0 can be born.
"""

from __future__ import annotations

from functools import cached_property

from hashlife import _native
from hashlife.cells.states import MOST_STATES, States
from hashlife.rules.families.extended import ExtendedRule
from hashlife.rules.families.life_like import spell
from hashlife.rules.rule import Colour, Rule, check_plain
from hashlife.support.errors import RuleError


class GenerationsRule(ExtendedRule):
    family = "Generations"

    def __str__(self) -> str:
        base = self.base.on(None)
        if lists := base.births_and_survivals:
            births, survivals = (spell(each, base.neighbourhood) for each in lists)
            text = f"{survivals}/{births}/{self.states}{base.neighbourhood}"
        else:
            text = f"{base.respelled()}/{self.states}"
        return f"{text}{self.board or ''}"

    @cached_property
    def colours(self) -> tuple[Colour, ...]:
        return fading_colours(self.states)

    def state_kernel(self, cells: States) -> _native.StateRule:
        return self._kernel(_native.StateFamily.GENERATIONS, self.states)


def fading_colours(states: int) -> tuple[Colour, ...]:
    """The customary colours: on black, from red for state 1 to yellow for the last."""
    steps = max(states - 2, 1)
    return ((0, 0, 0), *((255, 255 * step // steps, 0) for step in range(states - 1)))


def extend(base: Rule, states: int) -> Rule:
    """The rule that is spelled as `base` and a number of states. With two, no cell fades."""
    base = base.respelled()
    if not 2 <= states <= MOST_STATES:
        raise RuleError(f"a Generations rule has from 2 to {MOST_STATES} states")
    if states == 2:
        return base
    check_plain(base, "Generations")
    if base.has_b0:
        raise RuleError("a Generations rule cannot have B0")
    return GenerationsRule(base, states)
