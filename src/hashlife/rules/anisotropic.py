"""What the rules have in common that may treat each direction differently."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from hashlife import _native
from hashlife.cells.box import Cell
from hashlife.rules.background import stored_tables
from hashlife.rules.symmetries import HEXAGONAL_SYMMETRIES, SQUARE_SYMMETRIES, Symmetry

PLACES = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, 0))
"""The cell that each bit of an index into a rule's table stands for."""
_INDEXES = range(1 << len(PLACES))


def largest_group(is_kept: Callable[[Symmetry], bool]) -> tuple[Symmetry, ...]:
    """The symmetries that a rule keeps, of the square grid or else, if more, the hexagonal one."""
    groups = (SQUARE_SYMMETRIES, HEXAGONAL_SYMMETRIES)
    return max((tuple(filter(is_kept, group)) for group in groups), key=len)


def read_cells(index: int, cells: tuple[Cell, ...]) -> int:
    """The states of some cells in a table's index, as a binary number with the first on top."""
    number = 0
    for cell in cells:
        number = 2 * number + (index >> PLACES.index(cell) & 1)
    return number


class AnisotropicRule:
    """A base class for two-state rules of reach 1 that are given by `next_state` alone."""

    table_text = None
    states = 2
    colours = None
    reach = 1

    def next_state(self, index: int) -> int:
        """The next state of a cell, as the rule is spelled. `PLACES` explains the index."""
        raise NotImplementedError

    @property
    def refusal(self) -> str | None:
        return None

    @property
    def has_b0(self) -> bool:
        """Whether a cell is born with no live neighbours, so that `table` is not as spelled."""
        return bool(self.next_state(0))

    @property
    def alternates(self) -> bool:
        even, odd = _tables(self)
        return even != odd

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return _symmetries(self.table(0))

    def table(self, parity: int) -> bytes:
        return _tables(self)[parity]

    def compiled(self, parity: int) -> _native.Rule:
        tables = _tables(self)
        return _compiled(tables[parity], tables[1 - parity])


@lru_cache(maxsize=256)
def _tables(rule: AnisotropicRule) -> tuple[bytes, bytes]:
    return stored_tables(bytes(map(rule.next_state, _INDEXES)))


_compiled = lru_cache(maxsize=64)(_native.Rule)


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
