"""Analysis answers for the pattern that runs: on any board, with any markings, at any distance."""

import dataclasses
import random

import pytest

import hashlife
from hashlife import Identity, Lifespan, Pattern, identify, lifespan
from tests.support import extended_reference, reference

BOARDS = [":P8,7", ":T8,7", ":T8+3,6", ":T7,6-2", ":K8*,6", ":K7,8*+1", ":C7,6", ":S7"]
RULES = ["B3/S23", "B2-a/S12", "B2/S34H", "B0123478/S01234678", "B017/S01"]
MARKED_RULES = ["LifeHistory", "LifeSuper", "B2/S34HSuper"]
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
LONGEST_RUN = 400
FAR = 10**20


def plain_fate(cells, rule, generation):
    """The live cells of each generation until they come round, and the first that comes back."""
    is_marked = "History" in rule or "Super" in rule
    alternates = rule.startswith("B0") and "8:" not in rule
    run = []
    seen = {}
    for time in range(generation, generation + LONGEST_RUN):
        if is_marked:
            later = extended_reference.run(cells, 1, rule)
        else:
            later = dict.fromkeys(reference.run_rule(cells, 1, rule, time), 1)
        # A marking may stop a birth, so the next live cells are part of the state.
        state = live(cells), live(later), alternates and bool(cells) and time % 2
        if state in seen:
            return run, seen[state]
        seen[state] = len(run)
        run.append(live(cells))
        cells = later
    return None, None


def live(cells):
    return frozenset(cell for cell, state in cells.items() if state % 2)


def pattern_of(cells, rule):
    return Pattern.from_cells([(x, y, state) for (x, y), state in cells.items()], rule)


@pytest.mark.parametrize("rule", RULES + MARKED_RULES)
def test_the_answers_are_those_of_the_plain_stepper(rule):
    rng = random.Random(rule)
    marks = {"LifeHistory": range(7)}.get(rule, range(26) if rule in MARKED_RULES else ())
    compared = 0
    for board in BOARDS * 2:
        states = [0, 1] * 8 + rng.choices([*marks, 6] if marks else [0], k=8)
        places = extended_reference.rectangle(6, 6, -3, -3)
        cells = extended_reference.scatter(places, states, rng.random())
        start = pattern_of(cells, rule + board)[rng.randrange(2)]
        cells = {(x, y): state for x, y, state in start.cells_with_states()}
        run, first = plain_fate(cells, rule + board, start.generation)
        if run is None:
            continue
        compared += 1
        period = len(run) - first

        found = identify(start)
        assert (found.lifespan or 0) == first
        if run[first]:
            assert (found.becomes or found).period == period
        fate = lifespan(start)
        populations = [len(each) for each in run]
        assert (fate.lifespan, fate.final_population) == (first, populations[first])
        assert fate.peak_population == (None if 6 in cells.values() else max(populations))
    assert compared >= len(BOARDS)


@pytest.mark.parametrize("marking", range(2, 26, 2))
def test_a_marking_beside_a_boundary_may_stop_a_birth(marking):
    cells = {(0, 0): 1, (1, 0): marking, (0, 1): 1, (1, 1): 1, (2, 1): 6}
    run, first = plain_fate(cells, "LifeSuper", 0)
    found = identify(pattern_of(cells, "LifeSuper"))
    assert (found.lifespan or 0) == first
    assert (found.kind == "oscillator") == (first == 0 and len(run) > 1)
    assert (found.final_population == 0) == (not run[first])


@pytest.mark.parametrize("x", range(14, 26))
def test_a_glider_may_hit_a_boundary_while_another_escapes(x):
    leaving = {(-20 - x, y) for x, y in GLIDER}
    cells = dict.fromkeys(GLIDER, 1) | {(x, 20): 6}
    run = [cells]
    for _ in range(200):
        run.append(extended_reference.run(run[-1], 1, "LifeHistory"))
    found = lifespan(pattern_of(cells | dict.fromkeys(leaving, 1), "LifeHistory"))
    # From the lifespan on, and no sooner, the cells are ash that runs as it would in Life.
    time = found.lifespan
    assert reference.run(live(run[time]), 200 - time) == live(run[200])
    assert lifespan(Pattern.from_cells(live(run[time]))).lifespan == 0
    if time:
        before = live(run[time - 1])
        is_free = reference.step(before) == live(run[time])
        assert not is_free or lifespan(Pattern.from_cells(before)).lifespan > 0
    assert found.census == lifespan(Pattern.from_cells(live(run[time]) | leaving)).census


