"""Golly 5's results for some soups, and bgolly's for seeded random ones."""

import random

import pytest

import hashlife
from tests.engine.extended.cases import BASES, MAPS, listed, pattern_of, random_rule
from tests.support import bgolly, needs_golly, needs_golly_files, table
from tests.support import extended_reference as plain
from tests.support.external import GOLLY
from tests.support.random_rules import BOARDS

ROWS = table("extended_rules.tsv")


def start_of(row):
    header = f"x = {row['side']}, y = {row['side']}, rule = {row['rule']}\n"
    return hashlife.loads(header + row["start"], markings=True)


def from_its_corner(cells):
    left = min(x for x, _ in cells)
    top = min(y for _, y in cells)
    return {(x - left, y - top): state for (x, y), state in cells.items()}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["rule"][:20])
def test_recorded_soups(row):
    start, count = start_of(row), int(row["generations"])
    assert start.rule == row["rule"].replace("B3/S23", "Life")
    end = hashlife.loads("x = 0, y = 0, rule = //256\n" + row["end"])
    expected = from_its_corner(listed(end))
    assert len(expected) == int(row["population"])
    for engine in ["tiles", "hashlife"]:
        hashlife.configure(engine=engine)
        assert from_its_corner(listed(start.advance(count))) == expected
    assert from_its_corner(plain.run(listed(start), count, start.rule)) == expected


def assert_as_in_bgolly(start, count, folder, *options):
    start.save(folder / "start.rle")
    bgolly(*options, "-i", 1, "-m", count, "-o", folder / "end.mc", folder / "start.rle")
    theirs = hashlife.load(folder / "end.mc", markings=True)
    for engine in ["tiles", "hashlife"]:
        hashlife.configure(engine=engine)
        assert listed(start.advance(count)) == listed(theirs), start.rule


@needs_golly
@pytest.mark.parametrize("board", ["", *BOARDS])
def test_random_generations_rules(tmp_path, board):
    rng = random.Random(board)
    for base in [*BASES, rng.choice(list(MAPS))]:
        rule, states = random_rule(rng.choice([3, 4, 7, 25, 256]), base, rng)
        cells = plain.scatter(plain.rectangle(18, 18, -9, -9), states, rng.random())
        start = pattern_of(cells, rule + board)
        assert_as_in_bgolly(start, rng.randrange(10, 40), tmp_path, "-a", "Generations")


@needs_golly
@needs_golly_files
@pytest.mark.parametrize("board", ["", ":T70,66", ":P70,66", ":K70*,66"])
def test_life_history(tmp_path, board):
    states = [0, 0, 0, 1, 1, 2, 3, 4, 5] * 20 + [6]
    cells = plain.scatter(plain.rectangle(60, 60, -30, -30), states, board)
    options = ["-a", "RuleLoader", "-s", f"{GOLLY}/Rules/"]
    assert_as_in_bgolly(pattern_of(cells, "LifeHistory" + board), 200, tmp_path, *options)
