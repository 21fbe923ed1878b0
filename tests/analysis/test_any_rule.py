"""Analysis under rules with more states."""

import random

import pytest

import hashlife
from hashlife import Identity, Lifespan, Pattern, identify, lifespan

BRAIN = "/2/3"
BRAIN_SHIP = Pattern.from_cells([(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2)], BRAIN)


def marked(name, rule, marks):
    cells = [(x, y, 3 if x % 2 else 1) for x, y in hashlife.load(name)]
    return Pattern.from_cells(cells + marks, rule)


def test_a_ship_in_brians_brain():
    assert identify(BRAIN_SHIP) == Identity("spaceship", 1, (0, -1), None, "c orthogonal")
    assert identify(BRAIN_SHIP, period=10**30) == identify(BRAIN_SHIP)
    assert identify(BRAIN_SHIP.with_rule(f"{BRAIN}:T8,50")) == Identity("oscillator", 50, (0, 0))


def test_states_count_although_the_cells_stay_where_they_are():
    found = identify(Pattern.from_cells([(0, 0, 1)], "/2/9"))
    assert (found.kind, found.lifespan, found.final_population) == ("methuselah", 8, 0)


@pytest.mark.parametrize("seed", range(6))
def test_small_boards_agree_with_a_list_of_every_generation(seed):
    choose = random.Random(seed).randrange
    cells = [(x, y, choose(4)) for x in range(-3, 3) for y in range(-3, 3)]
    start = now = Pattern.from_cells(cells, "345/2/4:T6,6")
    seen = {}
    while (key := frozenset(now.cells_with_states())) not in seen:
        seen[key] = len(seen)
        now = now[1]
    found = identify(start)
    assert (found.lifespan or 0) == seen[key]
    if key:
        assert (found.becomes or found).period == len(seen) - seen[key]


def test_an_explosion_is_unknown():
    assert identify(hashlife.loads("2o$bo$o2bo!", rule=BRAIN), limit=300) == Identity("unknown")


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_markings_are_ignored(rule):
    marks = [(40, 40, 2), (41, 45, 4)]
    for name in ("glider", "gosper-glider-gun"):
        assert identify(marked(name, rule, marks)) == identify(hashlife.load(name))
    assert lifespan(marked("r-pentomino", rule, marks)).lifespan == 1103


def test_a_boundary_cell_is_not_ignored():
    block = Pattern.from_cells(
        [(0, 0, 1), (1, 0, 1), (0, 1, 1), (1, 1, 1), (2, 0, 6)], "LifeHistory"
    )
    assert identify(block).kind == "methuselah"
    assert lifespan(block).lifespan == identify(block).lifespan


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_other_markings_are_ignored_beside_a_boundary_cell(rule):
    marks = [(40, 40, 4), (30, 30, 6)]
    assert identify(marked("pulsar", rule, marks)) == identify(hashlife.load("pulsar"))
    assert identify(marked("pulsar", rule, marks), period=12).period == 3
    diehard = identify(marked("diehard", rule, marks))
    assert (diehard.lifespan, diehard.final_population) == (130, 0)


def test_a_lifespan_is_found_for_what_comes_back_as_a_whole():
    assert lifespan(BRAIN_SHIP) == Lifespan("settles", True, 0, 4)
    assert lifespan(Pattern.from_cells([(0, 0, 1)], "/2/9")) == Lifespan("dies", True, 8, 0)
    assert lifespan(hashlife.loads("2o$bo$o2bo!", rule=BRAIN), limit=300) == Lifespan("unknown")
