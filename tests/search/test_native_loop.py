"""The native loop must report just what the general analysis does, or leave the soup to it."""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np
import pytest

import hashlife
from hashlife import Pattern
from hashlife.api.pattern import configuration_of
from hashlife.engine.soups import run_soups
from hashlife.rules.parsing import parse_rule
from hashlife.search.batches import SoupCounter
from hashlife.search.plan import Plan
from hashlife.search.tally import ToBeat
from tests.support import reference

GLIDER = Pattern.from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])  # it flies south-east
WESTWARD_SHIP = hashlife.loads("bo2bo$o$o3bo$4o!")


class Planted(NamedTuple):
    """Patterns in the place of a search's soups. They must lie within 512 cells of (0, 0)."""

    patterns: list

    width = height = 512

    def cells(self, index):
        return configuration_of(self.patterns[index]).cells

    def bitmap(self, index):
        grid = np.zeros((self.height, self.width), bool)
        for x, y in self.patterns[index]:
            grid[y + 256, x + 256] = True
        return np.packbits(grid, axis=1, bitorder="little").tobytes()

    def bitmaps(self, indexes):
        return b"".join(map(self.bitmap, indexes))


def plan_of(rule="Life", size=16, symmetry="C1", limit=None, density=0.5):
    return Plan.checked(7, size, density, symmetry, rule, limit, 5)


def native_ends(plan, count):
    soups = plan.soups
    bitmaps = b"".join(map(soups.bitmap, range(count)))
    size = soups.width, soups.height
    return run_soups(bitmaps, size, parse_rule(plan.rule), plan.limit, plan.most_cells)


def agreed_tally(plan, count):
    """The tally of the native loop, which is asserted to be that of the general analysis."""
    fast = SoupCounter(plan, ToBeat())
    fast.count(range(count))
    general = SoupCounter(plan, ToBeat())
    for index in range(count):
        general.analyse(index)
    assert fast.tally(count) == general.tally(count)
    return fast.tally(count)


@pytest.fixture
def plant(monkeypatch):
    def planted(*patterns):
        monkeypatch.setattr(Plan, "soups", Planted(list(patterns)))
        return plan_of()

    return planted


def test_life_on_every_kernel(kernel):
    plan = plan_of()
    agreed_tally(plan, 300)
    assert native_ends(plan, 300).settled_by.count(None) <= 1


@pytest.mark.parametrize(
    "options",
    [
        {"rule": "HighLife", "limit": 20_000},
        {"rule": "B3/S2-i34q"},
        {"rule": "B2/S34H"},
        {"rule": "B3678/S34678"},
        {"rule": "B01245/S0125", "limit": 600},
        {"rule": "B0123478/S01234678"},
        {"rule": "B2/S013V", "limit": 600},
        {"symmetry": "D8", "size": 15},
        {"size": (130, 3)},
        {"size": 3},
        {"density": 0},
        {"limit": 300},
    ],
    ids=str,
)
def test_other_rules_and_soups(options):
    plan = plan_of(**options)
    agreed_tally(plan, 60)
    assert native_ends(plan, 60).settled_by.count(None) < 60


@pytest.mark.parametrize("options", [{"rule": "Seeds"}, {"size": (2000, 1)}, {"size": (2, 2000)}])
def test_what_outgrows_the_grid_is_left_to_the_general_analysis(options):
    plan = plan_of(**options, limit=2000)
    assert native_ends(plan, 2).settled_by == [None, None]
    agreed_tally(plan, 2)


def test_a_proved_soup_has_settled_and_leaves_what_the_plain_stepper_finds():
    plan = plan_of(size=8)
    ends = native_ends(plan, 12)
    cells = sum(count * len(shape.splitlines()) for shape, count, _ in ends.shapes)
    expected = 0
    for index, settled_by in enumerate(ends.settled_by):
        soup = hashlife.soup(8, seed=plan.seed, index=index)
        assert hashlife.lifespan(soup).lifespan <= settled_by
        expected += len(reference.run(set(soup), settled_by))
    assert cells == expected > 0


