"""The search's native loop against the general analysis. At full size it takes a few minutes."""

import pytest

from hashlife.search.batches import SoupCounter
from hashlife.search.plan import Plan
from hashlife.search.tally import ToBeat

SOUPS_IN_A_BATCH = 5000


@pytest.mark.parametrize(
    ("rule", "symmetry", "soups"),
    [
        ("B3/S23", "C1", 200_000),
        ("B36/S23", "C1", 5000),
        ("B3/S2-i34q", "C1", 5000),
        ("B3/S23", "D8", 5000),
    ],
)
def test_both_give_the_same_census_longest_lives_and_unsettled_soups(
    rule, symmetry, soups, is_full
):
    plan = Plan.checked(2, 16, 0.5, symmetry, rule, None, 10)
    all_indexes = range(soups if is_full else 10)
    for start in all_indexes[::SOUPS_IN_A_BATCH]:
        indexes = all_indexes[start : start + SOUPS_IN_A_BATCH]
        fast = SoupCounter(plan, ToBeat())
        fast.count(indexes)
        general = SoupCounter(plan, ToBeat())
        for index in indexes:
            general.analyse(index)
        assert fast.tally(len(indexes)) == general.tally(len(indexes)), indexes
