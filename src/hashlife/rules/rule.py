"""What a rule can do. The rest of the package asks these questions, and never for its family.

An engine does not know the families either. It knows the forms in which native code can run a rule,
and a rule says which of those it has:

    If it says          it gives                    and these engines run it
    is_plain            `table` and `compiled`      all
    has_packing         `packing`                   HashLife, walled
    has_state_kernel    `state_kernel`              tiles, dense
    has_range_kernel    `range_kernel`              tiles, dense
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, NoReturn, Self

from hashlife import _native
from hashlife.rules.symmetries import IDENTITY, THIRD_OF_A_TURN, Symmetry
from hashlife.support.errors import RuleError
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.cells.states import States
    from hashlife.rules.board import Board

Colour = tuple[int, int, int]
"""Red, green and blue, each from 0 to 255."""

Conditions = frozenset[tuple[int, str]]
"""Numbers of live neighbours, each with one of the letters of its arrangements."""


class Packing(NamedTuple):
    """How HashLife runs a rule with more states. See native/families/packed/packing.hpp."""

    native: _native.PackedRule
    planes: int
    """How many binary planes hold the states. If there are walls, they are in the next."""


class Rule:
    """A rule and its board. It never changes, and two rules that mean the same are equal.

    Each family is a frozen class that overrides what differs from the answers here.
    """

    is_table = False
    """Whether its spelling is only a name, which stands for a rule file."""
    table_text: str | None = None
    """The rule file that must go with the spelling, or None if that is enough anywhere."""

    @cached_property
    def family(self) -> str:
        """Its family's name, such as "Life-like". This is only for telling users."""
        raise NotImplementedError

    @cached_property
    def refusal(self) -> str | None:
        """Why the rule cannot be run, if it cannot. Files in such a rule can still be converted."""
        return None

    def __str__(self) -> str:
        """The canonical spelling, board included."""
        raise NotImplementedError

    # Its states

    has_markings = False
    """Whether the odd states are live and the even ones dead, with the rest only for show."""

    @cached_property
    def states(self) -> int:
        """How many states a cell can be in, counting the dead one."""
        return 2

    @cached_property
    def colours(self) -> tuple[Colour, ...] | None:
        """A colour for each state from 0 up, or None to leave them to the theme."""
        return None

    @cached_property
    def has_b0(self) -> bool:
        """Whether `table` is not as spelled, since a cell is born with no live neighbours."""
        return False

    @cached_property
    def keeps_live_background(self) -> bool:
        """Whether it has B0, and a live cell also survives with all its neighbours."""
        return False

    @cached_property
    def alternates(self) -> bool:
        """Whether the stored cells mean different things at even and odd generations."""
        return False

    @property
    def without_markings(self) -> Rule:
        """The rule that the live cells follow, on the same board. Most rules give themselves."""
        return self

    @property
    def births_and_survivals(self) -> tuple[Conditions, Conditions] | None:
        """What the B and the S list, if the rule is just those two lists and a `neighbourhood`."""
        return None

    def respelled(self) -> Rule:
        """Converts either way between this rule and how it is spelled when states are added."""
        return self

    # Its geometry

    reach: int = 1
    """How far, along either axis, a cell can affect another in one generation."""

    @cached_property
    def board(self) -> Board | None:
        """The board that the cells are confined to, or None for the unbounded plane."""
        return None

    @cached_property
    def neighbourhood(self) -> str:
        """The suffix by which a rule string names it: "H", "V" or nothing."""
        return ""

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The rotations and reflections of the plane under which every pattern acts the same."""
        return (IDENTITY,)

    def on(self, board: Board | None) -> Self:
        """The same rule on another board."""
        from dataclasses import replace

        return self if board == self.board else replace(self, board=board)  # type: ignore[type-var]

    @property
    def is_hexagonal(self) -> bool:
        """Whether the rule is known to be on a hexagonal grid, by its suffix or its symmetries.

        Of those it must have a turn, since a rule that ignores most neighbours may have one of that
        grid's mirrors by chance.
        """
        return self.neighbourhood == "H" or THIRD_OF_A_TURN in self.symmetries

    # How native code runs it

    is_plain = False
    """Whether it has two states and a reach of 1, and is given by a `table`."""
    has_packing = False
    has_state_kernel = False
    has_range_kernel = False

    def table(self, parity: int) -> bytes:
        """The next state of a cell, by the arrangement of its neighbours + 256 * its own state."""
        _refuse(self, "this")

    def compiled(self, parity: int) -> _native.Rule:
        """The two-state kernel, starting from a generation of that parity."""
        _refuse(self, "this")

    def packing(self, cells: States, *, walled: bool) -> Packing:
        """The packing for a run from those cells, on the plane or between dead edges."""
        raise NotImplementedError

    def state_kernel(self, cells: States) -> _native.StateRule:
        """The kernel that steps all the binary planes of those cells at once."""
        raise NotImplementedError

    def range_kernel(self, parity: int) -> _native.RangeRule:
        """The kernel that counts by running sums, starting from a generation of that parity."""
        raise NotImplementedError


def check_runnable(rule: Rule) -> None:
    if rule.refusal:
        raise RuleError(rule.refusal)


def check_plain(rule: Rule, action: str) -> None:
    """Refuse an action, such as "a search", that only the two-state kernel can carry out."""
    if rule.refusal or not rule.is_plain:
        _refuse(rule, action)


def describe(family: str) -> str:
    """A family as a message names one of its rules, such as "a Generations rule"."""
    article = "an" if family[0] in "aeiou" else "a"
    return f"{article} {family}" if family.startswith("rule") else f"{article} {family} rule"


def _refuse(rule: Rule, action: str) -> NoReturn:
    check_runnable(rule)
    raise RuleError(
        f"{quoted(str(rule))} is {describe(rule.family)}, and {action} needs a Life-like, "
        "isotropic, MAP or Wolfram rule"
    )
