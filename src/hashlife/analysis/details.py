"""The figures by which LifeWiki describes a still life, an oscillator or a spaceship."""

from __future__ import annotations

import warnings
from dataclasses import replace
from functools import cache
from itertools import pairwise

from hashlife import _native
from hashlife.analysis.markings import live_cells, live_states
from hashlife.analysis.results import Identity
from hashlife.cells.box import Box, encloses, enclosing
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine.running import leap, phases
from hashlife.rules.families.life_like import TwoStateRule, every_letter
from hashlife.rules.neighbourhood import BY_SUFFIX, letter_of
from hashlife.rules.orientations import oriented
from hashlife.rules.rule import Conditions
from hashlife.support import limits
from hashlife.support.control import UNWATCHED, Control
from hashlife.support.errors import HashlifeWarning

_PARTS_OF_A_PERIOD = (6, 4, 3, 2)
"""A turn or reflection of a square or hexagonal grid comes full circle in so many repeats."""

# Native code gives a 3x3 square as nine bits, in reading order.
_CENTRE = 4
_CLOCKWISE_FROM_NORTH = (1, 2, 5, 8, 7, 6, 3, 0)
_WHOLE_SQUARE = 0b111_111_111


def add_details(identity: Identity, start: Configuration, control: Control = UNWATCHED) -> Identity:
    """The identity of those cells, which are periodic, with its details filled in.

    Every phase must be looked at, so past a limit there is only a warning and no figure.
    """
    assert identity.period
    period = identity.period
    moves = identity.displacement != (0, 0)
    if period > limits.DETAILS_PERIOD or period * start.cells.population > limits.DETAILS_CELLS:
        message = (
            f"details are left out for a period over {limits.DETAILS_PERIOD:,}, "
            f"or a population times period over {limits.DETAILS_CELLS:,}"
        )
        warnings.warn(message, HashlifeWarning, stacklevel=2)
        return identity

    lists = start.rule.births_and_survivals
    rule_range = _RuleRange(TwoStateRule(*lists, start.rule.neighbourhood)) if lists else None
    changes = 0
    rotor = Plane.of([])
    extent = start.cells.box
    for phase, following in pairwise(phases(start, period + 1)):
        control.reached(phase.generation)
        changed = _changed(live_states(phase), live_states(following))
        changes += changed.population
        extent = enclosing([extent, phase.cells.box])
        if changed and not moves:
            rotor = rotor | changed if rotor else changed
        if rule_range:
            rule_range.observe(phase, period)

    # Where the background blinks, every cell of the plane changes.
    has_heat = not start.rule.alternates
    has_rotor = has_heat and not moves
    stator = (live_cells(start) - rotor).population
    # A board's edges break the symmetries, and give cells other neighbours than they seem to have.
    is_in_the_open = _is_clear_of_edges(start, extent)
    totalistic = isotropic = None
    if rule_range and is_in_the_open:
        totalistic = rule_range.totalistic()
        isotropic = rule_range.isotropic()
    min_rule, max_rule = totalistic or isotropic or (None, None)
    min_isotropic_rule, max_isotropic_rule = isotropic or (None, None)
    return replace(
        identity,
        heat=changes / period if has_heat else None,
        volatility=rotor.population / (rotor.population + stator) if has_rotor else None,
        rotor=rotor.population if has_rotor else None,
        stator=stator if has_rotor else None,
        mod=_mod(start, period) if is_in_the_open else None,
        min_rule=min_rule,
        max_rule=max_rule,
        min_isotropic_rule=min_isotropic_rule,
        max_isotropic_rule=max_isotropic_rule,
    )


def _changed(before: States, after: States) -> Plane:
    """The cells whose states differ."""
    count = max(len(before.bits), len(after.bits)) + 1
    digits = zip(before.binary(count), after.binary(count), strict=True)
    return Plane.union_of(old ^ new if old and new else old or new for old, new in digits)


def _is_clear_of_edges(start: Configuration, extent: Box | None) -> bool:
    """Whether nothing within reach of the cells, in any phase, is off the board."""
    board = start.rule.board
    if board is None or extent is None:
        return True
    reached = extent.grown(start.rule.reach, start.rule.reach)
    x, y, width, height = board.box
    if width == 0:
        x, width = reached.x, reached.width
    if height == 0:
        y, height = reached.y, reached.height
    return encloses(Box(x, y, width, height), reached)


def _mod(start: Configuration, period: int) -> int:
    times = [period // parts for parts in _PARTS_OF_A_PERIOD if period % parts == 0]
    for time in filter(start.keeps_parity, times):
        later = live_states(leap(start, time))
        for symmetry in start.rule.symmetries:
            if oriented(live_states(start), symmetry).offset_from(later):
                return time
    return period


class _RuleRange:
    """The least and the greatest rule in which a pattern goes through the same generations.

    It collects the situations that cells are in. A rule is free in all the others.
    """

    def __init__(self, rule: TwoStateRule) -> None:
        self._rule = rule
        self._counted = BY_SUFFIX[rule.neighbourhood]
        # B0 is never free, since it decides whether the background is live.
        self._squares = {0}

    def observe(self, phase: Configuration, period: int) -> None:
        squares = _native.neighbourhoods(phase.cells.tree)
        # After an odd period, the same cells stand on the other background if that blinks.
        for generation in (phase.generation, phase.generation + period):
            inverted = _WHOLE_SQUARE if self._background_is_live(generation) else 0
            self._squares.update(square ^ inverted for square in squares)

    def _background_is_live(self, generation: int) -> bool:
        """If it is, the stored cells are the dead ones."""
        return self._rule.keeps_live_background or (self._rule.has_b0 and generation % 2 == 1)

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