def laid_on(cells, board, dx, dy):
    """Cells that are moved, and perhaps over the right edge of a board."""
    shape = reference.read_board(board)
    placed = set()
    for x, y in cells:
        x, y = x + dx, y + dy
        if shape.kind == "S" and x >= shape.width // 2:
            placed.add((y, shape.width - 1 - x))
        else:
            placed.add(reference.locate(shape, x, y))
    return placed


@pytest.mark.parametrize("board", ["T30", "T30+7,28", "T30,0", "K30*,28", "K30,28*", "C30", "S30"])
@pytest.mark.parametrize(
    "code", ["xp2_318c", "xs12_g8o653z11", "xp15_4r4z4r4", "xs6_39c", "xp8_gk2gb3z11"]
)
def test_an_object_across_a_seam_is_counted_whole(board, code):
    block = {(0, 0), (0, 1), (1, 0), (1, 1)}
    left, top, width, _ = hashlife.loads(code).bounding_box
    for overhang in range(width + 1):
        cells = laid_on(hashlife.loads(code), board, 15 - left - width + overhang, -top - 2)
        found = lifespan(Pattern.from_cells(cells | block, f"B3/S23:{board}"))
        assert (found.lifespan, found.census) == (0, {code: 1, "xs4_33": 1})


@pytest.mark.parametrize("board", ["T8", "T9,12", "K12*,10", f"T{FAR}"])
def test_a_glider_is_counted_wherever_it_is_on_its_way_round(board):
    start = Pattern.from_cells(GLIDER, f"B3/S23:{board}")
    for time in range(0, 40, 3):
        later = start[time + 2 * FAR - 20 if len(board) > 10 else time]
        assert lifespan(later).census == {"xq4_153": 1}


def test_what_is_no_object_of_the_plane_has_no_census():
    ring = Pattern.from_cells([(x, y) for x in range(-4, 4) for y in (-2, 0)], "B3/S23:T8,4")
    quarter_of_a_block = Pattern.from_cells([(-4, -4)], "B3/S23:S8")
    for pattern in (ring, quarter_of_a_block):
        found = lifespan(pattern)
        assert found.final_population
        assert found.census is None


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_ship_in_the_box_of_a_long_oscillator_meets_only_its_cells(turn):
    barge = {(i + 1, i) for i in range(100)} | {(i, i + 1) for i in range(100)}
    ship = set(hashlife.load("lwss").rotate(turn).translate(40, 70))
    hits = reference.run(barge | ship, 150) != barge | reference.run(ship, 150)
    found = lifespan(Pattern.from_cells(barge | ship))
    assert (found.lifespan > 0) == hits


@pytest.mark.parametrize("board", ["", ":P100"])
def test_the_details_are_those_of_the_live_cells(board):
    pulsar = hashlife.load("pulsar")
    cells = dict.fromkeys(pulsar, 3) | {(40, 40): 6, (30, 30): 4}
    found = identify(pattern_of(cells, "LifeHistory" + board), details=True)
    assert (round(found.heat, 1), found.rotor, found.stator, found.mod) == (42.7, 64, 24, 3)


@pytest.mark.parametrize("limit", [None, 10**13])
def test_a_far_collision_leaves_time_to_study_the_ash(limit):
    def scene(distance):
        cells = hashlife.loads(f"bo$2bo$3o{distance - 2}${distance - 3}b2o${distance - 3}b2o!")
        cells |= hashlife.load("pentadecathlon").translate(distance + 300, distance - 300)
        for index in range(30):
            cells |= hashlife.load("block").translate(distance + 400 + 5 * index, distance - 400)
        return cells

    found = lifespan(scene(250_000_000_000), limit=limit)
    assert found.lifespan == 1_000_000_000_009
    assert found.census == {"xs4_33": 30, "xp15_4r4z4r4": 1}


@pytest.mark.parametrize("way", [(1, 0), (0, 1), (1, -1)])
@pytest.mark.parametrize("name", ["block", "pulsar", "lwss", "diehard", "gosper-glider-gun"])
def test_a_far_copy_changes_no_more_than_a_near_one(name, way):
    def answers(distance):
        one = hashlife.load(name)
        both = one | one.translate(way[0] * distance, way[1] * distance)
        identity = identify(both, details=True)
        return dataclasses.replace(identity, apgcode=None), lifespan(both)

    assert answers(FAR) == answers(300)


@pytest.mark.parametrize("result", [Lifespan("unknown", initial_population=5), Identity("unknown")])
def test_results_that_differ_in_any_field_are_unequal(result):
    for field in dataclasses.fields(result):
        other = dataclasses.replace(result, **{field.name: -7})
        assert other != result
        assert f"{field.name}=-7" in repr(other)
