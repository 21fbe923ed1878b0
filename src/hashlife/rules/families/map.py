"""MAP rules, which list the next state for every arrangement of a neighbourhood, in base 64."""

from __future__ import annotations

import binascii
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from hashlife.rules.families.anisotropic import AnisotropicRule, read_cells
from hashlife.support.errors import RuleError

if TYPE_CHECKING:
    from hashlife.rules.board import Board

_SQUARE = tuple((x, y) for y in (-1, 0, 1) for x in (-1, 0, 1))
_CELLS = {
    "": _SQUARE,
    "H": ((0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1)),
    "V": tuple((x, y) for x, y in _SQUARE if x * y == 0),
}
"""The cells of each neighbourhood in the order of an arrangement's bits, from the highest.

That is reading order, except that Golly takes the rows of a hexagon from the bottom up.
"""

_NEIGHBOURHOODS_BY_LENGTH = {86: "", 22: "H", 6: "V"}
_PADDING = "=="
_HEXAGONAL_ARRANGEMENTS = 2**7


@dataclass(frozen=True)
class MapRule(AnisotropicRule):
    """Any rule with two states on the Moore, hexagonal or von Neumann neighbourhood."""

    bits: bytes
    """The next state for each arrangement, from the highest bit of the first byte on."""
    neighbourhood: str = ""
    board: Board | None = None

    family = "MAP"

    def __str__(self) -> str:
        digits = binascii.b2a_base64(self.bits, newline=False).decode()
        return f"MAP{digits.removesuffix(_PADDING)}{self.board or ''}"

    def respelled(self) -> MapRule:
        """Golly takes a hexagon's rows from the bottom up, but top down once states are added."""
        if self.neighbourhood != "H":
            return self
        digits = f"{int.from_bytes(self.bits):0{_HEXAGONAL_ARRANGEMENTS}b}"
        swapped = "".join(digits[_swap_rows(index)] for index in range(_HEXAGONAL_ARRANGEMENTS))
        return replace(self, bits=int(swapped, 2).to_bytes(len(self.bits)))

    def next_state(self, index: int) -> int:
        byte, bit = divmod(read_cells(index, _CELLS[self.neighbourhood]), 8)
        return self.bits[byte] >> 7 - bit & 1


def _swap_rows(arrangement: int) -> int:
    """A hexagon's rows have two, three and two bits. This swaps the first and the last."""
    first, middle, last = arrangement >> 5, arrangement >> 2 & 0b111, arrangement & 0b11
    return last << 5 | middle << 2 | first


def from_tree(token: str) -> MapRule:
    """The rule that formats/rule.lark has matched as a MAP."""
    digits = token.removeprefix("MAP").strip().removesuffix(_PADDING)
    if len(digits) not in _NEIGHBOURHOODS_BY_LENGTH:
        raise RuleError(
            "a MAP rule has 86 characters after 'MAP', or 22 if it is hexagonal, or 6 for "
            f"von Neumann's neighbourhood, but this has {len(digits)}"
        )
    try:
        bits = binascii.a2b_base64(digits + _PADDING, strict_mode=True)
    except ValueError:
        raise RuleError("a MAP rule is made of letters, digits, '+' and '/'") from None
    return MapRule(bits, _NEIGHBOURHOODS_BY_LENGTH[len(digits)])
