"""Setting escaped ships aside changes no cell and no count."""

import random

import pytest

import hashlife
from hashlife.analysis.fate import escapes
from hashlife.api.pattern import configuration_of
from hashlife.engine.populations import watch
from hashlife.rules.parsing import parse_rule
from hashlife.support.control import UNWATCHED
from tests.support import reference
from tests.support.random_rules import FAMILIES

NO_LIMIT = 2**40


@pytest.fixture(autouse=True)
def _search_early_and_often(monkeypatch):
    monkeypatch.setattr(escapes, "_LEG", 37)
    monkeypatch.setattr(escapes, "_FAR", 0)


def ships_set_aside(pattern, stretches):
    """Checks each stretch against a plain watch. The home starts as the single cell (0, 0)."""
    now = configuration_of(pattern)
    watcher = escapes.EscapeWatcher(configuration_of(hashlife.loads("o!")))
    for count in stretches:
        expected = watch(now, count)
        found = watcher.watch(
            now, count, UNWATCHED, stop_if_calm_after=NO_LIMIT, most_cells=NO_LIMIT
        )
        assert found.populations == expected.populations
        assert found.end == expected.end
        now = found.end
    return watcher._aside.count


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3/S2-i34q"])
def test_soups(rule):
    soups = [hashlife.soup(40, seed=seed, rule=rule) for seed in range(4)]
    counts = [ships_set_aside(soup, [301, 500, 7]) for soup in soups]
    assert any(counts) == escapes.has_speed_limit(parse_rule(rule))


def test_ships_that_cross_and_collide_far_from_home():
    rng = random.Random(1)
    count = 0
    for _ in range(25):
        fleet = hashlife.loads("!", format="rle")
        for name in rng.choices(["glider", "glider", "lwss", "hwss", "loafer", "block"], k=7):
            ship = hashlife.load(name)[rng.randrange(4)].rotate(90 * rng.randrange(4))
            fleet |= ship.translate(rng.randrange(40, 110), rng.randrange(40, 110))
        count += ships_set_aside(fleet, [200, 203])
    assert count > 25


def test_a_glider_that_is_heading_for_a_far_block_is_not_set_aside():
    block = hashlife.load("block").translate(300, 300)
    assert ships_set_aside(hashlife.load("glider").translate(50, 50) | block, [1200]) == 0


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("B3/S23", True), ("B36/S23", True), ("B2/S", False), ("B3/S2345", False), ("B3/S23H", False)],
)
def test_which_rules_have_the_speed_limit(rule, expected):
    assert escapes.has_speed_limit(parse_rule(rule)) == expected


def test_no_soup_breaks_a_speed_limit_that_its_rule_is_said_to_have():
    rng = random.Random(1)
    rules = [FAMILIES["Life-like"](rng) for _ in range(150)]
    limited = [rule for rule in rules if escapes.has_speed_limit(parse_rule(rule))]
    assert limited
    for rule in limited:
        cells = {(x, y) for x, y in reference.soup(14, 14, rng.random(), -7, -7) if x + y <= 0}
        assert all(x + y <= 2 for x, y in reference.run_rule(cells, 4, rule)), rule