def test_a_glider_that_is_caught_by_later_growth(plant):
    """Each glider starts far from the R-pentomino, and is aimed at where it will have spread."""
    rng = random.Random(1)
    seed = hashlife.load("r-pentomino")
    gliders = [GLIDER.translate(-160 + rng.randrange(-60, 60), -160) for _ in range(40)]
    plan = plant(*(seed | glider for glider in gliders))
    caught = [
        index
        for index, glider in enumerate(gliders)
        if (seed | glider)[2000] != seed[2000] | glider[2000]
    ]
    assert 10 < len(caught) < 40
    settled_by = native_ends(plan, 40).settled_by
    assert sum(settled_by[index] is not None for index in caught) > 10
    agreed_tally(plan, 40)


def test_ships_that_meet_or_graze_far_from_where_they_start(plant):
    head_on = [GLIDER.rotate(180).translate(240 + lane, 240) for lane in range(-14, 15)]
    sideways = [GLIDER.flip("x").translate(240, delay - 240) for delay in range(-12, 13)]
    ships = [WESTWARD_SHIP.translate(250, row) for row in range(-85, -68)]
    others = head_on + sideways + ships
    plan = plant(*(GLIDER.translate(-240, -240) | other for other in others))
    tally = agreed_tally(plan, len(others))
    assert tally.died > 0
    assert native_ends(plan, len(others)).settled_by.count(None) < 5


def test_ships_that_meet_beyond_the_grid_are_not_proved(plant):
    """A ship catches up with a glider only after both have flown for over a thousand cells."""
    glider = GLIDER.flip("x").translate(-250, -250)
    chasers = [WESTWARD_SHIP.translate(250, 250 + row) for row in range(-8, 1)]
    plan = plant(*(glider | chaser for chaser in chasers))
    assert None in native_ends(plan, len(chasers)).settled_by
    assert agreed_tally(plan, len(chasers)).longest[0][0] > 1900


def test_gliders_that_fly_side_by_side(plant):
    pairs = [GLIDER | GLIDER.translate(gap, -gap // 2) for gap in range(6, 60)]
    plan = plant(*pairs)
    assert agreed_tally(plan, len(pairs)).objects == {"xq4_153": (2 * len(pairs), 0)}
    assert native_ends(plan, len(pairs)).settled_by.count(None) < 5


def test_a_switch_engine_is_left_to_the_general_analysis(plant):
    plan = plant(hashlife.loads("3obo$o$3b2o$b2obo$obobo!"), GLIDER)
    assert native_ends(plan, 2).settled_by[0] is None
    assert agreed_tally(plan, 2).unsettled == {"grows": (1, [0])}


@pytest.mark.parametrize("name", ["pentadecathlon", "koks-galaxy", "copperhead"])
def test_a_rare_period_is_left_to_the_general_analysis(plant, name):
    rare = hashlife.load(name)
    plan = plant(rare | hashlife.load("block").translate(60, 60))
    assert native_ends(plan, 1).settled_by == [None]
    counts = {code: count for code, (count, _) in agreed_tally(plan, 1).objects.items()}
    assert counts == Counter([hashlife.identify(rare).apgcode, "xs4_33"])


def test_an_island_that_is_too_long_to_split_is_left_to_the_general_analysis(plant):
    barge = Pattern.from_cells([cell for i in range(40) for cell in [(i + 1, i), (i, i + 1)]])
    plan = plant(barge, barge.rotate(90))
    assert native_ends(plan, 2).settled_by == [None, None]
    assert list(agreed_tally(plan, 2).objects.values()) == [(2, 0)]


def test_close_objects_are_parted_only_if_they_need_nothing_from_each_other(plant):
    row_of_blocks = "2ob" * 30 + "$" + "2ob" * 30 + "!"
    block_on_table = "2o$2o2$4o$o2bo!"
    aircraft_carrier = "2o$o2bo$2b2o!"
    block_above_beacon = "2o$2o2$2o$o$3bo$2b2o!"
    bodies = [row_of_blocks, block_on_table, aircraft_carrier, block_above_beacon]
    plan = plant(*map(hashlife.loads, bodies))
    assert None not in native_ends(plan, 4).settled_by
    assert agreed_tally(plan, 4).objects == {
        "xs4_33": (31, 0),
        "xs10_32qr": (1, 1),
        "xs6_39c": (1, 2),
        "xp2_318c": (1, 3),
    }
