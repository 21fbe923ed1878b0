"""The HashLife engine for rule tables, on the plane."""

from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine import packed
from hashlife.engine.protocol import Budget, Setback, Stretch
from hashlife.rules.tables.rule import TableRule
from hashlife.support.control import Control


def fits(start: Configuration) -> bool:
    return True


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by all of `count`, or give up as the budget allows and not advance at all."""
    rule = start.rule
    assert isinstance(rule, TableRule)
    planes = start.states.binary((rule.states - 1).bit_length())
    later = packed.evolve(planes, rule.definition.packed, start.generation, count, budget, control)
    if isinstance(later, Setback):
        return Stretch(start, later)
    return Stretch(start.with_states(States.from_binary(later), after=count))
