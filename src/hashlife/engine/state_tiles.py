"""The tile engine for Generations, History and Super rules."""

from hashlife import _native
from hashlife.configuration import Configuration
from hashlife.engine import state_planes, tiles
from hashlife.engine.protocol import Budget, Stretch
from hashlife.support.control import Control


def fits(start: Configuration) -> bool:
    return tiles.fits(start, state_planes.native_rule(start).planes)


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by `count`, or for about the budget's seconds if the end is far off by then."""
    cells = start.cells
    tiles.check_size(cells)
    planes, done, _ = _native.run_state_tiles(
        state_planes.to_trees(start, cells.x, cells.y, cells.tree.level),
        state_planes.native_rule(start),
        min(count, tiles.MOST_GENERATIONS),
        budget.seconds,
        control.native_run(start.generation),
    )
    return Stretch(start.with_states(state_planes.from_trees(planes, cells.x, cells.y), after=done))
