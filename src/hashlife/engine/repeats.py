"""Tells whether a run has come back to an earlier state. It runs nothing itself."""

from __future__ import annotations

from hashlife.cells.cycle import Cycle
from hashlife.configuration import Configuration


class Landmark:
    """Brent's method: each state is compared with one that is saved at ever longer intervals."""

    def __init__(self, start: Configuration) -> None:
        self.saved = start
        self._visits = 0

    def visit(self, now: Configuration) -> None:
        """Take note of a state that has been compared."""
        self._visits += 1
        if self._visits.bit_count() == 1:
            self.saved = now


def cycle_between(earlier: Configuration, later: Configuration) -> Cycle | None:
    """How the later cells repeat the earlier ones, if they do so in a way that must go on."""
    if later.parity != earlier.parity or later.cells.population != earlier.cells.population:
        return None
    displacement = later.states.offset_from(earlier.states)
    if displacement is None:
        return None
    dx, dy = displacement
    free_x, free_y = free_axes(later)
    if (dx and not free_x) or (dy and not free_y):
        return None
    return Cycle(later.generation - earlier.generation, dx, dy)


def free_axes(start: Configuration) -> tuple[bool, bool]:
    """Whether the cells would act the same if moved along the x axis, and along the y axis."""
    board = start.rule.board
    return board.free_axes if board else (True, True)
