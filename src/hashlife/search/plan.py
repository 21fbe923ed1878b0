"""All that a search's result depends on, apart from the number of soups."""

from __future__ import annotations

from typing import NamedTuple, SupportsIndex

from hashlife.cells.catagolue import CatagolueSoups
from hashlife.cells.seeds import Seed, SoupSeries, checked_series
from hashlife.cells.soups import Soups
from hashlife.rules.parsing import restored_rule, runnable_rule
from hashlife.rules.rule import Rule, check_plain
from hashlife.support import limits
from hashlife.support.arguments import Size
from hashlife.support.counts import as_count, whole
from hashlife.support.errors import ArgumentError, LimitError, RuleError


class Plan(NamedTuple):
    """The settings of a search. Checkpoints store these fields by name."""

    seed: Seed
    width: int
    height: int
    density: float
    symmetry: str
    rule: str
    limit: int | None
    top: int

    @staticmethod
    def checked(
        seed: SupportsIndex | str | None,
        size: Size,
        density: float,
        symmetry: str,
        rule: str,
        limit: SupportsIndex | str | None,
        top: SupportsIndex,
    ) -> Plan:
        """The plan that a user's arguments ask for. Without a seed, a new one is drawn."""
        soups = checked_series(size, density, seed, symmetry)
        if soups.width * soups.height > limits.SEARCH_SOUP_CELLS:
            raise LimitError(
                f"a search's soups may have at most {limits.SEARCH_SOUP_CELLS:,} cells"
            )
        parsed_rule = runnable_rule(rule)
        check_plain(parsed_rule, "a search")
        if parsed_rule.board:
            raise RuleError(f"a search runs on the unbounded plane, and {parsed_rule} has a board")
        top = whole(top, "top")
        most = None if limit is None else as_count(limit)
        numeric_seed = soups.seed if isinstance(soups.seed, int) else 0
        if max(numeric_seed, most or 0) >> limits.SEARCH_NUMBER_BITS:
            raise LimitError(
                f"a search's seed and limit must be under 2^{limits.SEARCH_NUMBER_BITS}"
            )
        if not 0 <= top <= limits.SEARCH_TOP:
            raise ArgumentError(f"top must be from 0 to {limits.SEARCH_TOP:,}")
        return Plan(
            soups.seed,
            soups.width,
            soups.height,
            soups.density,
            symmetry,
            str(parsed_rule),
            most,
            top,
        )

    @property
    def parsed_rule(self) -> Rule:
        """The rule, which its spelling gives in full, whatever tables a worker's machine has."""
        return restored_rule(self.rule, None)

    @property
    def most_cells(self) -> int:
        """A soup that passes this population is given up."""
        return limits.SEARCH_POPULATION + self.width * self.height

    @property
    def soups(self) -> SoupSeries:
        if isinstance(self.seed, str):
            return CatagolueSoups(self.seed, self.symmetry)
        return Soups(self.width, self.height, self.density, self.seed, self.symmetry)
