"""The value that engines, analysis, formats and rendering pass between them."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, NamedTuple

from hashlife.cells.box import encloses
from hashlife.cells.plane import Plane
from hashlife.cells.states import MOST_STATES, States
from hashlife.rules.rule import Rule
from hashlife.support.errors import ArgumentError, HashlifeWarning, RuleError
from hashlife.support.text import brief, quoted

if TYPE_CHECKING:
    from hashlife.rules.board import Board


class Configuration(NamedTuple):
    """Cells under a rule, at some generation. If the rule has a board, they all lie on it."""

    cells: Plane
    """The cells that are not in state 0."""
    rule: Rule
    generation: int = 0
    state_bits: tuple[Plane, ...] = ()
    """Which states they are in, as `States.bits`. With no planes, all are in state 1."""

    @staticmethod
    def of(cells: Plane, rule: Rule, generation: int = 0) -> Configuration:
        """A configuration of cells that may lie anywhere. Any off the board are refused."""
        check_fits(cells, rule.board)
        return Configuration(cells, rule, generation)

    @staticmethod
    def of_states(states: States, rule: Rule, generation: int = 0) -> Configuration:
        """As `of`, for cells in any states."""
        check_fits(states.cells, rule.board)
        return Configuration(states.cells, rule, generation, states.bits)

    @property
    def states(self) -> States:
        """The cells with their states."""
        return States(self.cells, self.state_bits)

    @property
    def parity(self) -> int:
        """Which of the rule's tables applies now. It is always 0 unless the rule alternates."""
        return self.generation % 2 if self.rule.alternates else 0

    def keeps_parity(self, generations: int) -> bool:
        """Whether the same cells would mean the same thing that many generations later."""
        return generations % 2 == 0 or not self.rule.alternates

    def with_cells(self, cells: Plane, *, after: int = 0) -> Configuration:
        """Other cells on the same board, all in state 1, now or `after` some generations."""
        return Configuration(cells, self.rule, self.generation + after)

    def with_states(self, states: States, *, after: int = 0) -> Configuration:
        """As `with_cells`, for cells in any states."""
        return Configuration(states.cells, self.rule, self.generation + after, states.bits)

    def under(self, rule: Rule) -> Configuration:
        """The same cells under another rule, which must have their states.

        The markings of a History or Super rule mean nothing to other rules, so only the live cells
        go over to those. Cells off the board are refused.
        """
        states = self.states
        if states.bits and self.rule.has_markings and not rule.has_markings:
            message = f"the markings of {self.rule.on(None)} are dropped, and its live cells kept"
            warnings.warn(message, HashlifeWarning, stacklevel=2)
            states = States(states.odd())
        check_states(states, rule)
        return Configuration.of_states(states, rule, self.generation)

    def on(self, board: Board | None) -> Configuration:
        """The same cells on another board, which must hold them, or on the unbounded plane."""
        return Configuration(self.cells, self.rule.on(board), self.generation, self.state_bits)


def most_states(rule: Rule) -> int:
    """How many states a pattern may use. Nothing is known of a rule that cannot be run."""
    return MOST_STATES if rule.refusal else rule.states


def check_states(states: States, rule: Rule) -> None:
    """Refuse cells in states that the rule does not have."""
    if states.bits and states.highest >= most_states(rule):
        raise RuleError(
            f"the pattern has cells in state {states.highest}, but the highest state of "
            f"{quoted(str(rule))} is {rule.states - 1}"
        )


def fits(cells: Plane, board: Board | None) -> bool:
    """Whether all the cells lie on the board."""
    return board is None or cells.box is None or encloses(board.area_around(cells), cells.box)


def check_fits(cells: Plane, board: Board | None) -> None:
    """Refuse cells that do not all lie on the board, and say what size they need."""
    if fits(cells, board):
        return
    assert board
    assert cells.box
    x, y, width, height = cells.box
    needed_width = _side_to_hold(x, width)
    needed_height = _side_to_hold(y, height)
    needed = f"{brief(needed_width)}x{brief(needed_height)}"
    if (needed_width, needed_height) != (width, height):
        needed += f" where they lie, or {brief(width)}x{brief(height)} if they are centred"
    raise ArgumentError(
        f"the cells do not fit the board {board}. They need {needed}. "
        "Use a larger board, or crop them first"
    )


def _side_to_hold(first: int, length: int) -> int:
    """The shortest side of a board that has those places. A side of n starts at -(n // 2)."""
    last = first + length - 1
    return max(-2 * first, 2 * last + 1)


def within_board(cells: Plane, board: Board | None, source: str) -> Plane:
    """The cells that lie on the board, with a warning about their source if that is not all."""
    if board is None or cells.box is None:
        return cells
    area = board.area_around(cells)
    if encloses(area, cells.box):
        return cells
    kept = cells.crop(area)
    lost = brief(cells.population - kept.population)
    warnings.warn(
        f"dropped {lost} of {brief(cells.population)} cells for lying outside the board {board}, "
        f"in {source}",
        HashlifeWarning,
        stacklevel=2,
    )
    return kept
