"""All that a search's result depends on, apart from the number of soups.

There is a plan for each kind of search. Checkpoints store their fields by name.
"""

from __future__ import annotations

from math import comb
from typing import NamedTuple, SupportsIndex

from hashlife.cells.catagolue import CatagolueSoups
from hashlife.cells.seeds import Seed, SoupSeries, checked_series
from hashlife.cells.soups import Soups
from hashlife.rules.parsing import restored_rule, runnable_rule
from hashlife.rules.rule import Rule, check_plain
from hashlife.support import limits
from hashlife.support.arguments import Size, as_size
from hashlife.support.counts import as_count, whole
from hashlife.support.errors import ArgumentError, LimitError, RuleError
from hashlife.support.text import brief


class Plan(NamedTuple):
    """The settings of a search of random soups."""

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
        if isinstance(soups.seed, int):
            _check_number(soups.seed)
        shape = soups.width, soups.height, soups.density, symmetry
        return Plan(soups.seed, *shape, *_checked_settings(rule, limit, top))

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


class BoxPlan(NamedTuple):
    """The settings of a search of every pattern in a box, or of those with so many `cells`."""

    width: int
    height: int
    cells: int | None
    rule: str
    limit: int | None
    top: int

    @staticmethod
    def checked(
        size: Size,
        cells: SupportsIndex | None,
        rule: str,
        limit: SupportsIndex | str | None,
        top: SupportsIndex,
    ) -> BoxPlan:
        """The plan that a user's arguments ask for."""
        width, height = as_size(size)
        box = f"{brief(width)}x{brief(height)}"
        if width * height > limits.BOX_CELLS:
            raise LimitError(
                f"a box that is searched whole may have at most {limits.BOX_CELLS} cells, "
                f"so its size cannot be {box}"
            )
        population = None if cells is None else whole(cells, "cells")
        if population is not None and not 1 <= population <= width * height:
            raise ArgumentError(f"a pattern in a {box} box has from 1 to {width * height} cells")
        plan = BoxPlan(width, height, population, *_checked_settings(rule, limit, top))
        if plan.arrangements > 2**limits.BOX_ARRANGEMENT_BITS:
            raise LimitError(
                f"a {box} box can be filled in {plan.arrangements:.1e} ways, and a search can try "
                f"at most 2^{limits.BOX_ARRANGEMENT_BITS}. Choose a smaller box, or only the "
                "patterns of a few cells"
            )
        return plan

    @property
    def parsed_rule(self) -> Rule:
        return restored_rule(self.rule, None)

    @property
    def most_cells(self) -> int:
        return limits.SEARCH_POPULATION + self.width * self.height

    @property
    def arrangements(self) -> int:
        """The ways to fill the box. Many show the same pattern, moved or turned."""
        area = self.width * self.height
        return 1 << area if self.cells is None else comb(area, self.cells)


class CandidatePlan(NamedTuple):
    """The settings of a search of a user's own patterns."""

    rule: str
    limit: int | None
    top: int

    @staticmethod
    def checked(rule: str, limit: SupportsIndex | str | None, top: SupportsIndex) -> CandidatePlan:
        """The plan that a user's arguments ask for."""
        return CandidatePlan(*_checked_settings(rule, limit, top))

    @property
    def parsed_rule(self) -> Rule:
        return restored_rule(self.rule, None)


AnyPlan = Plan | BoxPlan | CandidatePlan


def check_searchable(rule: Rule) -> None:
    check_plain(rule, "a search")
    if rule.board:
        raise RuleError(f"a search runs on the unbounded plane, and {rule} has a board")


def _checked_settings(
    rule: str, limit: SupportsIndex | str | None, top: SupportsIndex
) -> tuple[str, int | None, int]:
    """The fields that every plan ends with."""
    parsed_rule = runnable_rule(rule)
    check_searchable(parsed_rule)
    top = whole(top, "top")
    most = None if limit is None else as_count(limit)
    _check_number(most or 0)
    if not 0 <= top <= limits.SEARCH_TOP:
        raise ArgumentError(f"top must be from 0 to {limits.SEARCH_TOP:,}")
    return str(parsed_rule), most, top


def _check_number(number: int) -> None:
    if number >> limits.SEARCH_NUMBER_BITS:
        raise LimitError(f"a search's seed and limit must be under 2^{limits.SEARCH_NUMBER_BITS}")
