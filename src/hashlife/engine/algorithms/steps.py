"""Short steps on the plane, which measure the cells as they go: see native/engines/steps/steps.hpp.

They are for a series of runs of up to `LONGEST` generations each, and are called directly.
"""

from __future__ import annotations

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine import statistics
from hashlife.support import settings
from hashlife.support.errors import MemoryLimitError

LONGEST = _native.LONGEST_STEP
FARTHEST = 2**60
"""Native code can count the generations and coordinates that are below this."""


def runs(start: Configuration, every: int) -> bool:
    """Whether to take steps of that length. Forcing an engine rules them out."""
    rule = start.rule
    return every <= LONGEST and rule.is_plain and rule.board is None and settings.engine() == "auto"


def run(
    start: Configuration, every: int, most: int, seconds: float
) -> tuple[Configuration, _native.Outlines | None]:
    """Advance by `every` generations up to `most` times, and outline the cells after each time.

    It stops after about that many seconds, and does nothing if the cells are too many or too far.
    """
    cells, rule, generation, _ = start
    if generation < 0 or max(abs(cells.x), abs(cells.y), generation) >= FARTHEST:
        return start, None
    at_a_time = min(LONGEST // every, most)
    try:
        tree, x, y, outlines = _native.take_steps(
            cells.tree,
            cells.x,
            cells.y,
            rule.compiled(0),
            generation,
            every * at_a_time,
            every,
            most // at_a_time,
            seconds,
            settings.kernel(),
        )
    except MemoryLimitError:
        return start, None
    if not outlines:
        return start, None
    population, left, top, width, height = outlines[len(outlines) - 1]
    box = Box(left, top, width, height) if population else None
    done = every * len(outlines)
    statistics.generations_by_engine["hashlife"] += done
    later = Plane(tree, x, y).known_to_have(population, box)
    return Configuration(later, rule, generation + done), outlines
