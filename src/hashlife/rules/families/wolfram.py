"""Wolfram's elementary rules, such as W30, which draw the history of a row below it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from hashlife.rules.families.anisotropic import AnisotropicRule, read_cells
from hashlife.support.errors import RuleError

if TYPE_CHECKING:
    from hashlife.rules.board import Board

_ITSELF = ((0, 0),)
_ROW_ABOVE = ((-1, -1), (0, -1), (1, -1))
_HIGHEST = 255


@dataclass(frozen=True)
class WolframRule(AnisotropicRule):
    """A live cell never dies, and the three cells above a dead one decide whether it is born."""

    number: int
    """Bit n is set if there is a birth when those three, from west to east, spell n in binary."""
    board: Board | None = None

    family = "Wolfram"
    is_hexagonal = False  # W0 changes nothing, so it has even the turns of a hexagon.

    def __str__(self) -> str:
        return f"W{self.number}{self.board or ''}"

    @cached_property
    def refusal(self) -> str | None:
        if not self.has_b0:
            return None
        return (
            f"'W{self.number}' is a Wolfram rule with an odd number, which would fill the empty "
            "plane for good. Only the even ones can be run"
        )

    def next_state(self, index: int) -> int:
        return read_cells(index, _ITSELF) | self.number >> read_cells(index, _ROW_ABOVE) & 1


def from_tree(token: str) -> WolframRule:
    """The rule that formats/rule.lark has matched as a WOLFRAM."""
    number = int(token[1:])
    if number > _HIGHEST:
        raise RuleError(f"Wolfram's rules are numbered from 0 to {_HIGHEST}")
    return WolframRule(number)
