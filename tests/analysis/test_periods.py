"""Stated periods, what a methuselah becomes, details and timeouts."""

import math

import pytest

import hashlife
from hashlife import Identity, identify, load
from hashlife.analysis.periods.cycles import first_return
from hashlife.analysis.periods.long_patterns import cycle_from_ends
from hashlife.api.pattern import configuration_of
from hashlife.support.control import UNWATCHED, check_job


@pytest.mark.parametrize(
    ("name", "stated", "kind", "least"),
    [
        ("block", 7, "still life", 1),
        ("pulsar", 3 * 10**40, "oscillator", 3),
        ("glider", "2^200", "spaceship", 4),
        ("gosper-glider-gun", 90, "gun", 30),
        ("gosper-glider-gun", 3 * 10**13, "gun", 30),
        ("gosper-glider-gun", 15, "unknown", None),
        ("pulsar", 10**40, "unknown", None),
        ("lwss", 2, "unknown", None),
        ("acorn", 12, "unknown", None),
        ("2o!", 1, "unknown", None),
    ],
)
def test_a_stated_period_gives_the_least_that_divides_it(name, stated, kind, least):
    found = identify(load(name), period=stated)
    assert (found.kind, found.period) == (kind, least)


def test_a_stated_period_on_a_torus_is_the_whole_way_round():
    glider = load("glider").with_rule("B3/S23:T10,15")
    assert identify(glider, period=360) == Identity("oscillator", 120, (0, 0))
    assert identify(glider, period=4) == Identity("unknown")


def test_a_pattern_too_large_to_watch_is_tried_as_a_whole():
    fleet = load("glider")
    for doubling in range(30):
        fleet |= fleet.translate(32 << doubling, 0)
    found = identify(fleet)
    assert (found.kind, found.period) == ("spaceship", 4)


def row_of(pattern, doublings):
    for doubling in range(doublings):
        pattern |= pattern.translate(64 << doubling, 0)
    return pattern


@pytest.mark.parametrize("angle", [0, 90])
def test_the_ends_of_a_long_pattern_give_its_period(angle):
    """One end has period 15 and the other 8."""
    row = row_of(load("block"), 14) | load("pentadecathlon").translate(0, 30)
    row |= load("figure-8").translate(64 << 14, 30)
    assert cycle_from_ends(configuration_of(row.rotate(angle)), None, UNWATCHED) == (120, 0, 0)
    assert cycle_from_ends(configuration_of(row.rotate(angle)), 119, UNWATCHED) is None


def test_the_ends_are_only_a_guess():
    row = row_of(load("block"), 14) | load("pulsar").translate(64 << 13, 30)
    assert cycle_from_ends(configuration_of(row), None, UNWATCHED) is None
    assert identify(row).period == 3


@pytest.mark.parametrize(
    ("source", "becomes", "population"),
    [
        ("2o$o!", ("still life", 1), 4),
        ("3o$bo!", ("oscillator", 2), 12),
        ("bo$2bo$3o9$o!", ("spaceship", 4), 5),
        ("r-pentomino", None, 116),
        ("diehard", None, 0),
    ],
)
def test_what_a_methuselah_becomes(source, becomes, population):
    found = identify(load(source))
    assert (found.becomes and (found.becomes.kind, found.becomes.period)) == becomes
    assert (found.kind, found.final_population) == ("methuselah", population)


def test_details_come_only_on_request():
    assert identify(load("pulsar")).rotor is None
    found = identify(load("pulsar"), details=True)
    assert (found.rotor, found.stator, round(found.heat, 1)) == (64, 24, 42.7)
    assert "rotor=64" in repr(found)


@pytest.mark.parametrize("analyse", [hashlife.lifespan, hashlife.identify])
@pytest.mark.parametrize("rule", ["B2/S0", "B2/S0:T2000,2000"])
def test_a_timeout_stops_an_explosion(analyse, rule):
    """With no timeout, this would run for minutes."""
    soup = hashlife.loads("2o$obo$3o!", rule=rule)
    assert "unknown" in vars(analyse(soup, timeout=0.05)).values()
    check_job()  # the deadline is no longer in force


def test_a_timeout_stops_a_jump():
    soup = hashlife.loads("2o$obo$3o!", rule="B2/S0")
    assert identify(soup, period=10**9, timeout=0.05) == Identity("unknown")


@pytest.mark.parametrize("seconds", [1000, math.inf, 10**400])
def test_a_long_timeout_changes_nothing(seconds):
    assert identify(load("r-pentomino"), timeout=seconds).lifespan == 1103


@pytest.mark.parametrize(
    "options",
    [
        {"timeout": 0},
        {"timeout": -1},
        {"timeout": math.nan},
        {"timeout": "5"},
        {"period": 0},
        {"period": 1.5},
        {"period": 4, "limit": 9},
    ],
)
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(hashlife.ArgumentError):
        identify(load("glider"), **options)


@pytest.mark.parametrize("stride", [1, 2, 5])
def test_steps_and_strides_find_every_period_up_to_the_square(stride):
    start = configuration_of(load("block"))
    for period in range(1, stride**2 + 3):
        found = first_return(start, stride, lambda now, period=period: now.generation % period)
        if period > stride**2:
            assert found is None
        else:
            earlier, later = found
            assert earlier.generation < later.generation
            assert (later.generation - earlier.generation) % period == 0
