"""What the rest of the package may ask of a rule, whatever its family."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from hashlife import _native
from hashlife.rules.symmetries import Symmetry

if TYPE_CHECKING:
    from hashlife.rules.board import Board

Colour = tuple[int, int, int]
"""Red, green and blue, each from 0 to 255."""


class Rule(Protocol):
    """A rule and its board. It never changes, and two rules that mean the same are equal."""

    def __hash__(self) -> int: ...

    def __str__(self) -> str:
        """The canonical spelling, board included."""

    @property
    def family(self) -> str:
        """Its family's name, such as "Life-like" or "Generations". This chooses the engines."""

    @property
    def board(self) -> Board | None:
        """The board that the cells are confined to, or None for the unbounded plane."""

    def on(self, board: Board | None) -> Rule:
        """The same rule on another board."""

    @property
    def refusal(self) -> str | None:
        """Why the rule cannot be run, if it cannot. Files in such a rule can still be converted."""

    @property
    def table_text(self) -> str | None:
        """The rule file that must go with the spelling, or None if that is enough anywhere."""

    @property
    def states(self) -> int:
        """How many states a cell can be in, counting the dead one."""

    @property
    def colours(self) -> tuple[Colour, ...] | None:
        """A colour for each state from 0 up, or None to leave them to the theme."""

    @property
    def reach(self) -> int:
        """How far, along either axis, a cell can affect another in one generation."""

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The rotations and reflections of the plane under which every pattern acts the same."""

    @property
    def alternates(self) -> bool:
        """Whether the stored cells mean different things at even and odd generations."""

    def table(self, parity: int) -> bytes:
        """The next state of a cell in each of its surroundings, at a generation of that parity.

        This and `compiled` raise RuleError unless the rule is plain: see families.py.
        """

    def compiled(self, parity: int) -> _native.Rule:
        """The rule as the native kernels run it, starting from a generation of that parity."""
