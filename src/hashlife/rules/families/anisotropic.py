"""What the rules have in common that may treat each direction differently."""

from __future__ import annotations

from functools import cached_property, lru_cache

from hashlife.cells.box import Cell
from hashlife.rules.families.plain import PlainRule
from hashlife.rules.symmetries import Symmetry, largest_group

PLACES = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, 0))
"""The cell that each bit of an index into a rule's table stands for."""
_INDEXES = range(1 << len(PLACES))


def read_cells(index: int, cells: tuple[Cell, ...]) -> int:
    """The states of some cells in a table's index, as a binary number with the first on top."""
    number = 0
    for cell in cells:
        number = 2 * number + (index >> PLACES.index(cell) & 1)
    return number


class AnisotropicRule(PlainRule):
    """A base class for the plain rules that are given by `next_state` alone."""

    def next_state(self, index: int) -> int:
        """The next state of a cell, as the rule is spelled. `PLACES` explains the index."""
        raise NotImplementedError

    def spelled_table(self) -> bytes:
        return bytes(map(self.next_state, _INDEXES))

    @cached_property
    def has_b0(self) -> bool:
        return bool(self.next_state(0))

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return _symmetries(self.table(0))


@lru_cache(maxsize=256)
def _symmetries(table: bytes) -> tuple[Symmetry, ...]:
    # A hexagonal turn moves two corners out of the square, so only the places that matter move.
    bits = [
        bit
        for bit in range(len(PLACES))
        if any(table[index] != table[index ^ 1 << bit] for index in _INDEXES)
    ]
    places = [PLACES[bit] for bit in bits]

    def is_kept(symmetry: Symmetry) -> bool:
        images = symmetry.apply(places)
        if set(images) != set(places):
            return False
        moves = list(zip(bits, map(PLACES.index, images), strict=True))
        return all(
            table[index] == table[sum((index >> old & 1) << new for old, new in moves)]
            for index in _INDEXES
        )

    return largest_group(is_kept)
