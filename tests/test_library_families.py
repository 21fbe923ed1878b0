"""The library's patterns in the other families do what their notes say, by the plain steppers."""

import re
from collections import Counter
from itertools import product

import pytest

import hashlife
from hashlife import library
from hashlife.formats.loading import built_in
from tests.support import extended_reference, records, reference, reference_maps, reference_range
from tests.support.reference import MOORE

FAMILIES = {
    "Generations": r"\d*/\d*/\d+",
    "History": "LifeHistory",
    "Super": "LifeSuper",
    "WireWorld": "WireWorld",
    "Larger than Life": r"R5,.*",
    "MAP": r"MAP.*",
    "Wolfram": r"W\d+(:.*)?",
}
"""The rule strings of each that the library has."""

BUGS = reference_range.RangeRule(
    text="R5,C0,M1,S34..58,B34..45,NM",
    radius=5,
    states=2,
    weights=dict.fromkeys(product(range(-5, 6), repeat=2), 1),
    births=set(range(34, 46)),
    survivals=set(range(34, 59)),
)
HEAD, TAIL, WIRE = 1, 2, 3


def family_of(rule):
    return next((name for name, form in FAMILIES.items() if re.fullmatch(form, rule)), None)


ENTRIES = [entry for entry in library.entries() if family_of(entry.rule)]


def each(*kinds):
    entries = [entry for entry in ENTRIES if entry.kind in kinds]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.slug)


def listed(pattern):
    return {(x, y): state for x, y, state in pattern.cells_with_states()}


def step_wireworld(cells):
    heads = [cell for cell, state in cells.items() if state == HEAD]
    heads_near = Counter((x + dx, y + dy) for x, y in heads for dx, dy in MOORE)

    def next_state(cell, state):
        if state == WIRE:
            return HEAD if heads_near[cell] in (1, 2) else WIRE
        return TAIL if state == HEAD else WIRE

    return {cell: next_state(cell, state) for cell, state in cells.items()}


def step(cells, rule):
    if rule == "WireWorld":
        return step_wireworld(cells)
    if rule == BUGS.text:
        return reference_range.run(cells, 1, BUGS)
    if family_of(rule) in ("MAP", "Wolfram"):
        return dict.fromkeys(reference_maps.run_map(cells, 1, rule), 1)
    return extended_reference.run(cells, 1, rule)


def generations(name, last):
    """The cells of each generation up to the last, on which the package must agree."""
    pattern = hashlife.load(name)
    history = [listed(pattern)]
    for _ in range(last):
        history.append(step(history[-1], pattern.rule))
    assert listed(pattern[last]) == history[-1]
    return history


def facts(entry):
    return dict(line.split(": ") for line in hashlife.load(entry.slug).comments[1:])


def moved(cells, dx, dy):
    return {(x + dx, y + dy): state for (x, y), state in cells.items()}


def live(cells):
    return {cell: 1 for cell, state in cells.items() if state % 2}


def arrivals(history, place):
    """The generations in which an electron is at a place."""
    return {time for time, cells in enumerate(history) if cells[place] == HEAD}


@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_has_a_few_that_its_name_finds(family):
    own = [entry for entry in ENTRIES if family_of(entry.rule) == family]
    assert len(own) >= 3
    assert set(own) <= set(library.search(family))


@each(*built_in.KINDS)
def test_the_commands_take_it(entry, cli):
    pattern = hashlife.load(entry.slug)
    (listing, *_) = records(cli("patterns", entry.name, "--json"))
    (info,) = records(cli("info", entry.slug, "--json"))
    assert listing["rule"] == info["rule"] == entry.rule
    assert (info["population"], info["states"]) == (pattern.population, pattern.states)
    assert not cli("render", entry.slug, "-o", "picture.svg").stderr


@each("still life", "oscillator")
def test_every_state_comes_back_after_the_period_and_no_sooner(entry):
    start, *between, end = generations(entry.slug, int(facts(entry).get("Period", 1)))
    assert end == start
    assert start not in between


@each("spaceship")
def test_a_ship_moves_as_it_says(entry):
    stated = facts(entry)
    start, *_, end = generations(entry.slug, int(stated["Period"]))
    if family_of(entry.rule) in ("History", "Super"):
        start, end = live(start), live(end)
    assert end == moved(start, *map(int, stated["Moves"].split(",")))


@each("methuselah")
def test_a_methuselah_stops_changing_when_it_says(entry):
    stated = facts(entry)
    *_, before, settled, after = generations(entry.slug, int(stated["Lifespan"]) + 1)
    assert before != settled == after
    assert len(settled) == int(stated["Final population"])


def test_rule_30_has_its_published_middle_column():
    cells = generations("rule-30-triangle", 15)[-1]
    assert "".join(str(cells.get((0, y), 0)) for y in range(16)) == "1101110011000101"


def test_rule_110_grows_to_the_west_alone():
    assert reference.box(generations("rule-110-triangle", 15)[-1]) == (-15, 0, 16, 16)


def test_rule_90_draws_the_odd_binomial_coefficients():
    odd = {(2 * k - n, n - 16) for n in range(32) for k in range(n + 1) if n & k == k}
    assert set(hashlife.load("rule-90-triangle")[100]) == odd


def test_the_toom_square_is_under_the_majority_of_three():
    def majority(directions):
        return len(directions & {"C", "N", "E"}) >= 2

    assert hashlife.load("toom-square").rule == reference_maps.map_from(majority, cells=5)


def test_the_knightships_rule_is_nearly_life():
    def life(directions):
        return len(directions) == 3 or (len(directions) == 4 and "C" in directions)

    own = reference_maps.read_map(hashlife.load("map-knightship").rule)
    lifes = reference_maps.read_map(reference_maps.map_from(life))
    assert len(own.births ^ lifes.births) + len(own.survivals ^ lifes.survivals) == 2


@pytest.mark.parametrize(
    ("name", "live_states", "trail_states"),
    [
        ("history-glider", {1}, {2, 4}),
        ("super-glider", {15}, set()),
        ("super-glider-pair", {9, 11}, {10, 12}),
    ],
)
def test_the_marks_that_gliders_leave(name, live_states, trail_states):
    assert set(generations(name, 20)[-1].values()) == live_states | trail_states


def test_the_stopped_gun_is_a_gun_without_its_boundary_cell():
    stopped = hashlife.load("history-stopped-gun")
    assert stopped.layer(6).population == 1
    assert hashlife.identify(hashlife.Pattern.from_cells(live(listed(stopped)))).kind == "gun"


def test_the_pulsars_frame_changes_colour():
    assert {cells[0, 0] for cells in generations("super-framed-pulsar", 3)} == {18, 20, 22}


def test_the_clock_ticks_at_the_end_of_its_wire():
    assert arrivals(generations("wireworld-clock", 18), (12, 1)) == {4, 10, 16}


def test_only_the_upper_diode_conducts():
    history = generations("wireworld-diodes", 16)
    assert len(arrivals(history, (6, 1))) == len(arrivals(history, (6, 5))) == 2
    assert len(arrivals(history, (16, 1))) == 2
    assert not arrivals(history, (16, 5))


def test_the_xor_gate_follows_its_truth_table():
    period, delay = 36, 10
    history = generations("wireworld-xor-gate", period - 1)
    upper, lower = arrivals(history, (12, 1)), arrivals(history, (12, 7))
    assert all([upper & lower, upper - lower, lower - upper])
    assert arrivals(history, (22, 4)) == {(time + delay) % period for time in upper ^ lower}
