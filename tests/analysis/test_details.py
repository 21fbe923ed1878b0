"""Heat, volatility, mod and the range of rules.

tests/data/details.tsv has the figures in the infoboxes of LifeWiki's articles, with their rounding.
The glider's heat is the Life Lexicon's, and the galaxy's rules are Catagolue's. A blank is a figure
that was not looked up. One is corrected: LifeWiki gives the copperhead a heat of 27.8, but the
plain stepper counts 268 changes in its ten generations.
"""

import random
from itertools import pairwise
from types import SimpleNamespace

import pytest

import hashlife
from hashlife import Identity, Pattern, load
from hashlife.analysis.details import add_details
from hashlife.api.pattern import configuration_of
from hashlife.reports.fates import DETAILS
from tests.support import reference, shapes, table

RULE_KEYS = ["min_rule", "max_rule", "min_isotropic_rule", "max_isotropic_rule"]


def details(pattern):
    identity = hashlife.identify(pattern)
    found = add_details(identity, configuration_of(pattern))
    return SimpleNamespace(**{name: getattr(found, name) for name in DETAILS})


@pytest.mark.parametrize("row", table("details.tsv"), ids=lambda row: row["name"])
def test_published_figures_hold_in_any_phase_and_orientation(row):
    pattern = load(row["source"])
    found = details(pattern)
    assert found.mod == int(row["mod"])
    assert found.heat == pytest.approx(float(row["heat"]), abs=0.0501)
    if row["volatility"]:
        assert found.volatility == pytest.approx(float(row["volatility"]), abs=0.00501)
    else:
        assert (found.volatility, found.rotor, found.stator) == (None, None, None)
    for key in filter(row.get, RULE_KEYS):
        assert getattr(found, key) == Pattern.from_cells([], row[key]).rule
    assert details(pattern[7].rotate(90).flip("x").translate(2**70, -31)) == found


def test_the_pulsars_rotor_and_stator():
    found = details(load("pulsar"))
    assert (found.rotor, found.stator, found.heat) == (64, 24, 128 / 3)


def test_the_copperheads_heat_by_the_plain_stepper():
    phases = plain_phases(load("copperhead"), 10, "B3/S23")
    assert sum(len(one ^ other) for one, other in pairwise(phases)) == 268


def test_a_still_life_is_all_stator():
    found = details(load("block"))
    assert (found.heat, found.volatility, found.rotor, found.stator, found.mod) == (0, 0, 0, 4, 1)
    assert (found.min_rule, found.max_rule) == ("B/S3", "B345678/S012345678")


def test_a_quarter_turn_gives_a_quarter_of_the_period():
    assert details(load("pinwheel")).mod == 1


def small_objects(rule, count):
    """Different oscillators and ships, from the tiny soups that become one."""
    rng = random.Random(rule)
    found = {}
    for _ in range(2000):
        cells = reference.soup(rng.randint(2, 5), rng.randint(2, 5), rng.random())
        pattern = Pattern.from_cells(cells, rule)[40]
        if 0 < pattern.population < 30 and pattern[120].population == pattern.population:
            identity = hashlife.identify(pattern, limit=64)
            if identity.kind in ("oscillator", "spaceship"):
                found[identity.apgcode] = pattern, identity.period
        if len(found) == count:
            break
    assert found
    return found.values()


def plain_phases(pattern, period, rule):
    phases = [set(pattern)]
    for time in range(period):
        phases.append(reference.run_rule(phases[-1], 1, rule, pattern.generation + time))
    return phases


@pytest.mark.parametrize(
    "rule", ["B36/S125", "B2/S34H", "B2/S013V", "B2-a/S12", "B0123478/S01234678", "B013468/S02"]
)
def test_other_rules_against_the_plain_stepper(rule):
    for pattern, period in small_objects(rule, 3):
        found = details(pattern)
        phases = plain_phases(pattern, period, rule)
        if found.heat is None:
            assert rule == "B013468/S02"  # whose background blinks
        else:
            assert found.heat == sum(len(one ^ other) for one, other in pairwise(phases)) / period
        if found.rotor is not None:
            stator = set.intersection(*phases)
            assert (found.rotor, found.stator) == (len(set.union(*phases) - stator), len(stator))
        turns = shapes.orientations_under(rule).values()
        images = [shapes.cornered(shapes.mapped(phases[0], turn)) for turn in turns]
        times = range(2, period + 1, 2) if found.heat is None else range(1, period + 1)
        assert found.mod == next(time for time in times if shapes.cornered(phases[time]) in images)
        for key in RULE_KEYS:
            if end := getattr(found, key):
                assert plain_phases(pattern, period, end) == phases


def test_the_range_of_a_blinking_rule_that_is_its_own_negative():
    rule = "B01245/S0125"  # Day & Night, with every cell inverted at odd generations
    block = Pattern.from_cells([(0, 0), (0, 1), (1, 0), (1, 1)], rule)
    for pattern, period in [(block, 1), *small_objects(rule, 2)]:
        found = details(pattern)
        phases = plain_phases(pattern, 2 * period, rule)
        for key in RULE_KEYS:
            assert plain_phases(pattern, 2 * period, getattr(found, key)) == phases


@pytest.mark.parametrize("rule", ["B36/S125", "B2/S34H", "B2/S013V"])
def test_no_count_beyond_the_range_of_rules_will_do(rule):
    suffix = rule.lstrip("BS/012345678")
    counts = "012345678"[: {"": 9, "H": 7, "V": 5}[suffix]]
    for pattern, period in small_objects(rule, 2):
        found = details(pattern)
        phases = plain_phases(pattern, period, rule)
        own, least, most = (
            [set(half[1:]) for half in text.removesuffix(suffix).split("/")]
            for text in (rule, found.min_rule, found.max_rule)
        )
        for half, count in [(0, count) for count in counts[1:]] + [(1, count) for count in counts]:
            changed = [own[0], own[1]]
            changed[half] = own[half] ^ {count}
            is_free = count in most[half] - least[half]
            other_rule = reference.spell(*changed) + suffix
            assert (plain_phases(pattern, period, other_rule) == phases) == is_free


def test_on_a_board_the_edges_leave_only_the_counts():
    pulsar = load("pulsar")
    assert details(pulsar.on_board(40, 40)) == details(pulsar)
    across_the_seam = Pattern.from_cells([(4, 0), (-5, 0), (-4, 0)], "B3/S23:T10,10")
    counts = {"heat": 4, "volatility": 0.8, "rotor": 4, "stator": 1}
    assert vars(details(across_the_seam)) == dict.fromkeys(DETAILS) | counts


def test_too_long_a_period_gives_a_warning_at_once():
    slow = Identity("oscillator", 10**9, (0, 0))
    with pytest.warns(hashlife.HashlifeWarning, match="period over 100,000"):
        assert add_details(slow, configuration_of(load("block"))) == slow
