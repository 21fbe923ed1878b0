"""The HashLife engine for Generations, History and Super rules between dead edges."""

from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine import packed, state_planes, walled
from hashlife.engine.protocol import UNLIMITED, Budget, Setback, Stretch
from hashlife.support.control import Control

fits = walled.fits


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by all of `count`."""
    planes = [*state_planes.to_planes(start), packed.walls(start, count)]
    rule = state_planes.packed_rule(start, walled=True)
    later = packed.evolve(planes, rule, start.generation, count, UNLIMITED, control)
    assert not isinstance(later, Setback)
    return Stretch(start.with_states(States.from_binary(later[:-1]), after=count))
