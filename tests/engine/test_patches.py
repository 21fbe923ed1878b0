"""The short ways for small patterns, against the plain stepper and Python's sets."""

import operator
import random

import pytest

import hashlife
from hashlife import Pattern
from hashlife.api.pattern import configuration_of
from hashlife.engine.algorithms import patches
from hashlife.engine.periods import cycle_within, small_cycle_within
from hashlife.engine.scheduler import starts_in_a_patch
from hashlife.engine.statistics import Meter
from tests.support import reference
from tests.support.random_rules import FAMILIES

BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


@pytest.mark.parametrize("family", FAMILIES)
def test_a_run_that_starts_in_a_patch_agrees_with_the_plain_stepper(kernel, family):
    rng = random.Random(family)
    for width, height in [(5, 5), (58, 2), (2, 58), (62, 1), (1, 63)]:
        rule = FAMILIES[family](rng)
        cells = reference.soup(width, height, rng.random(), rng.randrange(-99, 99), -40)
        later = Pattern.from_cells(cells, rule)[1][6]
        assert set(later) == reference.run_rule(cells, 7, rule), rule


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("name", ["glider", "hwss"])
def test_the_window_follows_a_ship(kernel, name, degrees):
    ship = hashlife.load(name).rotate(degrees)
    later = patches.run(configuration_of(ship), 301)
    assert later.generation == 301
    assert set(later.cells) == reference.run(set(ship), 301)


def test_a_patch_stops_where_the_cells_outgrow_it():
    pentomino = hashlife.load("r-pentomino")
    later = patches.run(configuration_of(pentomino), 1000)
    assert 100 < later.generation < 1000
    assert set(later.cells) == reference.run(set(pentomino), later.generation)


def test_cells_that_die_in_a_patch_stay_dead():
    later = hashlife.load("diehard")[500]
    assert (later.generation, later.population, later.bounding_box) == (500, 0, None)


@pytest.mark.parametrize(
    ("engine", "counted"), [("auto", "tiles"), ("tiles", "tiles"), ("hashlife", "hashlife")]
)
def test_the_statistics_count_every_generation_once(engine, counted):
    hashlife.configure(engine=engine)
    meter = Meter()
    hashlife.load("r-pentomino").advance(1000)
    assert meter.read().engines == {counted: 1000}


def test_only_a_short_run_with_no_forced_engine_starts_in_a_patch():
    assert starts_in_a_patch("auto", 100)
    assert not starts_in_a_patch("auto", 10**6)
    assert not starts_in_a_patch("tiles", 100)


@pytest.mark.parametrize(("name", "cycle"), [("pentadecathlon", (15, 0, 0)), ("glider", (4, 1, 1))])
def test_a_cycle_is_found_only_within_the_limit(kernel, name, cycle):
    start = configuration_of(hashlife.load(name))
    assert cycle_within(start, cycle[0]) == cycle
    assert cycle_within(start, cycle[0] - 1) is None


@pytest.mark.parametrize(("rule", "period"), [("B3/S23", 1), ("B0/S2", 2)])
def test_the_empty_pattern_stands_still(rule, period):
    empty = Pattern.from_cells([], rule)
    assert cycle_within(configuration_of(empty), 12) == (period, 0, 0)


def test_a_cycle_is_found_when_a_later_phase_outgrows_the_patch():
    upright_blinker = {(61, 0), (61, 1), (61, 2)}
    start = configuration_of(Pattern.from_cells(BLOCK | upright_blinker))
    assert small_cycle_within(start, 12) is None
    assert cycle_within(start, 12) == (2, 0, 0)


@pytest.mark.parametrize("operation", [operator.or_, operator.and_, operator.sub, operator.xor])
def test_few_leaves_combine_and_measure_as_sets_do(operation):
    rng = random.Random(1)
    offsets = [0, 1, -1, 31, 32, -33, 70, 2**31 - 1, -(2**31), 2**40]
    for _ in range(80):
        first = reference.soup(rng.choice([0, 5, 130]), rng.choice([5, 130]), rng.random(), -3, 7)
        second = reference.soup(rng.choice([5, 70]), 9, rng.random())
        dx, dy = rng.choices(offsets, k=2)
        result = operation(Pattern.from_cells(first), Pattern.from_cells(second).translate(dx, dy))
        expected = operation(first, moved(second, dx, dy))
        assert set(result) == expected
        assert result.population == len(expected)
        assert result.bounding_box == reference.box(expected)
        assert hash(result) == hash(Pattern.from_cells(expected))
