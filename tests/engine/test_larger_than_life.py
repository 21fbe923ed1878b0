"""Larger than Life against a plain stepper, Golly and known results."""

import random

import pytest

import hashlife
from hashlife import Pattern
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.engine.running import advance
from hashlife.rules.families.larger_than_life import rule as range_rule
from hashlife.rules.families.larger_than_life import sums
from hashlife.rules.parsing import runnable_rule
from tests.support import bgolly, needs_golly, reference, reference_range, table
from tests.support.random_rules import BOARDS
from tests.support.reference_range import SHAPES, random_cells, random_rule

ALL_SHAPES = [*SHAPES, "@", "W"]
BUGS = "R5,C0,M1,S34..58,B34..45,NM"


def configuration(cells, rule):
    triples = ((x, y, state) for (x, y), state in cells.items())
    return Configuration.of_states(States.of(triples), runnable_rule(str(rule)))


def states_of(configuration):
    return {(x, y): state for x, y, state in configuration.states.triples()}


def assert_agrees(cells, rule, count):
    """Runs in one call and in two, of which the second starts at an odd generation."""
    expected = reference_range.run(cells, count, rule)
    start = configuration(cells, rule)
    assert states_of(advance(start, count)) == expected, str(rule)
    assert states_of(advance(advance(start, 1), count - 1)) == expected, str(rule)
    return expected


def lively(make_rule, cells):
    """Many random rules kill every cell, and an empty result would show little."""
    for _ in range(50):
        rule = make_rule()
        if list(reference_range.run(cells, 2, rule).values()).count(1) > 5:
            return rule
    raise AssertionError("no rule kept the cells alive")


@pytest.mark.parametrize(
    "row",
    [row for row in table("wider-rules.tsv") if not row["rule"].startswith(("MAP", "W"))],
    ids=lambda row: row["rule"],
)
def test_known_results(row):
    side = int(row["side"])
    text = f"x = {side}, y = {side}, rule = {row['rule']}\n{row['start']}"
    later = hashlife.loads(text).advance(int(row["generations"]))
    expected = hashlife.loads(row["end"], rule=row["rule"].partition(":")[0])
    assert later.population == int(row["population"])
    assert later.to_numpy().tolist() == expected.to_numpy().tolist()


@pytest.mark.parametrize("shape", ALL_SHAPES)
def test_random_rules_in_every_neighbourhood(monkeypatch, shape):
    rng = random.Random(shape)
    for radius, states in [(1, 2), (2, 3), (rng.randint(3, 5), 256), (rng.randint(8, 10), 2)]:
        # A wide soup lies across the edge of a tile, whatever the corner of its tree.
        cells = random_cells(rng, 260 if radius < 8 else 50, radius + 3, states, -70, -5)
        rule = lively(lambda: random_rule(rng, shape, radius, states), cells)  # noqa: B023
        start = configuration(cells, rule)
        assert_agrees(cells, rule, 4)
        expected = advance(start, 4)
        for kernel in hashlife._native.kernels():
            with monkeypatch.context() as patch:
                patch.setenv("HASHLIFE_KERNEL", kernel)
                assert advance(start, 4) == expected


@pytest.mark.parametrize("shape", ALL_SHAPES)
def test_random_rules_with_b0(shape):
    rng = random.Random(shape)
    for radius in (1, 3):
        assert_agrees(random_cells(rng, 20, 12), random_rule(rng, shape, radius, b0=True), 5)


@pytest.mark.parametrize("states", [2, 3, 7])
def test_states_that_have_weights(kernel, states):
    rng = random.Random(states)
    cells = random_cells(rng, 40, 12, states)
    rule = lively(lambda: random_rule(rng, "W", 2, states, weighs_states=True), cells)
    assert_agrees(cells, rule, 5)


