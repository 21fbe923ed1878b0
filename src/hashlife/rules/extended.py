"""What Generations, History and Super rules share: each adds states to a two-state rule."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from hashlife import _native
from hashlife.rules.families import WithoutTable
from hashlife.rules.neighbourhood import BY_SUFFIX
from hashlife.rules.protocol import Rule
from hashlife.rules.symmetries import Symmetry

if TYPE_CHECKING:
    from hashlife.rules.board import Board

_HEXAGONAL_ARRANGEMENTS = 2**7


@dataclass(frozen=True)
class ExtendedRule(WithoutTable):
    """A rule whose live cells are born and survive by a plain rule, which does not alternate."""

    base: Rule
    """That rule, on the same board."""
    states: int

    refusal = None
    table_text = None
    reach = 1

    @property
    def board(self) -> Board | None:
        return self.base.board

    def on(self, board: Board | None) -> Self:
        return self if board == self.board else replace(self, base=self.base.on(board))

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return self.base.symmetries

    @property
    def neighbourhood(self) -> str:
        """The suffix that names it: "H", "V", or nothing for all eight neighbours."""
        return getattr(self.base, "neighbourhood", "")

    @property
    def native(self) -> _native.StateRule:
        """The rule as the kernels run it."""
        family = _native.StateFamily[self.family.upper()]
        return _compiled(family, self.states, self.base.table(0), BY_SUFFIX[self.neighbourhood])


def respelled(base: Rule) -> Rule:
    """Converts either way between a two-state rule and how it is spelled when states are added.

    Only a hexagonal MAP differs. Golly takes its rows from the bottom up if it stands alone, but
    from the top down in a Generations, History or Super rule.
    """
    if base.family != "MAP":
        return base
    from hashlife.rules.map import MapRule

    assert isinstance(base, MapRule)
    if base.neighbourhood != "H":
        return base
    digits = f"{int.from_bytes(base.bits):0{_HEXAGONAL_ARRANGEMENTS}b}"
    swapped = "".join(digits[_swap_rows(index)] for index in range(_HEXAGONAL_ARRANGEMENTS))
    return replace(base, bits=int(swapped, 2).to_bytes(len(base.bits)))


def _swap_rows(arrangement: int) -> int:
    """A hexagon's rows have two, three and two bits. This swaps the first and the last."""
    first, middle, last = arrangement >> 5, arrangement >> 2 & 0b111, arrangement & 0b11
    return last << 5 | middle << 2 | first


_compiled = lru_cache(maxsize=64)(_native.StateRule)
