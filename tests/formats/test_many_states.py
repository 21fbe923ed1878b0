"""Files with more than two states, against a plain writer and reader of each format."""

import pickle
import random
import re
import warnings
from itertools import pairwise

import pytest

import hashlife
from tests.support import bgolly, needs_golly

UNKNOWN = "Table-that-nobody-has"
"""A rule whose table is not found may have any states."""

CHOICES = [[1, 2], [3], [1, 2, 3, 4, 5], [24, 25, 48, 49], [129], range(1, 256)]


def symbol(state):
    prefix, letter = divmod(state - 1, 24)
    return " pqrstuvwxy"[prefix].strip() + chr(ord("A") + letter) if state else "."


SYMBOLS = {symbol(state): state for state in range(256)}


def scatter(seed, choices):
    """Runs of many lengths, some of which cross several leaves."""
    generator = random.Random(seed)
    cells = {}
    for _ in range(150):
        x, y = generator.randrange(-70, 70), generator.randrange(-40, 40)
        length = generator.choice([1, 1, 1, 2, 5, 32, 130])
        cells |= dict.fromkeys([(x + i, y) for i in range(length)], generator.choice(choices))
    return cells


def plain_rle(cells, rule=UNKNOWN):
    xs, ys = zip(*cells, strict=True)
    rows = (
        "".join(symbol(cells.get((x, y), 0)) for x in range(min(xs), max(xs) + 1))
        for y in range(min(ys), max(ys) + 1)
    )
    return f"#CXRLE Pos={min(xs)},{min(ys)}\nx = 0, y = 0, rule = {rule}\n" + "$\n".join(rows) + "!"


def cells_in_rle(text):
    position, _, *lines = text.splitlines()
    assert max(map(len, lines)) <= 70
    left, y = map(int, re.findall(r"-?\d+", position))
    x = left
    cells = {}
    items = [item for line in lines for item in re.findall(r"(\d*)([p-y]?[A-X]|[.$!])", line)]
    assert "".join(map("".join, items)) == "".join(lines)
    assert all(one[1] != other[1] for one, other in pairwise(items))
    for digits, letters in items[:-1]:
        count = int(digits or 1)
        if letters == "$":
            x, y = left, y + count
            continue
        if letters != ".":
            cells |= {(x + i, y): SYMBOLS[letters] for i in range(count)}
        x += count
    return cells