@pytest.mark.parametrize("board", [*BOARDS, ":T4,4", ":P4,5", ":T131,9", ":P9,131"])
def test_random_rules_on_every_board(board):
    rng = random.Random(board)
    size = reference.read_board(board[1:])
    width, height = size.width or 12, size.height or 12
    for shape, states, b0 in [("M", 2, False), ("3", 4, False), ("N", 2, True)]:
        cells = random_cells(rng, width, height, states, -(width // 2), -(height // 2))
        assert_agrees(cells, random_rule(rng, shape, 2, states, b0=b0, board=board), 3)


@pytest.mark.parametrize(("radius", "board"), [(1, ""), (3, ":T270,9"), (9, ":P270,40")])
def test_sums_that_slide_down_a_square(monkeypatch, kernel, radius, board):
    """Only large radii slide, and those are too slow for the plain stepper."""
    monkeypatch.setattr(sums, "_LEAST_SLIDING_RADIUS", 1)
    monkeypatch.setattr(range_rule, "_compiled", range_rule._compiled.__wrapped__)
    rng = random.Random(radius)
    cells = random_cells(rng, 270, 9, 3, -135, -4)
    assert_agrees(cells, lively(lambda: random_rule(rng, "M", radius, 3, board=board), cells), 3)


def test_a_vast_custom_neighbourhood_runs_in_small_tiles():
    rng = random.Random(1)
    code, weights = reference_range.random_neighbourhood(rng, "@", 90)
    later = Pattern.from_cells([(0, 0)], f"R90,C2,S,B1,N{code}").advance(1)
    assert set(later) == {(-x, -y) for (x, y), weight in weights.items() if weight}


@pytest.mark.parametrize("shape", ["M", "N", "H", "*"])
def test_one_cell_draws_the_neighbourhood_of_the_largest_radius(shape):
    later = Pattern.from_cells([(0, 0)], f"R500,C2,S,B1,N{shape}").advance(1)
    is_inside = SHAPES[shape]
    for y in (-500, -499, -123, 0, 1, 354, 500):
        expected = {(x, y) for x in range(-500, 501) if is_inside(x, y, 500) and (x or y)}
        assert set(later.crop(-600, y, 1200, 1)) == expected


@needs_golly
@pytest.mark.parametrize("shape", "MNC")
@pytest.mark.parametrize(("radius", "states"), [(1, 0), (4, 5), (7, 0), (13, 3), (40, 0), (130, 0)])
def test_random_rules_against_golly(tmp_path, shape, radius, states):
    rng = random.Random(f"{shape}{radius}")
    if shape == "C":
        radius = min(radius, 50)  # Golly is slow on large circles.
    size = sum(SHAPES[shape](x, y, radius) for x, y in reference_range.square(radius))
    side = 2 * radius + rng.randrange(10, 30)
    boards = ["", f":T{side + 9},{side}", f":P{side},{side + 1}"]
    for board in boards[: 3 if radius < 100 else 1]:
        survival = f"{int(size * rng.uniform(0.2, 0.3))}..{int(size * rng.uniform(0.47, 0.5))}"
        birth = f"{int(size * rng.uniform(0.2, 0.3)) + 1}..{int(size * rng.uniform(0.4, 0.45))}"
        rule = f"R{radius},C{states},M{rng.randrange(2)},S{survival},B{birth},N{shape}{board}"
        soup = hashlife.soup(side, 0.45, seed=radius)
        start = soup.translate(-(side // 2), -(side // 2)).with_rule(rule)
        start.save(tmp_path / "start.rle")
        count = 12 if radius < 20 else 2
        options = ["-a", "Larger than Life", "-m", count, "-i", 1, "-o", tmp_path / "end.rle"]
        bgolly(*options, tmp_path / "start.rle")
        theirs = hashlife.load(tmp_path / "end.rle", rule=rule.partition(":")[0])
        assert start.advance(count).to_numpy().tolist() == theirs.to_numpy().tolist(), rule


@pytest.mark.parametrize(("board", "threads"), [("", 2), (":T300,290", 2), (":P300,290", 1)])
def test_life_is_one_of_them(board, threads):
    """A long run leaves still lifes, blinkers and gliders in tiles that sleep, wake and go."""
    hashlife.configure(threads=threads)
    soup = hashlife.soup(280, seed=3).translate(-140, -140)
    for spelling, count in [("1,3,3,3,4", 2001), ("R1,C2,S2-3,B3", 100)]:
        later = soup.with_rule(spelling + board).advance(count)
        assert set(later) == set(soup.with_rule("Life" + board).advance(count))


@pytest.mark.parametrize("name", ["block", "blinker", "pulsar", "glider"])
@pytest.mark.parametrize("board", ["", ":T50,40", ":P50,40", ":T0,40", ":K50*,40"])
def test_what_repeats_can_be_run_for_any_count(name, board):
    start = hashlife.load(name)
    later = start.with_rule("1,3,3,3,4" + board).advance(2**100 + 1)
    assert set(later) == set(start.with_rule("Life" + board).advance(2**100 + 1))


def test_ships_that_fly_apart_need_no_room_for_the_space_between():
    hashlife.configure(memory="4M")
    glider = hashlife.load("glider")
    pair = glider | glider.rotate(180).translate(-(2**40), -(2**40))
    assert set(pair.with_rule("1,3,3,3,4").advance(20_000)) == set(pair.advance(20_000))


def test_a_pattern_that_outgrows_the_memory_limit_is_an_error_and_no_more():
    hashlife.configure(memory="4M")
    with pytest.raises(hashlife.MemoryLimitError, match="memory limit of 4 MiB"):
        Pattern.from_cells([(0, 0)], "R9,C2,S1-99,B1-99").advance(10**6)
    assert hashlife.load("r-pentomino", rule="1,3,3,3,4").advance(1103).population == 116


def test_a_run_can_be_interrupted(interrupt_after):
    soup = hashlife.soup(400, seed=1).with_rule("R2,C2,S5-9,B3-8")
    expected = soup.advance(9)
    for attempt in range(4):
        interrupt_after(0.005 + 0.02 * attempt)
        with pytest.raises(KeyboardInterrupt):
            soup.advance(2**40)
        assert soup.advance(9) == expected
