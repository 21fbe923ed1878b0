"""Short steps, and stops that are only outlined, against the plain steppers."""

import pytest

import hashlife
from hashlife import Pattern
from hashlife.api.pattern import configuration_of
from hashlife.engine import outlines
from hashlife.engine.algorithms import steps
from hashlife.engine.statistics import Meter
from hashlife.support.control import UNWATCHED
from tests.support import in_a_new_process, reference, table_reference


def outline(cells):
    return (len(cells), *(reference.box(cells) or (0, 0, 0, 0)))


def outlined(pattern, every, count):
    """The outline of each stop by its generation, and the configuration at the last."""
    batches = list(outlines.batches(configuration_of(pattern), every, count, UNWATCHED))
    stops = {
        generation: figures
        for batch in batches
        for generation, figures in zip(batch.generations, batch.outlines, strict=True)
    }
    return stops, batches[-1].end()


@pytest.mark.parametrize("every", [1, 3, 7, 16])
@pytest.mark.usefixtures("kernel")
def test_each_outline_of_a_soup_and_its_last_cells(every):
    cells = reference.soup(70, 40, every, -50, -7)
    stops, end = outlined(Pattern.from_cells(cells), every, 70 // every)
    assert list(stops) == list(range(every, 71, every))
    for figures in stops.values():
        cells = reference.run(cells, every)
        assert figures == outline(cells)
    assert set(end.cells) == cells


@pytest.mark.parametrize("rule", ["B01578/S01", "B2/S", "B2-a/S12", "B2/S34H"])
@pytest.mark.parametrize(("first", "every"), [(0, 1), (1, 1), (1, 2), (0, 5), (3, 11)])
def test_other_rules_from_either_parity(rule, first, every):
    start = Pattern.from_cells(reference.soup(4, 4, 2) | reference.soup(4, 4, 3, 70), rule)[first]
    stops, end = outlined(start, every, 22 // every)
    cells = set(start)
    for later, generation in zip(start.run(22 // every * every, every=every), stops, strict=True):
        cells = reference.run_rule(cells, every, rule, generation - every)
        assert stops[generation] == outline(cells)
        assert set(later) == cells
        assert (later.population, later.bounding_box) == (len(cells), reference.box(cells))
    assert set(end.cells) == cells


def test_ships_that_cross_the_edges_of_large_squares_in_every_direction():
    glider = hashlife.load("glider")
    cells = set()
    for index, corner in enumerate([256, 512, 1024, 4096, -2048, 2**20]):
        for turn in range(4):
            ship = glider.translate(-20 - index, -25).rotate(90 * turn)
            cells |= set(ship.translate(corner * (turn + 1), corner))
    stops, end = outlined(Pattern.from_cells(cells), 1, 300)
    for figures in stops.values():
        cells = reference.step(cells)
        assert figures == outline(cells)
    assert set(end.cells) == cells


def test_cells_that_die_out():
    stops, end = outlined(hashlife.load("diehard"), 1, 200)
    assert stops[129][0] > 0
    assert stops[130] == stops[200] == (0, 0, 0, 0, 0)
    assert (end.generation, end.cells.box) == (200, None)


@pytest.mark.parametrize("far", [2**26, 2**27, 2**40, 2**70])
def test_cells_that_are_too_far_go_the_ordinary_way(far):
    glider = hashlife.load("glider")
    moved = glider.translate(far, -far)
    for start in (moved, moved | glider):
        cells = set(start)
        for later in start.run(5):
            cells = reference.step(cells)
            assert (set(later), later.bounding_box) == (cells, reference.box(cells))


@in_a_new_process
def test_collections_change_nothing():
    soup = hashlife.soup(200, seed=1)
    expected, last = outlined(soup, 1, 1500)
    hashlife.configure(memory="1M")
    meter = Meter()
    assert outlined(soup, 1, 1500) == (expected, last)
    assert meter.read().collections >= 2
    assert last == configuration_of(soup[1500])


@in_a_new_process
def test_cells_whose_step_has_no_room_go_the_ordinary_way():
    soup = hashlife.soup(1800, seed=1)
    expected = soup[32]
    hashlife.configure(memory="3M")
    assert steps.run(configuration_of(soup), 16, 1, 0)[1] is None
    assert list(soup.run(32, every=16))[-1] == expected


def test_runs_under_different_rules_can_take_turns():
    cells = reference.soup(80, 6, 4)
    life, highlife = (Pattern.from_cells(cells, rule).run(20) for rule in ("B3/S23", "B36/S23"))
    for generation, (first, second) in enumerate(zip(life, highlife, strict=True), 1):
        assert set(first) == reference.run(cells, generation)
        assert set(second) == reference.run(cells, generation, (3, 6), (2, 3))


@pytest.mark.parametrize("states", [3, 17, 256])
def test_a_rule_table_that_stays_packed(states, tmp_path):
    table, used = table_reference.random_table("Moore", "rotate4", states, seed=states)
    table.transitions.insert(1, [0, used[-1], 0, 0, 0, 0, 0, 0, 0, used[-1]])  # so that it grows
    path = tmp_path / "Random.rule"
    path.write_text(table.text("Random"))
    cells = table_reference.soup(9, 7, used, seed=1)
    start = Pattern.from_cells([(*cell, state) for cell, state in cells.items()], str(path))
    stops, end = outlined(start, 3, 5)
    assert len(stops) == 5
    for figures in stops.values():
        cells = table_reference.run(cells, 3, table)
        assert figures == outline(cells)
    assert {(x, y): state for x, y, state in end.states.triples()} == cells
