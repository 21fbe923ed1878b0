"""The tile engine's short way, for cells within one tile: see native/engines/patch/patch.hpp."""

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine import statistics
from hashlife.support import settings


def run(start: Configuration, count: int) -> Configuration:
    """Advance by `count`, or for as long as the cells fit in a patch, which may be not at all."""
    cells, rule, generation, _ = start
    outcome = _native.run_patch(cells.tree, rule.compiled(start.parity), count, settings.kernel())
    if outcome is None:
        return start
    tree, dx, dy, done = outcome
    statistics.generations_by_engine["tiles"] += done
    return Configuration(Plane(tree, cells.x + dx, cells.y + dy), rule, generation + done)
