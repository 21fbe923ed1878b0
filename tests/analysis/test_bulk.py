"""Lifespans in bulk must be just those of `lifespan`, or be left to it."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

import hashlife
from hashlife import Pattern
from hashlife.analysis.bulk import quick_lifespans
from hashlife.api.pattern import configuration_of

GLIDER = hashlife.loads("bo$2bo$3o!")  # it flies south-east


def soups(count, size=16, **options):
    return [hashlife.soup(size, seed=11, index=index, **options) for index in range(count)]


def in_bulk(patterns, limit=None):
    return quick_lifespans([configuration_of(pattern) for pattern in patterns], limit)


def count_agreed(patterns, limit=None):
    """How many are proved in bulk. Those are asserted to agree, down to the order of the census."""
    results = in_bulk(patterns, limit)
    for pattern, result in zip(patterns, results, strict=True):
        if result:
            assert repr(asdict(result)) == repr(asdict(hashlife.lifespan(pattern, limit=limit)))
    return len(results) - results.count(None)


def test_soups_on_every_kernel(kernel):
    assert count_agreed(soups(150)) >= 149


@pytest.mark.parametrize("size", [1, 3, 5, (130, 3), (2, 70), 70], ids=str)
def test_other_shapes(size):
    assert count_agreed(soups(20, size)) >= 17


@pytest.mark.parametrize(
    "rule",
    ["HighLife", "B3/S2-i34q", "B2/S34H", "B3678/S34678", "B0123478/S01234678", "LifeHistory"],
)
def test_other_rules(rule):
    assert count_agreed(soups(30, rule=rule), 3000) >= 15


def test_a_blinking_background_in_either_phase():
    patterns = soups(20, 6, rule="B01245/S0125")
    assert count_agreed(patterns + [pattern[1] for pattern in patterns], 600) >= 10


@pytest.mark.parametrize("limit", [0, 1, 12, 24, 100, 300])
def test_small_limits(limit):
    assert (count_agreed(soups(60, 5), limit) > 0) == (limit >= 24)


def test_far_positions_later_generations_and_mixed_rules():
    rng = random.Random(1)
    patterns = [
        pattern[rng.randrange(9)].translate(rng.randrange(-(10**30), 10**30), rng.randrange(99))
        for pair in zip(soups(15), soups(15, rule="B38/S23"), strict=True)
        for pattern in pair
    ]
    assert count_agreed(patterns) >= 29


def test_what_has_settled_from_the_start():
    names = ["block", "beacon", "pulsar", "glider", "lwss"]
    assert count_agreed([Pattern.from_cells([]), *map(hashlife.load, names)]) == 6


def test_gliders_that_hit_graze_or_miss():
    targets = [hashlife.load(name) for name in ("block", "blinker", "beacon")]
    targets += [GLIDER.rotate(180), GLIDER.flip("x").translate(0, -40)]
    patterns = [
        GLIDER[phase] | target.translate(40 + lane, 40)
        for target in targets
        for lane in range(-9, 10)
        for phase in range(2)
    ]
    assert count_agreed(patterns) >= len(patterns) - 4


def test_an_eater_that_recovers_has_still_been_hit():
    eater = hashlife.loads("2o$obo$2bo$2b2o!")
    patterns = [GLIDER | eater.translate(60 + lane, 60) for lane in range(-3, 4)]
    assert count_agreed(patterns) == 7
    assert {"xs7_178c": 1} in [result.census for result in in_bulk(patterns)]


def test_what_is_left_to_the_general_analysis():
    left = [
        hashlife.load("gosper-glider-gun"),
        hashlife.soup(300, seed=1),
        GLIDER | GLIDER.translate(10**6, 0),
        GLIDER | GLIDER.translate(0, 10**30),
        hashlife.soup(8, seed=1, rule="B3/S23:T20,20"),
        hashlife.soup(8, seed=1, rule="B2/S/C3"),
    ]
    assert in_bulk([*left, GLIDER]) == [None] * len(left) + [hashlife.lifespan(GLIDER)]
    assert in_bulk([]) == []


def test_several_threads_at_once():
    patterns = soups(200)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(in_bulk, [patterns] * 4)) == [in_bulk(patterns)] * 4


def test_patterns_that_are_given_up_leave_nothing_behind_for_later_ones():
    patterns = soups(70)
    expected = in_bulk(patterns)
    assert in_bulk(soups(2, rule="Seeds")) == [None, None]
    assert None in in_bulk(patterns, 100)
    guns = [hashlife.load("gosper-glider-gun")] * 40
    assert in_bulk(guns + patterns)[40:] == expected


def test_a_long_life_of_which_only_the_end_is_remembered():
    assert count_agreed([hashlife.load("acorn"), hashlife.soup(100, seed=2)]) == 2
