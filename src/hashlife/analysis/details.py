"""The figures by which LifeWiki describes a still life, an oscillator or a spaceship."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from itertools import pairwise

from hashlife.analysis.markings import live_cells
from hashlife.analysis.rule_range import RuleRange
from hashlife.cells.box import Box, encloses, enclosing
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration, has_markings
from hashlife.engine.running import leap, phases
from hashlife.rules.orientations import oriented
from hashlife.rules.two_state import TwoStateRule
from hashlife.support import limits
from hashlife.support.control import UNWATCHED, Control
from hashlife.support.errors import HashlifeWarning

_PARTS_OF_A_PERIOD = (6, 4, 3, 2)
"""A turn or reflection of a square or hexagonal grid comes full circle in so many repeats."""


@dataclass(frozen=True)
class Details:
    """The figures of a periodic object. One that does not apply is None."""

    heat: float | None = None
    """How many cells change in a generation, on average."""
    volatility: float | None = None
    """The rotor's share of the rotor and the stator together."""
    rotor: int | None = None
    """How many cells change at some time. A spaceship has no rotor or stator."""
    stator: int | None = None
    """How many cells are live and never change."""
    mod: int | None = None
    """The generations until it is first itself again, perhaps turned or reflected."""
    min_rule: str | None = None
    """The rule with the fewest births and survivals in which it has the same phases.

    It has Hensel's letters only if the pattern's own rule does.
    """
    max_rule: str | None = None
    """The same, with the most."""
    min_isotropic_rule: str | None = None
    """As `min_rule`, among the rules with Hensel's letters."""
    max_isotropic_rule: str | None = None


def details_of(start: Configuration, cycle: Cycle, control: Control = UNWATCHED) -> Details:
    """The details of cells whose least cycle is `cycle`.

    Every phase must be looked at, so past a limit there is only a warning and no figure.
    """
    period = cycle.period
    if period > limits.DETAILS_PERIOD or period * start.cells.population > limits.DETAILS_CELLS:
        message = (
            f"details are left out for a period over {limits.DETAILS_PERIOD:,}, "
            f"or a population times period over {limits.DETAILS_CELLS:,}"
        )
        warnings.warn(message, HashlifeWarning, stacklevel=2)
        return Details()

    rule_range = RuleRange(start.rule) if isinstance(start.rule, TwoStateRule) else None
    changes = 0
    rotor = Plane.of([])
    extent = start.cells.box
    for phase, following in pairwise(phases(start, period + 1)):
        control.reached(phase.generation)
        changed = _changed(_live_states(phase), _live_states(following))
        changes += changed.population
        extent = enclosing([extent, phase.cells.box])
        if changed and not cycle.moves:
            rotor = rotor | changed if rotor else changed
        if rule_range:
            rule_range.observe(phase)

    # Where the background blinks, every cell of the plane changes.
    has_heat = not start.rule.alternates
    has_rotor = has_heat and not cycle.moves
    stator = (live_cells(start) - rotor).population
    # A board's edges break the symmetries, and give cells other neighbours than they seem to have.
    is_in_the_open = _is_clear_of_edges(start, extent)
    totalistic = isotropic = None
    if rule_range and is_in_the_open:
        totalistic = rule_range.totalistic()
        isotropic = rule_range.isotropic()
    min_rule, max_rule = totalistic or isotropic or (None, None)
    min_isotropic_rule, max_isotropic_rule = isotropic or (None, None)
    return Details(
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


def _live_states(now: Configuration) -> States:
    return States(live_cells(now)) if has_markings(now.rule) else now.states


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
        later = _live_states(leap(start, time))
        for symmetry in start.rule.symmetries:
            if oriented(_live_states(start), symmetry).offset_from(later):
                return time
    return period