def cells_in_macrocell(text):
    lines = [line for line in text.splitlines() if line[0].isdigit()]
    assert len(set(lines)) == len(lines)
    nodes = [{}]
    for line in lines:
        level, *children = map(int, line.split())
        half = 1 << level - 1
        parts = [{(0, 0): child} if level == 1 and child else nodes[child] for child in children]
        nodes.append(
            {
                (x + quadrant % 2 * half, y + quadrant // 2 * half): state
                for quadrant, part in enumerate(parts)
                for (x, y), state in part.items()
            }
        )
    return {(x - half, y + 1 - half): state for (x, y), state in nodes[-1].items()}


def cells_of(pattern):
    return {(x, y): state for x, y, state in pattern.cells_with_states()}


@pytest.mark.parametrize("choices", CHOICES)
def test_states_are_read_and_written(choices):
    cells = scatter(1, choices)
    pattern = hashlife.loads(plain_rle(cells))
    assert cells_of(pattern) == cells
    assert cells_in_rle(pattern.dumps()) == cells
    assert cells_in_macrocell(pattern.dumps("macrocell")) == cells
    assert hashlife.loads(pattern.dumps()) == pattern
    assert hashlife.loads(pattern.dumps("macrocell")) == pattern
    assert pickle.loads(pickle.dumps(pattern)) == pattern


def test_long_runs_cost_no_more_than_short_ones():
    body = f"{10**15}A{10**15}.{10**15}C{10**14}${10**15 + 7}yO!"
    pattern = hashlife.loads(f"x = 0, y = 0, rule = {UNKNOWN}\n{body}")
    assert [pattern.layer(state).population for state in (1, 3, 255)] == [10**15] * 2 + [10**15 + 7]
    assert hashlife.loads(pattern.dumps("macrocell")) == pattern


def test_a_deep_macrocell_is_not_expanded():
    nodes = ["1 1 2 0 3", *(f"{n + 1} {n} {n} {n} {n}" for n in range(1, 3000))]
    pattern = hashlife.loads("\n".join(["[M2]", f"#R {UNKNOWN}", *nodes]))
    assert pattern.layer(2).population == 4**2999
    assert pattern.dumps("macrocell").splitlines()[2:] == nodes
    with pytest.raises(hashlife.LimitError, match="too large for RLE"):
        pattern.dumps()


def test_too_many_runs_are_refused_though_no_cell_is_dead():
    nodes = ["1 1 2 1 2", *(f"{n + 1} {n} {n} {n} {n}" for n in range(1, 20))]
    with pytest.raises(hashlife.LimitError, match="live cells"):
        hashlife.loads("\n".join(["[M2]", f"#R {UNKNOWN}", *nodes])).dumps()


def test_a_line_may_break_after_a_prefix():
    pattern = hashlife.loads(f"x = 3, y = 1, rule = {UNKNOWN}\nA2p\nB!")
    assert cells_of(pattern) == {(0, 0): 1, (1, 0): 26, (2, 0): 26}


def test_a_leaf_of_a_macrocell_is_in_state_1():
    pattern = hashlife.loads(f"[M2]\n#R {UNKNOWN}\n*$\n1 7 0 0 0\n2 2 0 0 0\n3 3 0 0 0\n4 1 0 0 4")
    assert cells_of(pattern) == {(-8, -7): 1, (0, 1): 7}


def test_there_is_no_state_256():
    with pytest.raises(hashlife.ParseError, match="2:3: there is no cell state 256"):
        hashlife.loads(f"x = 2, y = 1, rule = {UNKNOWN}\nyOyP!")


@pytest.mark.parametrize("format", ["plaintext", "life105", "life106", "grid", "apgcode"])
def test_a_format_with_two_states_is_refused_by_name(format):
    pattern = hashlife.loads(plain_rle({(0, 0): 2}))
    with pytest.raises(hashlife.ArgumentError, match=f"the {format} format holds only two states"):
        pattern.dumps(format)


@pytest.mark.parametrize("rule", ["LLRR", "LRRRRRLLR", "LR" * 14 + "R"])
def test_an_ants_colours_read_back(rule):
    ant = hashlife.Ant(rule).advance(3000)
    colours = {cell: colour for colour in range(1, len(rule)) for cell in ant.to_pattern(colour)}
    assert cells_of(hashlife.loads(ant.dumps())) == colours


@pytest.mark.parametrize(
    ("settings", "runs", "states"),
    [
        ("#GAME Generations\n#RULE 2/13/256", "A2X.aAjO", [1, 24, 24, 0, 25, 255]),
        ("#GAME Life\n#RULE 23/3", "A2X.2aB", [1, 1, 1, 0, 1, 1]),
        ("#GAME Larger than Life\n#RULE R2,C3,M1,S4..9,B5..7,NM", "AB", [1, 2]),
        ("#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0", "ABC", [1, 2, 3]),
        (
            "#GAME Rules table\n"
            "#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2",
            "AB",
            [1, 2],
        ),
    ],
)
def test_mcell(settings, runs, states):
    pattern = hashlife.loads(f"#MCell 4.20\n{settings}\n#L {runs}", markings=True)
    assert pattern.to_numpy().tolist() == [states]


@needs_golly
@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
@pytest.mark.parametrize(("rule", "choices"), [("/2/3", [1, 2]), ("2/13/256", range(1, 256))])
def test_golly_reads_what_we_write(tmp_path, name, rule, choices):
    cells = scatter(2, choices)
    hashlife.loads(plain_rle(cells, rule)).save(tmp_path / name)
    bgolly("-a", "Generations", "-m", 0, "-o", tmp_path / "b.mc", tmp_path / name)
    assert cells_in_macrocell((tmp_path / "b.mc").read_text()) == cells


def test_a_damaged_file_gives_a_pattern_or_an_error_of_ours():
    pattern = hashlife.loads("x = 0, y = 0, rule = 2/13/60\nA2pB$3.qK40C!")
    samples = [
        pattern.dumps(),
        pattern.dumps("macrocell"),
        "x = 3, y = 2, rule = LifeSuper:T8,8\nAFpA$BCD!",
        "#MCell 4.20\n#GAME Generations\n#RULE 2/13/60\n#BOARD 9x9\n#L A2aB$3.bK",
    ]
    slips = [*"AFXYpyaj.$!019 \n#:/", "", "255", "History", "\n@RULE A\n", "9" * 17]
    generator = random.Random(1)
    outcomes = set()
    for _ in range(1000):
        text = generator.choice(samples)
        for slip in generator.choices(slips, k=generator.randint(1, 3)):
            at = generator.randint(0, len(text))
            text = text[:at] + slip + text[at + generator.choice([0, 1, 5]) :]
        with warnings.catch_warnings(action="ignore"):
            try:
                read = hashlife.loads(text)
            except hashlife.HashlifeError:
                outcomes.add("refused")
                continue
        outcomes.add("read")
        assert pickle.loads(pickle.dumps(read)) == read, text
    assert outcomes == {"read", "refused"}
