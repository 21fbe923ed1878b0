"""A search must give just what `soup` and `lifespan` give, one soup at a time."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hashlife
from hashlife import search_soups
from hashlife.search.batches import SoupBatch
from hashlife.search.plan import Plan
from hashlife.search.tally import NOTHING
from hashlife.support import limits


def shape(pattern):
    x, y, _, _ = pattern.bounding_box or (0, 0, 0, 0)
    return pattern.translate(-x, -y)


def tally_of(plan, cuts):
    tally = NOTHING
    for start, end in pairwise(cuts):
        batch = SoupBatch(plan, range(start, end), tally.to_beat(plan.top))
        tally = tally.then(batch.run(), plan.top)
    return tally


@pytest.mark.parametrize(
    ("count", "recipe", "limit"),
    [
        (300, {"size": 16}, None),
        (200, {"size": 3}, None),
        (100, {"size": (20, 5), "density": 0.375}, 200),
        (40, {"size": 15, "symmetry": "D8"}, None),
        (60, {"size": 10, "rule": "B36/S125"}, None),
        (30, {"size": 10, "rule": "B01245/S0125"}, None),
    ],
)
def test_it_is_the_lifespan_of_each_soup(count, recipe, limit):
    found = search_soups(count, seed=5, top=25, limit=limit, workers=2, **recipe)
    soups = [hashlife.soup(seed=5, index=index, **recipe) for index in range(count)]
    fates = [hashlife.lifespan(soup, limit=limit) for soup in soups]

    assert found.soups == count
    assert +Counter(found.outcomes) == Counter(fate.outcome for fate in fates)
    assert found.census == sum((Counter(fate.census) for fate in fates), Counter())
    lives = sorted((-fate.lifespan, index) for index, fate in enumerate(fates) if fate.proved)
    assert [(-soup.lifespan, soup.index) for soup in found.longest] == lives[:25]
    assert [(soup.index, soup.outcome) for soup in found.unsettled] == [
        (index, fate.outcome) for index, fate in enumerate(fates) if not fate.proved
    ]
    assert {one.apgcode for one in found.rare} == {c for c, n in found.census.items() if n == 1}
    for one in found.rare:
        assert one.apgcode in fates[one.index].census
    for one in (*found.longest, *found.rare, *found.unsettled):
        assert shape(hashlife.loads(one.rle)) == shape(soups[one.index])


@settings(max_examples=20)
@given(st.sets(st.integers(1, 119)), st.sampled_from([0, 1, 7, 200]))
def test_the_cuts_between_batches_do_not_matter(cuts, top):
    plan = Plan.checked(1, 3, 0.5, "C1", "Life", 100, top)  # tiny soups, so that many tie
    assert tally_of(plan, [0, *sorted(cuts), 120]) == tally_of(plan, [0, 120])


def test_a_soup_that_grows_is_listed():
    found = search_soups(91, seed=1, rule="Morley")
    (soup,) = found.unsettled
    assert (soup.index, soup.outcome, soup.limit) == (90, "grows", None)
    pattern = hashlife.loads(soup.rle)
    assert pattern[10**9].population > 900 * pattern[10**6].population


def test_an_explosive_rule_reaches_the_population_limit():
    found = search_soups(4, seed=1, rule="Seeds")
    assert found.outcomes["unknown"] == 4
    assert [(soup.outcome, soup.limit) for soup in found.unsettled] == [
        ("unknown", "population")
    ] * 4


def test_every_unsettled_soup_is_counted_and_the_first_are_listed():
    found = search_soups(limits.SEARCH_LISTED + 50, seed=1, limit=1)
    assert found.outcomes["unknown"] == limits.SEARCH_LISTED + 50
    assert [soup.index for soup in found.unsettled] == list(range(limits.SEARCH_LISTED))
    assert {soup.limit for soup in found.unsettled} == {"generations"}


def test_a_census_cannot_grow_for_ever(monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_KINDS", 5)
    with pytest.raises(hashlife.LimitError, match="at most 5 different objects"):
        search_soups(100, seed=1)


def test_no_soups():
    found = search_soups(0)
    assert (found.soups, found.census, found.longest) == (0, {}, ())


def test_progress():
    seen = []
    found = search_soups(200, seed=1, progress=seen.append)
    assert [status.soups for status in seen] == sorted(status.soups for status in seen)
    assert (seen[-1].soups, seen[-1].best) == (200, found.longest[0].lifespan)
    assert seen[-1].rate > 0


def test_a_workers_error_reaches_the_caller():
    hashlife.configure(memory="1M")
    with pytest.raises(hashlife.MemoryLimitError):
        search_soups(1, size=512, seed=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "negative"),
        ({"seed": 2**5000}, "must be under"),
        ({"size": 10**6}, "at most"),
        ({"density": float("nan")}, "density"),
        ({"symmetry": "C3"}, "one of C1"),
        ({"symmetry": "C4", "size": (4, 5)}, "square"),
        ({"rule": "B3/S23:T64,64"}, "has a board"),
        ({"rule": "B3/S2/3"}, "Generations"),
        ({"top": -1}, "top"),
        ({"workers": 0}, "workers"),
        ({"workers": 1, "scheduler": "tcp://127.0.0.1:1"}, "only one"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(hashlife.HashlifeError, match=message):
        search_soups(10, **arguments)
