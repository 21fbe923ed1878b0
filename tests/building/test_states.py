"""The building tools keep the states of a pattern that has more than two."""

import random

import pytest

import hashlife
from hashlife import Pattern, envelope, find, load, replace, rewind
from hashlife.analysis.details import add_details
from hashlife.analysis.results import Identity
from hashlife.api.pattern import configuration_of
from hashlife.building import envelopes, finding
from tests.building.plain import check_against_the_plain_search, pattern_of, states_of
from tests.support import extended_reference, reference, shapes

BRAIN = "/2/3"
SHIP = pattern_of({(0, 0): 2, (0, 1): 2, (1, 0): 1, (1, 1): 1}, BRAIN)
"""It flies east at the speed of light."""


def random_states(rng, side, states):
    cells = sorted(reference.soup(side, side, rng.random()) | {(0, 0)})
    return {cell: rng.randrange(1, states) for cell in cells}


@pytest.mark.parametrize("few_places", [0, 1000], ids=["piece by piece", "place by place"])
@pytest.mark.parametrize(("rule", "states"), [(BRAIN, 3), ("345/2/7", 7), ("2/2/4H", 4)])
def test_find(rule, states, few_places, monkeypatch):
    monkeypatch.setattr(finding, "_FEW_PLACES", few_places)
    rng = random.Random(rule)
    total = 0
    for side in (1, 2, 3, 4):
        wanted = pattern_of(random_states(rng, side, states), rule)
        total += check_against_the_plain_search(rng, wanted, 2, 40, 25, phases=2)
    assert total > 20


def test_a_shape_in_other_states_is_not_a_copy():
    assert not find(SHIP.with_state(1), SHIP)
    assert not find(SHIP, load("block"), phases=1)
    with pytest.raises(hashlife.HashlifeError, match="state"):
        find(load("block"), SHIP)


def test_replace():
    pattern = SHIP.rotate(90).translate(20, 0) | SHIP.with_state(2)
    pair = SHIP | SHIP.translate(0, 5)
    assert replace(pattern, SHIP, pair) == pair.rotate(90).translate(20, 0) | SHIP.with_state(2)


def test_components():
    parts = [SHIP, SHIP.flip("x").translate(-9, 1), SHIP.with_state(2).translate(0, 7)]
    assert (parts[0] | parts[1] | parts[2]).components() == parts


def test_canonical():
    rng = random.Random(1)
    for _ in range(10):
        square = {(x, y): rng.randrange(1, 7) for x in range(2) for y in range(2)}
        images = [shapes.mapped(square, turn) for turn in shapes.SQUARE_ORIENTATIONS.values()]
        (form,) = {pattern_of(image, "345/2/7").canonical() for image in images}
        assert states_of(form) in map(shapes.cornered, images)


def test_envelope():
    path = Pattern.from_cells([(x, y) for x in range(1002) for y in range(2)], BRAIN)
    assert envelope(SHIP, 1000) == path


def test_rewind():
    other = SHIP.rotate(90).translate(30, 30)
    assert rewind(SHIP | other, 10**9) == SHIP.translate(-(10**9), 0) | other.translate(0, -(10**9))


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_markings_do_not_hide_an_object(rule):
    plain = load("r-pentomino")[1103]
    marked = load("r-pentomino").with_rule(rule)[1103]
    assert marked.population > 2 * plain.population
    for name in ("block", "glider"):
        assert list(find(marked, load(name))) == list(find(plain, load(name))) != []

    moved = load("glider").translate(9, 0)
    result = states_of(replace(marked, load("glider"), moved))
    live = {cell for cell, state in result.items() if state % 2}
    assert live == set(replace(plain, load("glider"), moved))
    assert set(marked.layer(2)) - live <= result.keys()


def test_a_marked_object_is_its_live_cells():
    marked = load("glider").with_rule("LifeHistory")[8]
    for searched in (marked, load("glider")[8]):
        assert list(find(searched, marked)) == [hashlife.Match(2, 2, "identity", 0)]


def test_an_object_runs_with_its_boundary_cells():
    """The boundary kills a corner of the block, which is then born again."""
    block = load("block").with_rule("LifeHistory")
    wanted = block | pattern_of({(2, 2): 6}, "LifeHistory")
    assert list(find(wanted[1], wanted)) == [hashlife.Match(0, 0, "identity", 1)]
    assert replace(block, block, wanted) == wanted


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "LifeSuper:T40,41", "345/2/4:P9,9"])
def test_the_envelope_is_the_union_of_the_generations(monkeypatch, rule):
    monkeypatch.setattr(envelopes, "_SHORTEST_JUMP", 4)
    states = Pattern.from_cells([], rule).states
    for seed in range(6):
        places = extended_reference.rectangle(9, 9, -4, -4)
        cells = extended_reference.scatter(places, [0, 1] * 20 + [*range(states), 6 % states], seed)
        start = pattern_of(cells, rule)
        covered = set(cells)
        for _ in range(25):
            cells = extended_reference.run(cells, 1, rule)
            covered |= cells.keys()
        assert set(envelope(start, 25)) == covered


def test_the_envelope_of_a_marked_pattern_is_its_history():
    start = load("glider").with_rule("LifeHistory")
    start |= pattern_of({(900, 0): 4}, start.rule)
    assert set(envelope(start, 300)) == set(start[300])
    assert envelope(start, "1e30").population == envelope(load("glider"), "1e30").population + 1


def test_the_envelope_of_a_glider_that_meets_a_boundary():
    start = load("glider").with_rule("LifeHistory")
    start |= pattern_of({(x, 9): 6 for x in range(20)} | {(-5, 0): 4}, start.rule)
    assert set(envelope(start, "1e30")) == set(start[300]) == set(start[400])


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_the_live_cells_are_rewound_and_the_markings_stay(rule):
    end = load("glider").with_rule(rule)[8] | pattern_of({(40, 0): 6}, rule)
    markings = {cell: state for cell, state in states_of(end).items() if state % 2 == 0}
    assert states_of(rewind(end, 48)) == markings | states_of(load("glider").translate(-10, -10))
    with pytest.raises(hashlife.ArgumentError, match="disturbed"):
        rewind(end | pattern_of({(-5, -5): 6}, rule), 48)


def test_details_count_every_change_of_state():
    """In each row a cell is born, one starts to die and one is gone."""
    found = add_details(Identity("spaceship", 1, (1, 0)), configuration_of(SHIP))
    assert found == Identity("spaceship", 1, (1, 0), heat=6, mod=1)
