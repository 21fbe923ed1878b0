"""Stacks of boards as NumPy arrays, against steppers that share no code with the library."""

import random
import tracemalloc

import numpy as np
import pytest

import hashlife
from hashlife import ArgumentError, MemoryLimitError, Pattern, advance_arrays, population_curves
from tests.support import reference, reference_range

RULES = [
    "B3/S23",
    "B346/S348",
    "B2-a3i/S12-k",
    "B2/S34H",
    "B03/S23",
    "B0123478/S01234678",
    "B02a/S1c8",
    "B01245/S0125",
]
SIZES = [(1, 1), (1, 9), (2, 2), (7, 1), (8, 8), (5, 62), (3, 63), (4, 64), (70, 127), (3, 600)]
edges = pytest.mark.parametrize("wrap", [False, True])


def soups(*shape, states=2):
    return np.random.default_rng(shape).integers(0, states, shape, np.uint8)


def shifted(boards, dx, dy, wrap):
    """What each cell has at that offset."""
    height, width = boards.shape[-2:]
    rows, columns = np.arange(height)[:, None] + dy, np.arange(width) + dx
    seen = boards[..., rows % height, columns % width]
    return seen if wrap else seen * ((rows == rows % height) & (columns == columns % width))


def stepper(text):
    neighbours, births, survivals = reference.read_rule(text)[:3]
    offsets = list(neighbours)
    table = np.zeros((2, 256), np.uint8)
    for state, arrangements in enumerate((births, survivals)):
        for live in arrangements:
            table[state, sum(1 << offsets.index(cell) for cell in live)] = 1

    def step(boards, wrap):
        return table[boards, sum(shifted(boards, *at, wrap) << i for i, at in enumerate(offsets))]

    return step


def history(boards, count, step, wrap):
    generations = [boards]
    for _ in range(count):
        generations.append(step(generations[-1], wrap))
    return np.array(generations)


def check(boards, count, rule, step, wrap):
    expected = history(boards, count, step, wrap)
    for time in {0, 1, count - 1, count}:
        assert np.array_equal(advance_arrays(boards, time, rule, wrap=wrap), expected[time])
    populations = np.moveaxis(np.count_nonzero(expected, axis=(-2, -1)), 0, -1)
    assert np.array_equal(population_curves(boards, count, rule, wrap=wrap), populations)


@edges
@pytest.mark.parametrize("rule", RULES)
def test_plain_rules(kernel, rule, wrap):
    step = stepper(rule)
    for size in SIZES:
        check(soups(11, *size), 6, rule, step, wrap)


@edges
@pytest.mark.parametrize("rule", ["B3/S23", "B03/S23"])
@pytest.mark.parametrize("size", [(6, 7), (4, 70)])
def test_boards_that_repeat_at_different_times(kernel, rule, size, wrap):
    check(soups(37, *size), 301, rule, stepper(rule), wrap)


@edges
def test_against_sets_of_cells(kernel, wrap):
    (board,) = soups(1, 13, 20)
    rule = "B3/S23:T20,13" if wrap else "B3/S23:P20,13"
    cells = reference.run_board(set(Pattern.from_numpy(board, rule)), 40, 20, 13, wrap)
    assert set(Pattern.from_numpy(advance_arrays(board, 40, wrap=wrap), rule)) == cells


@pytest.mark.parametrize("count", [2**63 - 1, 2**64, 10**30 + 7, 2**1000 + 1])
def test_huge_counts(count):
    boards = soups(20, 7, 6)
    generations = history(boards, 500, stepper("B3/S23"), True)
    ends = advance_arrays(boards, count, wrap=True)
    for end, times in zip(ends, generations.swapaxes(0, 1), strict=True):
        period = next(lag for lag in range(1, 200) if np.array_equal(times[300], times[300 + lag]))
        assert np.array_equal(end, times[300 + (count - 300) % period])


