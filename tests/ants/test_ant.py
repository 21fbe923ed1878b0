"""Ant as a value, its arguments, its files and its limits."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import hashlife
from hashlife import Ant, ArgumentError, LimitError, Pattern, RuleError
from hashlife.ants.rule import parse_rule
from tests.ants.plain import PlainAnt, assert_same, cells_of
from tests.support import DATA, bgolly, needs_golly, needs_golly_files
from tests.support.external import GOLLY

FIBONACCI = "{{{1,8,1},{1,8,1}},{{1,2,1},{0,1,0}}}"
ABSOLUTE = "{{{1,'E',0},{0,'N',1}},{{1,'W',0},{0,'',0}}}"


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        (" llRr ", "LLRR"),
        ("{{{1, 2, 0}, {0, 8, 0}}}", "RL"),
        ("{{{1,1,0},{2,4,0},{0,8,0}}}", "NUL"),
        ("""{{{1, e, 0}, {0, "N", 1}}, {{1, 'W', 0}, {0, 0, 0}}}""", ABSOLUTE),
        (FIBONACCI.replace(",", ",\n"), FIBONACCI),
    ],
)
def test_rules_have_one_spelling(text, canonical):
    assert Ant(text).rule == canonical


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "expected '{' or one of the turns"),
        ("RLX", "found 'X'"),
        ("R", "from 2 to 256 colours"),
        ("RL" * 129, "from 2 to 256 colours"),
        ("{{{1,10,0},{0,8,0}}}", "turn 10 would split the ant"),
        ("{{{1,16,0},{0,8,0}}}", "turn 16 is not supported"),
        ("{{{1,'NE',0},{0,'S',0}}}", "'NE' would split the ant"),
        ("{{{1,'N',0},{0,8,0}}}", "both turns and directions"),
        ("{{{1,'X',0},{0,'S',0}}}", "one of the directions"),
        ("{{{2,2,0},{0,8,0}}}", "writes colour 2"),
        ("{{{1,2,1},{0,8,0}}}", "goes to state 1"),
        ("{{{1,2,0},{0,8,0}},{{1,2,0}}}", "2 colours and another 1"),
        ("{{{1,2,0},{0,8,0}}", "expected ',' or '}'"),
        ("{" + ",".join(["{{1,2,0},{0,8,0}}"] * 65) + "}", "at most 64 states"),
    ],
)
def test_bad_rules(text, reason):
    with pytest.raises(RuleError, match=re.escape(reason)):
        Ant(text)


def test_the_largest_rule():
    table = [
        [[(c + 85) % 256, (2, 8)[(c + s) % 3 % 2], (s + c + 63) % 64] for c in range(256)]
        for s in range(64)
    ]
    rule = str(table).replace("[", "{").replace("]", "}")
    ant = Ant(rule).advance(20_000)
    assert_same(ant, PlainAnt(rule).advance(20_000))
    assert cells_of(Ant(rule, start=hashlife.loads(ant.dumps(bare=True)))) == cells_of(ant)


@pytest.mark.parametrize(
    "arguments",
    [
        {"rule": 5},
        {"ants": []},
        {"ants": (0, 0, "N")},
        {"ants": [(0, 0, "NE")]},
        {"ants": [(0.5, 0, "N")]},
        {"ants": [(5, 0, "N")], "board": (10, 10)},
        {"board": (0, 5)},
        {"board": 5},
        {"start": "glider"},
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(ArgumentError):
        Ant(**arguments)


def test_a_start_that_does_not_fit_the_board_is_refused():
    with pytest.raises(ArgumentError, match="5x5"):
        Ant(board=(4, 4), start=Pattern.from_cells([(-2, -2), (2, 2)]))


def test_a_start_with_more_colours_than_the_rule_is_refused():
    with pytest.raises(ArgumentError, match="colour 3, but the last colour of 'RLR' is 2"):
        Ant("RLR", start=hashlife.loads(Ant("LLRR").advance(500).dumps()))


def test_markings_give_no_colour():
    marked = hashlife.loads("x = 4, y = 1, rule = LifeHistory\nABCD!", markings=True)
    assert cells_of(Ant("LLRRL", start=marked)) == {(0, 0): 1, (2, 0): 1}


@pytest.mark.parametrize(
    ("rule", "population", "box"),
    [
        (
            "{{{1,'E',1},{0,'N',0}},{{1,'S',2},{1,'W',0}},{{1,'W',0},{0,'E',1}}}",
            531,
            (0, -353, 178, 355),
        ),
        ("{{{1,8,1},{0,2,1}},{{0,1,0},{0,0,0}}}", 168, (-32, -26, 49, 39)),
    ],
)
def test_compass_directions_and_unused_entries(rule, population, box):
    ant = Ant(rule).advance(3000)
    assert (ant.population, ant.bounding_box) == (population, box)
    assert_same(ant, PlainAnt(rule).advance(3000))


def test_langtons_ant_by_the_compass_builds_the_same_highway():
    rule = (
        "{{{1,'E',1},{0,'W',3}},{{1,'S',2},{0,'N',0}},{{1,'W',3},{0,'E',1}},{{1,'N',0},{0,'S',2}}}"
    )
    far = Ant(rule).advance(10**18)
    assert far.to_pattern() == Ant().advance(10**18).to_pattern()
    assert far.highway.period == 104


def test_the_busy_beaver_of_two_states_halts_after_six_steps_with_four_cells():
    beaver = Ant("{{{1,'E',1},{1,'W',1}},{{1,'W',0},{1,'',0}}}")
    end = beaver.advance(10**30)
    assert (end.stopped, end.population, end.steps) == ((6,), 4, 10**30)
    assert beaver.highway is end.highway is None


def test_an_ant_halts_at_the_end_of_a_jump():
    rule = "{{{0,'E',0},{1,'',0}}}"
    for distance in (2**20 + 100, 10**15):
        ant = Ant(rule, start=Pattern.from_cells([(distance, 0)]))
        assert ant.highway is None
        assert ant.advance(10**18).stopped == (distance + 1,)


def test_an_ant_is_a_value():
    early = Ant("RLR").advance(5000)
    late = early.advance(5000)
    assert_same(early, PlainAnt("RLR").advance(5000))
    assert len({early, late, Ant("RLR").advance(10_000)}) == 2
    assert Ant() != Ant("LR")
    with pytest.raises(AttributeError):
        early.population = 3


def test_equality_looks_at_every_cell():
    first, second = (Pattern.from_cells([(0, 0), (x, 0), (9, 0)]) for x in (3, 4))
    assert Ant(start=first) != Ant(start=second)


def test_threads_can_share_an_ant():
    early = Ant("LLRR").advance(1000)
    with ThreadPoolExecutor(4) as pool:
        assert {late.population for late in pool.map(early.advance, [999_000] * 8)} == {4563}


def sample():
    return Ant(start=Pattern.from_cells([(500, 500)])).advance(10**18)


def test_pickles():
    stored = pickle.loads((DATA / "ant-v1.pickle").read_bytes())
    for ant in (stored, pickle.loads(pickle.dumps(sample()))):
        assert ant.steps == 10**18
        assert ant.advance(10**6) == sample().advance(10**6)
        assert ant.highway.onset == 9977
    boxed = Ant(FIBONACCI, ants=[(0, 0, "N"), (19, 3, "S")], board=(40, 50)).advance(501)
    assert pickle.loads(pickle.dumps(boxed)).advance(999) == boxed.advance(999)


def test_memory_follows_the_cells_visited_and_is_limited():
    hashlife.configure(memory="2M")
    assert Ant("LLRR", ants=[(0, 0, "N"), (2**80, 2**90, "N")]).advance(10**6).population == 9126
    with pytest.raises(hashlife.MemoryLimitError):
        Ant("LRRRRRLLR").advance(10**12)


def test_an_interrupted_run_leaves_the_ant_as_it_was(interrupt_after):
    early = Ant("LLRR").advance(100)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        interrupt_after(0.05)
        early.advance(10**15)
    assert_same(early.advance(100), PlainAnt("LLRR").advance(200))


def test_progress_is_reported_and_can_stop_the_run():
    def stop(done):
        raise TimeoutError(done)

    with pytest.raises(TimeoutError) as stopped:
        Ant("LLRR").advance(10**15, progress=stop)
    assert 0 < stopped.value.args[0] < 10**15


def states_in(rle):
    """The cells of a multi-state RLE file."""
    left, y = map(int, re.search(r"Pos=(-?\d+),(-?\d+)", rle).groups()) if "Pos=" in rle else (0, 0)
    x, cells = left, {}
    body = rle[rle.index("\n", rle.index("rule = ")) :]
    for count, prefix, symbol in re.findall(r"(\d*)([p-y]?)([A-X.$])", body):
        for _ in range(int(count or 1)):
            if symbol.isalpha():
                cells[x, y] = 24 * " pqrstuvwxy".index(prefix or " ") + ord(symbol) - ord("@")
            x, y = (left, y + 1) if symbol == "$" else (x + 1, y)
    return cells


@pytest.mark.parametrize(("rule", "steps"), [("RLR", 0), ("RLR", 9000), ("LLRR" * 64, 30_000)])
def test_multi_state_rle(rule, steps):
    text = Ant(rule).advance(steps).dumps()
    cells = PlainAnt(rule).advance(steps).cells
    assert states_in(text) == {cell: colour for cell, colour in cells.items() if colour}
    assert all(len(line) <= 70 for line in text.splitlines() if line[0] not in "#x")


def test_a_macrocell_holds_more_colours_than_rle_can():
    far = Ant("LLRRRLRLRLLR").advance(10**18)
    with pytest.raises(LimitError, match="too large"):
        far.dumps()
    again = Ant(far.rule, start=hashlife.loads(far.dumps("macrocell")))
    for colour in range(1, far.colours):
        assert again.to_pattern(colour) == far.to_pattern(colour)


def test_to_pattern():
    ant, cells = Ant("RLR").advance(500), PlainAnt("RLR").advance(500).cells
    assert set(ant.to_pattern()) == {cell for cell in cells if cells[cell]}
    assert set(ant.to_pattern(2)) == {cell for cell in cells if cells[cell] == 2}
    with pytest.raises(ArgumentError):
        ant.to_pattern(3)


def run_golly(path, steps):
    result = path.with_name("result.rle")
    bgolly("-a", "RuleLoader", "-s", f"{GOLLY}/Rules/", "-m", steps, "-o", result, path)
    return states_in(result.read_text())


def at_corner(cells):
    left, top = map(min, zip(*cells, strict=True))
    return {(x - left, y - top): colour for (x, y), colour in cells.items()}


@needs_golly
@needs_golly_files
def test_golly_reads_multi_state_rle(tmp_path):
    ant = Ant("LLRR").advance(5000)
    ant.save(tmp_path / "cells.rle")
    assert run_golly(tmp_path / "cells.rle", 1) == at_corner(cells_of(ant))


@needs_golly
@needs_golly_files
@pytest.mark.parametrize("rule", ["LLRR", FIBONACCI, "{{{1,2,1},{1,8,1}},{{1,2,1},{0,2,0}}}"])
def test_against_golly(tmp_path, rule):
    ant = Ant(rule).advance(5000)
    start = tmp_path / "start.rle"
    facing_north = chr(ord("@") + ant.colours)
    start.write_text(f"x = 1, y = 1, rule = {parse_rule(ant.rule).golly_name}\n{facing_north}!\n")
    theirs = {cell: min(state, ant.colours) for cell, state in run_golly(start, 5000).items()}
    assert theirs == at_corner(cells_of(ant) | {ant.ants[0][:2]: ant.colours})


@needs_golly
@needs_golly_files
def test_an_absolute_turmite_against_golly(tmp_path):
    ant = Ant("{{{0,'S',1},{1,'W',1}},{{1,'E',2},{1,'S',2}},{{1,'W',0},{0,'N',0}}}").advance(5000)
    start = tmp_path / "start.rle"
    start.write_text(f"x = 1, y = 1, rule = {parse_rule(ant.rule).golly_name}\nB!\n")
    theirs = {cell: min(state, 2) for cell, state in run_golly(start, 5000).items()}
    assert theirs == at_corner(cells_of(ant) | {ant.ants[0][:2]: 2})
