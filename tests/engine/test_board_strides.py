"""Boards in strides and in windows: exact, and at a cost that follows the activity."""

import random

import pytest

import hashlife
from hashlife import Pattern
from hashlife.api.pattern import configuration_of
from hashlife.engine.algorithms import dense
from hashlife.engine.boards.scheduler import BITMAP, STRIDE
from hashlife.engine.boards.windows import window_on
from hashlife.engine.statistics import Meter
from tests.support import reference
from tests.support.random_rules import BOARDS, FAMILIES
from tests.support.scheduling import always

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}
WESTWARD_SHIP = {(1, 0), (4, 0), (0, 1), (0, 2), (4, 2), (0, 3), (1, 3), (2, 3), (3, 3)}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def patches(board, rng):
    """Some small soups, of which most lie at an edge or in a corner."""
    shape = reference.read_board(board[1:])
    cells = set()
    for _ in range(3):
        corner = []
        for size in (shape.width or 40, shape.height or 40):
            place = rng.choice([0, max(size - 6, 0), rng.randrange(max(size - 5, 1))])
            corner.append(place - size // 2)
        width, height = min(shape.width or 6, 6), min(shape.height or 6, 6)
        cells |= reference.soup(width, height, rng.random(), *corner)
    return cells


@pytest.mark.parametrize("board", [*BOARDS, ":T1,40", ":T3,0", ":K2*,30", ":P1,40", ":C3,29"])
@pytest.mark.parametrize("family", ["Life-like", "isotropic", "hexagonal", "B0"])
def test_one_long_stride_agrees_with_the_plain_stepper(monkeypatch, family, board):
    always(monkeypatch, lambda: STRIDE, lambda: 10**6)
    rng = random.Random(family + board)
    rule = FAMILIES[family](rng) + board
    cells = patches(board, rng)
    count = rng.randrange(20, 45)
    assert set(Pattern.from_cells(cells, rule)[count]) == reference.run_rule(cells, count, rule)


@pytest.mark.parametrize("seed", range(12))
def test_walls_may_fall_anywhere_in_a_square(kernel, monkeypatch, seed):
    rng = random.Random(seed)
    size = rng.randrange(30, 300), rng.randrange(30, 300)
    rule = rng.choice(["B3/S23", "B34/S34", "B2-a/S12", "B017/S1"]) + ":P{},{}".format(*size)
    start = hashlife.soup(size, 0.3, seed=seed, rule=rule)[seed % 2]
    count = rng.choice([16, 64, 128, rng.randrange(1, 200)])
    always(monkeypatch, lambda: BITMAP, lambda: count)
    expected = start[count]
    always(monkeypatch, lambda: STRIDE, lambda: count)
    meter = Meter()
    assert start[count] == expected
    assert meter.read().engines == {"walled": count}


@pytest.mark.parametrize(
    "board", [":P2000,1500", ":T2000,1500", ":T3,5000", ":P0,700", ":T700,0", ":K900*,700", ":S800"]
)
@pytest.mark.parametrize("seed", range(3))
def test_strides_and_windows_in_any_order_agree_with_the_plain_stepper(monkeypatch, board, seed):
    rng = random.Random(f"{board}{seed}")
    shape = reference.read_board(board[1:])
    corner = -(shape.width // 2), rng.choice([0, -(shape.height // 2)])
    cells = reference.soup(min(shape.width or 7, 7), 7, rng.random(), *corner)
    always(monkeypatch, lambda: rng.choice([BITMAP, STRIDE]), lambda: rng.randrange(1, 50))
    rule = "B3/S23" + board
    assert set(Pattern.from_cells(cells, rule)[120]) == reference.run_rule(cells, 120, rule)


@pytest.mark.parametrize("board", [":P3000,3000", ":T3000,3000", ":P0,9", ":T9,0"])
def test_a_window_is_wide_enough_for_the_speed_of_light(monkeypatch, board):
    always(monkeypatch, lambda: BITMAP, lambda: 10**6)
    start = Pattern.from_cells([(0, 0)], "B12345678/S012345678" + board)
    shape = reference.read_board(board[1:])
    assert start[600].population == min(shape.width or 1201, 1201) * min(shape.height or 1201, 1201)


def test_a_thin_board_needs_only_a_short_bitmap():
    start = Pattern.from_cells([(0, 0), (0, 1), (0, 2)], "B3/S23:T1,10000000")
    assert dense.bytes_needed(window_on(configuration_of(start)).start) < 2**20
    assert set(start[100]) == reference.run_rule(set(start), 100, start.rule)


@pytest.mark.parametrize("side", [5700, 6000])
def test_a_sparse_board_runs_mostly_without_its_bitmap(side):
    gun = hashlife.load("gosper-glider-gun").on_board(side, side)
    meter = Meter()
    later = gun[3 * 10**7]
    assert meter.read().engines.get("dense", 0) < 10**6
    on_the_plane = gun.with_rule("Life")[30_000]
    middle = -2000, -2000, 4000, 4000
    assert set(later.crop(*middle)) == set(on_the_plane.crop(*middle))


@pytest.mark.parametrize("board", ["P0,30", "T0,30", "T0,31"])
def test_a_ship_leaves_a_block_behind_on_a_strip(board):
    start = moved(BLOCK, 0, -8) | WESTWARD_SHIP
    later = Pattern.from_cells(start, f"B3/S23:{board}")[2**100]
    assert set(later) == moved(BLOCK, 0, -8) | moved(WESTWARD_SHIP, -(2**99), 0)


@pytest.mark.parametrize("kind", "PTKCS")
def test_a_block_at_the_edge_of_a_vast_board_does_not_slow_a_glider(kind):
    side = 10**30
    block = moved(BLOCK, -side // 2, 77)
    later = Pattern.from_cells(block | GLIDER, f"B3/S23:{kind}{side}")[side]
    assert set(later) == block | moved(GLIDER, side // 4, side // 4)


def test_a_glider_goes_round_a_torus_whose_sides_share_no_factor():
    width, height, shift = 10**9 + 7, 10**9 + 9, 2**98
    later = Pattern.from_cells(GLIDER, f"B3/S23:T{width},{height}")[4 * shift]
    left, top = width // 2, height // 2
    assert set(later) == {
        ((x + left) % width - left, (y + top) % height - top)
        for x, y in moved(GLIDER, shift, shift)
    }


@pytest.mark.parametrize("board", [":T40+7,30", ":T40,30-11", ":T0,9"])
def test_skipping_laps_of_a_torus_follows_its_shift(monkeypatch, board):
    always(monkeypatch, lambda: STRIDE, lambda: 4)
    rule = "B3/S23" + board
    meter = Meter()
    assert set(Pattern.from_cells(GLIDER, rule)[1001]) == reference.run_rule(GLIDER, 1001, rule)
    assert meter.read().engines["cycle"] > 900


def test_strides_keep_to_the_memory_limit():
    start = hashlife.soup(200, seed=1, rule="B3/S23:P1000000,200")
    expected = start[2000]
    hashlife.configure(memory="2M")
    assert start[2000] == expected