@pytest.mark.parametrize("threads", [1, 3])
def test_enough_boards_for_threads(threads):
    hashlife.configure(threads=threads)
    boards = soups(50, 9, 9)
    expected = history(boards, 60, stepper("B34/S34"), True)
    many = np.broadcast_to(boards, (400, 50, 9, 9))
    assert (advance_arrays(many, 60, "B34/S34", wrap=True) == expected[-1]).all()
    curves = population_curves(many, 60, "B34/S34", wrap=True)
    assert (curves == expected.sum(axis=(2, 3)).T).all()


def test_a_long_run_on_a_large_board():
    board = np.zeros((2048, 2050), bool)
    board[:3, :3] = hashlife.load("glider").to_numpy()
    moves = 10**9 + 5
    expected = np.roll(board, (moves % 2048, moves % 2050), (0, 1))
    assert np.array_equal(advance_arrays(board, 4 * moves, wrap=True), expected)


@pytest.mark.parametrize("dtype", [bool, "i1", "u1", ">i2", "u8", "f2", "f8"])
@pytest.mark.parametrize(
    "view",
    [
        lambda boards: boards,
        lambda boards: boards[0, 0],
        lambda boards: boards[::-1, ::2, 1:, ::-2],
        lambda boards: boards.T,
        lambda boards: boards[1, :, None].swapaxes(-1, -2),
        np.asfortranarray,
    ],
)
def test_any_view_of_any_type(view, dtype):
    boards = view(soups(3, 4, 9, 12).astype(dtype))
    boards.flags.writeable = False
    end = advance_arrays(boards, 1)
    assert (end.shape, end.dtype) == (boards.shape, boards.dtype)
    assert np.array_equal(end, stepper("B3/S23")(boards.astype(np.uint8), False))
    assert np.array_equal(population_curves(boards, 1)[..., 1], np.count_nonzero(end, (-2, -1)))


@pytest.mark.parametrize("rule", ["B3/S23", "R1,C0,M0,S2..3,B3..3,NM"])
@pytest.mark.parametrize(("live", "dtype"), [(255, "u1"), (-128, "i1"), (256, "i4"), (0.5, "f4")])
def test_any_number_but_zero_is_live(rule, live, dtype):
    boards = soups(2, 9, 9)
    for count in (0, 3):
        end = advance_arrays(np.where(boards, live, 0).astype(dtype), count, rule)
        assert np.array_equal(end, advance_arrays(boards, count))


@pytest.mark.parametrize("shape", [(0, 5, 5), (3, 0, 5), (5, 0), (2, 0, 4, 4)])
def test_empty_arrays(shape):
    empty = np.zeros(shape, bool)
    assert advance_arrays(empty, "2^100", wrap=True).shape == shape
    curves = population_curves(empty, 3)
    assert (curves.shape, curves.any()) == ((*shape[:-2], 4), False)


@edges
def test_a_rule_with_more_states(wrap):
    def brians_brain(boards, wrap):
        firing = sum(shifted(boards == 1, *at, wrap).astype(int) for at in reference.MOORE)
        return np.where(boards == 0, firing == 2, (boards + 1) % 3).astype(np.uint8)

    for size in [(1, 1), (2, 5), (9, 11)]:
        check(soups(3, *size, states=3), 25, "/2/3", brians_brain, wrap)


@edges
@pytest.mark.parametrize(
    ("births", "survivals"),
    [((5, 9), (4, 11)), ((0, 6), (3, 9)), ((0, 9), (12, 24)), ((0, 11), (0, 12))],
)
def test_a_longer_reach(births, survivals, wrap):
    def step(boards, wrap):
        total = sum(shifted(boards, *at, wrap) for at in reference_range.square(2)) - boards
        least, most = np.moveaxis(np.array([births, survivals])[boards], -1, 0)
        return ((least <= total) & (total <= most)).astype(np.uint8)

    rule = "R2,C2,S{}-{},B{}-{}".format(*survivals, *births)
    for size in [(1, 3), (3, 7), (10, 9)]:
        check(soups(2, *size), 20, rule, step, wrap)
    assert advance_arrays(soups(1, 3), 10**30, rule, wrap=wrap).shape == (1, 3)


