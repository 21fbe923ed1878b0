"""The HashLife engine for a rule table on a board or strip whose edges are dead."""

from hashlife import _native
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine import packed, walled
from hashlife.engine.protocol import UNLIMITED, Budget, Setback, Stretch
from hashlife.rules.tables.rule import TableRule
from hashlife.support.control import Control

fits = walled.fits


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by all of `count`."""
    rule = start.rule
    assert isinstance(rule, TableRule)
    planes = [*start.states.binary(_native.WALL_PLANE), packed.walls(start, count)]
    later = packed.evolve(
        planes, rule.definition.packed, start.generation, count, UNLIMITED, control
    )
    assert not isinstance(later, Setback)
    return Stretch(start.with_states(States.from_binary(later[:-1]), after=count))
