"""The HashLife engine for Generations, History and Super rules, on the plane."""

from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine import hashing, packed, state_planes
from hashlife.engine.protocol import Budget, Setback, Stretch
from hashlife.support.control import Control

_MOST_CHAOS = 0.2
"""A packed square covers a quarter of the cells or fewer, so the tiles gain on HashLife sooner."""

fits = hashing.fits


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by all of `count`, or give up as the budget allows and not advance at all."""
    planes = state_planes.to_planes(start)
    rule = state_planes.packed_rule(start, walled=False)
    budget = budget._replace(chaos=min(budget.chaos, _MOST_CHAOS))
    later = packed.evolve(planes, rule, start.generation, count, budget, control)
    if isinstance(later, Setback):
        return Stretch(start, later)
    return Stretch(start.with_states(States.from_binary(later), after=count))
