"""What analysis can do under the rules that the two-state kernels do not run.

Splitting a pattern into objects needs those kernels. Any other rule can only be advanced, so all
that can be found is that the whole pattern comes back, state for state.
"""

from __future__ import annotations

from collections.abc import Hashable
from math import inf

from hashlife.analysis.markings import without_markings
from hashlife.analysis.periods import Repetition, cycle_between, first_to_repeat
from hashlife.configuration import Configuration
from hashlife.engine.running import leap
from hashlife.support import limits
from hashlife.support.control import Control, check_job

_FIRST_STRIDE = 4
_WORK = 2**24
"""Unless there is a limit, the search stops after this many generations times leaves."""
_LEAST_GENERATIONS = 512
"""However large the pattern is, it is run for this long."""
_MOST_GROWTH = 8
_SPARE_CELLS = 50_000
"""The search stops at that many times the first population, and this many more."""


def most_cells_studied(start: Configuration) -> int:
    return _MOST_GROWTH * start.cells.population + _SPARE_CELLS


def repetition_in_any_family(
    start: Configuration, limit: int | None, control: Control
) -> Repetition | None:
    """How the whole pattern comes to repeat, if it is seen to within the limits.

    Each round keeps a stride's worth of single generations, and then takes as many strides. One of
    those lands on a generation that was kept if the period is at most the stride squared.
    """
    end = start.generation + (limits.STUDIED_IN_ANY_FAMILY if limit is None else limit)
    work_left = _WORK + _LEAST_GENERATIONS * start.cells.leaves if limit is None else inf
    most_cells = most_cells_studied(start)
    now = start
    stride = _FIRST_STRIDE
    while True:
        kept: dict[Hashable, Configuration] = {}
        for index in range(2 * stride):
            check_job()
            shape = _shape(now)
            earlier = kept.get(shape)
            if earlier and (cycle := cycle_between(earlier, now)):
                return Repetition(first_to_repeat(start, earlier.generation, cycle.period), cycle)
            if index < stride:
                kept[shape] = now
            count = min(1 if index < stride else stride, end - now.generation)
            work_left -= count * now.cells.leaves
            if count == 0 or work_left < 0 or now.cells.population > most_cells:
                return None
            now = leap(now, count)
            control.reached(now.generation)
        stride *= 2


def _shape(now: Configuration) -> Hashable:
    """A number that is the same for two generations of which one repeats the other."""
    now = without_markings(now)
    x, y, _, _ = now.cells.box or (0, 0, 0, 0)
    board = now.rule.board
    dx = 0 if board and board.width else -x
    dy = 0 if board and board.height else -y
    return hash((now.parity, now.states.translate(dx, dy)))
