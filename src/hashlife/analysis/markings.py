"""Takes away those markings of History and Super rules that have no bearing on a pattern's fate."""

from __future__ import annotations

from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration

_BARREN = 8
"""The lowest of the dead states of a Super rule on which nothing is born beside a boundary."""


def without_markings(start: Configuration) -> Configuration:
    """The plainest configuration that has the same live cells, now and in every later generation.

    Most often that is the live cells under the base rule. Boundary cells kill their neighbours, so
    if there are any, they stay, and the rule does too. So does a marking that stops a birth beside
    one. Under a rule with no markings, nothing changes.
    """
    if not start.rule.has_markings:
        return start
    from hashlife.engine.running import advance
    from hashlife.rules.families.marked import BOUNDARY

    layers = {1: live_cells(start), BOUNDARY: start.states.layer(BOUNDARY)}
    if not layers[BOUNDARY]:
        return Configuration(layers[1], start.rule.without_markings, start.generation)
    plain = start.with_states(States.from_layers(layers))
    if start.states.highest < _BARREN:
        return plain
    # A boundary wipes such markings out at once, so they can only stop the very next births.
    stopped = live_cells(advance(plain, 1)) - live_cells(advance(start, 1))
    return start.with_states(States.from_layers(layers | {_BARREN: stopped}))


def live_cells(now: Configuration) -> Plane:
    """The cells that are not in state 0, apart from the dead ones that are only marked."""
    return now.states.odd() if now.rule.has_markings else now.cells


def live_states(now: Configuration) -> States:
    """The same cells with their states, of which a rule with markings has only one."""
    return States(live_cells(now)) if now.rule.has_markings else now.states


def live_population(now: Configuration) -> int:
    return live_cells(now).population
