"""Brings up to date what the searches of earlier releases counted."""

from __future__ import annotations

import warnings
from collections import Counter

from hashlife.analysis.fate.soups import SoupFateFinder
from hashlife.analysis.growth.regularity import Growth
from hashlife.analysis.growth_census import GrowthCensus, growth_census
from hashlife.configuration import Configuration
from hashlife.formats import apgcode
from hashlife.rules.rule import Rule
from hashlife.rules.symmetries import HEXAGONAL_SYMMETRIES
from hashlife.search.batches import SoupBatch
from hashlife.search.plan import Plan
from hashlife.search.tally import NOTHING, UNBEATABLE, Life, Tally, ranked
from hashlife.support import limits
from hashlife.support.errors import HashlifeWarning

_UNIDENTIFIED = "unidentified"
"""This stands in for the code of a soup that is known to grow, but cannot be run again."""

_RECOUNTED_AT_ONCE = 2000


def with_merged_objects(tally: Tally, rule: Rule) -> Tally:
    """The tally with one code for each object.

    Version 0.1.0 tried only four of the twelve hexagonal orientations, so it could count one object
    under three codes. Merging changes nothing in a tally that has been merged before.
    """
    if rule.symmetries != HEXAGONAL_SYMMETRIES:
        return tally
    objects: dict[str, tuple[int, int]] = {}
    for code, (count, first_soup) in tally.objects.items():
        canonical = apgcode.canonical_form(code, rule)
        count_before, first_before = objects.get(canonical, (0, first_soup))
        objects[canonical] = count_before + count, min(first_before, first_soup)
    return tally._replace(objects=objects)


def with_growth(plan: Plan, tally: Tally) -> Tally:
    """The tally with its growth counted, if it has growing soups and lacks that."""
    if tally.growth or "grows" not in tally.unsettled:
        return tally
    count, indexes = tally.unsettled["grows"]
    growing, ash = recounted_growth(plan, count, indexes)
    return tally._replace(growth=dict(growing), ash_beside_growth=dict(ash))


def recounted_growth(plan: Plan, count: int, indexes: list[int]) -> GrowthCensus:
    """The census of `count` growing soups, of which those with these indexes were listed."""
    total = GrowthCensus(Counter(), Counter())
    rule = plan.parsed_rule
    unidentified = count
    for index in indexes:
        soup = Configuration(plan.soups.cells(index), rule)
        finder = SoupFateFinder(soup, plan.limit, most_cells=plan.most_cells)
        growth = finder.find()
        if isinstance(growth, Growth):
            growing, ash = growth_census(finder.history.latest, growth)
            total.growing.update(growing)
            total.ash.update(ash)
            unidentified -= 1
    if unidentified:
        total.growing[_UNIDENTIFIED] = unidentified
        warnings.warn(
            f"an older hashlife kept too little of {unidentified:,} of the growing soups, "
            f"so their growth is counted as {_UNIDENTIFIED} and their ash is left out",
            HashlifeWarning,
            stacklevel=2,
        )
    return total


def with_diehards(plan: Plan, tally: Tally) -> Tally:
    """The tally with the diehards among all of its soups, if there are not too many to run."""
    if tally.diehards_from == 0:
        return tally
    earlier = recounted_diehards(plan, tally.diehards_from, tally.died)
    if earlier is None:
        return tally
    return tally._replace(diehards=ranked(earlier + tally.diehards, plan.top), diehards_from=0)


def recounted_diehards(plan: Plan, soups: int, died: int) -> list[Life] | None:
    """The diehards among the first soups, of which at most `died` die, unless they are many."""
    if died == 0 or plan.top == 0:
        return []
    if soups > limits.SEARCH_RECOUNTED:
        warnings.warn(
            f"an older hashlife did not look for diehards, so none is listed from the first "
            f"{soups:,} soups. A new search with the same seed would find them",
            HashlifeWarning,
            stacklevel=2,
        )
        return None
    tally = NOTHING
    while tally.soups < soups and tally.died < died:
        indexes = range(tally.soups, soups)[:_RECOUNTED_AT_ONCE]
        to_beat = tally.to_beat(plan.top)._replace(longest=UNBEATABLE)
        tally = tally.then(SoupBatch(plan, indexes, to_beat).run(), plan.top)
    return tally.diehards
