"""The least and the greatest rule in which a pattern goes through the same generations."""

from __future__ import annotations

from functools import cache

from hashlife import _native
from hashlife.configuration import Configuration
from hashlife.rules.neighbourhood import BY_SUFFIX, letter_of
from hashlife.rules.two_state import Conditions, TwoStateRule, every_letter

# Native code gives a 3x3 square as nine bits, in reading order.
_CENTRE = 4
_CLOCKWISE_FROM_NORTH = (1, 2, 5, 8, 7, 6, 3, 0)
_WHOLE_SQUARE = 0b111_111_111


class RuleRange:
    """Collects the situations that cells are in. A rule is free in all the others."""

    def __init__(self, rule: TwoStateRule) -> None:
        self._rule = rule
        self._counted = BY_SUFFIX[rule.neighbourhood]
        # B0 is never free, since it decides whether the background is live.
        self._squares = {0}

    def observe(self, phase: Configuration) -> None:
        squares = _native.neighbourhoods(phase.cells.tree)
        if self._background_is_live(phase):
            squares = [square ^ _WHOLE_SQUARE for square in squares]
        self._squares.update(squares)

    def _background_is_live(self, phase: Configuration) -> bool:
        """If it is, the stored cells are the dead ones."""
        return self._rule.has_b0 and (phase.parity == 1 or not self._rule.alternates)

    def totalistic(self) -> tuple[str, str] | None:
        """The ends of the range among rules without Hensel's letters, if the rule is one."""
        births, survivals = self._rule.births, self._rule.survivals
        if self._in_full(births) != births or self._in_full(survivals) != survivals:
            return None
        dead, live = self._conditions_met()
        return self._ends(self._in_full(dead), self._in_full(live))

    def isotropic(self) -> tuple[str, str] | None:
        """The ends of the range among rules with those letters, which need eight neighbours."""
        return None if self._rule.neighbourhood else self._ends(*self._conditions_met())

    def _conditions_met(self) -> tuple[Conditions, Conditions]:
        """Those that some dead cell has met, and those that some live cell has."""
        dead: set[tuple[int, str]] = set()
        live: set[tuple[int, str]] = set()
        for square in self._squares:
            neighbours = _arrangement(square) & self._counted
            condition = neighbours.bit_count(), letter_of(self._rule.neighbourhood)[neighbours]
            (live if square >> _CENTRE & 1 else dead).add(condition)
        return frozenset(dead), frozenset(live)

    def _ends(self, dead: Conditions, live: Conditions) -> tuple[str, str]:
        rule = self._rule
        every = every_letter(range(self._counted.bit_count() + 1), rule.neighbourhood)
        least = TwoStateRule(rule.births & dead, rule.survivals & live, rule.neighbourhood)
        greatest = TwoStateRule(
            rule.births | (every - dead), rule.survivals | (every - live), rule.neighbourhood
        )
        return str(least), str(greatest)

    def _in_full(self, conditions: Conditions) -> Conditions:
        """The same counts, each with every letter."""
        return every_letter({count for count, _ in conditions}, self._rule.neighbourhood)


@cache
def _arrangement(square: int) -> int:
    return sum((square >> bit & 1) << place for place, bit in enumerate(_CLOCKWISE_FROM_NORTH))
