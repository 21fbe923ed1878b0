"""All that a search's result depends on, apart from the number of soups."""

from __future__ import annotations

from typing import NamedTuple, SupportsIndex

from hashlife import limits, soups
from hashlife.count import as_count, whole
from hashlife.errors import ArgumentError, LimitError, RuleError
from hashlife.plane import Plane


class Plan(NamedTuple):
    """Checkpoints store these fields by name."""

    seed: int
    width: int
    height: int
    density: float
    symmetry: str
    rule: str
    limit: int | None
    top: int

    @staticmethod
    def checked(
        seed: SupportsIndex,
        size: soups.Size,
        density: float,
        symmetry: str,
        rule: str,
        limit: SupportsIndex | str | None,
        top: SupportsIndex,
    ) -> Plan:
        width, height = soups.as_size(size)
        if width * height > limits.SEARCH_SOUP_CELLS:
            raise LimitError(
                f"a search's soups may have at most {limits.SEARCH_SOUP_CELLS:,} cells"
            )
        first = soups.soup(size, density, seed=seed, rule=rule, symmetry=symmetry)
        if first._rule.board:
            raise RuleError(f"a search runs on the unbounded plane, and {first.rule} has a board")
        seed, top = whole(seed, "a seed"), whole(top, "top")
        most = None if limit is None else as_count(limit)
        if max(seed, most or 0) >> limits.SEARCH_NUMBER_BITS:
            raise LimitError(
                f"a search's seed and limit must be under 2^{limits.SEARCH_NUMBER_BITS}"
            )
        if not 0 <= top <= limits.SEARCH_TOP:
            raise ArgumentError(f"top must be from 0 to {limits.SEARCH_TOP:,}")
        return Plan(seed, width, height, float(density), symmetry, first.rule, most, top)

    @property
    def most_cells(self) -> int:
        """A soup that passes this population is given up."""
        return limits.SEARCH_POPULATION + self.width * self.height

    def soup(self, index: int) -> Plane:
        return soups.soup_cells(
            self.width, self.height, self.density, self.seed, index, self.symmetry
        )
