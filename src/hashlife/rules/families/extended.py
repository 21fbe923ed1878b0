"""What Generations, History and Super rules share: each adds states to a plain rule."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Self

from hashlife import _native
from hashlife.cells.states import States
from hashlife.rules.neighbourhood import BY_SUFFIX
from hashlife.rules.rule import Packing, Rule
from hashlife.rules.symmetries import Symmetry
from hashlife.support import settings

if TYPE_CHECKING:
    from hashlife.rules.board import Board

_compiled = lru_cache(maxsize=64)(_native.StateRule)


@dataclass(frozen=True)
class ExtendedRule(Rule):
    """A rule whose live cells are born and survive by a plain rule, which does not alternate."""

    base: Rule
    """That rule, on the same board."""
    states: int = field()

    has_packing = True
    has_state_kernel = True

    @cached_property
    def board(self) -> Board | None:
        return self.base.board

    def on(self, board: Board | None) -> Self:
        return self if board == self.board else replace(self, base=self.base.on(board))

    @cached_property
    def neighbourhood(self) -> str:
        return self.base.neighbourhood

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return self.base.symmetries

    def packing(self, cells: States, *, walled: bool) -> Packing:
        kernel = self.state_kernel(cells)
        return Packing(_native.packed_state_rule(kernel, walled, settings.kernel()), kernel.planes)

    def _kernel(self, kind: _native.StateFamily, states: int) -> _native.StateRule:
        return _compiled(kind, states, self.base.table(0), BY_SUFFIX[self.neighbourhood])