def test_a_rule_table():
    assert advance_arrays([[2, 1, 3, 3]], 2, "WireWorld").tolist() == [[3, 3, 2, 1]]


@pytest.mark.parametrize("board", ["T12,10", "P12,10", "K12*,10", "T12+1,10"])
def test_a_rule_may_bring_its_board(board):
    rule = f"B36/S23:{board}"
    start = Pattern.from_numpy(soups(10, 12), rule)
    end = advance_arrays(start.to_numpy(start.rule.board), 9, start.rule)
    assert set(Pattern.from_numpy(end, rule)) == reference.run_rule(set(start), 9, rule)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 0], 1), "shaped"),
        (([["a"]], 1), "numbers or booleans"),
        (([[1], [1, 0]], 1), "same length"),
        (([[1]], -1), "negative"),
        (([[1]], 1, "B3/S23:T4,4"), "not the board"),
        (([[3]], 1, "/2/3"), "from 0 to 2"),
        (([[-1]], 1, "/2/256"), "from 0 to 255"),
    ],
)
@pytest.mark.parametrize("function", [advance_arrays, population_curves])
def test_bad_arguments(function, arguments, message):
    with pytest.raises(ArgumentError, match=message):
        function(*arguments)


def test_what_cannot_be_given_back():
    with pytest.raises(ArgumentError, match="cannot hold the 3 states"):
        advance_arrays([[True]], 1, "/2/3")
    with pytest.raises(ArgumentError, match="plain torus"):
        advance_arrays([[1]], 1, "B3/S23:P1,1", wrap=True)


def test_the_memory_limit():
    hashlife.configure(memory="1M")
    with pytest.raises(MemoryLimitError, match="populations do not fit"):
        population_curves(soups(4, 4), "2^100")
    with pytest.raises(MemoryLimitError):
        advance_arrays(np.zeros((2000, 2000), bool), 1)

    boards = soups(16, 16, 100, 100).astype(np.int16).T
    tracemalloc.start()
    try:
        end = advance_arrays(boards, 2)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < end.nbytes + 2**20
    assert np.array_equal(end[-1], history(boards[-1], 2, stepper("B3/S23"), False)[-1])


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_endless_chaos(threads, interrupt_after):
    hashlife.configure(threads=threads)
    boards = soups(40, 50, 50)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        interrupt_after(0.1)
        advance_arrays(boards, 10**18, "B34/S34", wrap=True)


@pytest.mark.parametrize("rule", ["B3/S23", "/2/5"])
def test_any_box_of_a_pattern(rule):
    states = hashlife.Rule(rule).states
    far = 2**80
    pattern = Pattern.from_numpy(soups(40, 50, states=states), rule).translate(-far, 3)
    chance = random.Random(1)
    for _ in range(20):
        x, y = chance.randint(-60, 60) - far, chance.randint(-60, 60)
        width, height = chance.choice([0, 1, 33, 70]), chance.choice([0, 2, 40])
        array = pattern.to_numpy((x, y, width, height))
        assert array.shape == (height, width)
        assert array.tolist() == [
            [pattern.state_at(x + i, y + j) for i in range(width)] for j in range(height)
        ]


def test_a_box_is_checked():
    glider = hashlife.load("glider")
    with pytest.raises(ArgumentError, match="negative"):
        glider.to_numpy((0, 0, -1, 3))
    with pytest.raises(ArgumentError, match="four numbers"):
        glider.to_numpy((3, 3))
    for box in [(0, 0, 10**6, 10**6), (0, 0, 0, 10**30)]:
        with pytest.raises(hashlife.LimitError):
            glider.to_numpy(box)
