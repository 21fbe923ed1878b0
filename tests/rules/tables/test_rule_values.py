"""A rule is a value: it keeps its table through every call, file and pickle."""

import copy
import json
import pickle
import random

import pytest

import hashlife
from hashlife import Box, Pattern, Rule, RuleError
from tests.support import table_reference as plain

NAMES = [
    "Own",
    "WireWorld",
    "Life",
    "Life+",
    "StarWars",
    "Maze",
    "B3S23",
    "4Colours",
    "LifeHistory",
]
TABLE = "@RULE Own\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n"


def through_a_file(name):
    def journey(pattern, folder):
        pattern.save(folder / name)
        return hashlife.load(folder / name)

    return journey


def as_an_override(pattern, _):
    cells_alone = pattern.dumps().partition("@RULE")[0].replace(pattern.rule, "Missing")
    return hashlife.loads(cells_alone, rule=pattern.rule)


JOURNEYS = [
    lambda pattern, _: pattern.with_rule(pattern.rule),
    lambda pattern, _: pattern.with_rule(Rule(pattern.rule)),
    lambda pattern, _: pattern.with_rule(copy.deepcopy(pattern.rule)),
    lambda pattern, _: pattern.with_rule(pickle.loads(pickle.dumps(pattern.rule))),
    lambda pattern, _: Pattern.from_cells([], pattern.rule) | pattern,
    lambda pattern, _: pickle.loads(pickle.dumps(pattern)),
    as_an_override,
    lambda pattern, _: hashlife.loads(pattern.dumps(bare=True)),
    through_a_file("saved.rle"),
    through_a_file("saved.mc"),
    through_a_file("saved.mc.gz"),
]


@pytest.mark.parametrize("name", NAMES)
def test_a_pattern_keeps_its_table_among_others_of_the_same_name(name, tmp_path, monkeypatch):
    rng = random.Random(name)
    tables = []
    for place in ("own", "other"):
        table, used = plain.random_table("vonNeumann", "rotate4", 4, rng.randrange(10**6))
        (tmp_path / place).mkdir()
        (tmp_path / place / f"{name}.rule").write_text(table.text(name))
        tables.append((table, used))
    own, other = (Rule(tmp_path / place / f"{name}.rule") for place in ("own", "other"))
    (tmp_path / "own" / f"{name}.rule").unlink()
    monkeypatch.setenv("HASHLIFE_RULES", str(tmp_path / "other"))
    assert own == name == other
    assert own != other

    table, used = tables[0]
    cells = plain.soup(8, 8, used, seed=1)
    pattern = Pattern.from_cells([(*cell, state) for cell, state in cells.items()], own)
    for journey in rng.sample(JOURNEYS, len(JOURNEYS)):
        pattern = journey(pattern, tmp_path / "other")
        assert pattern.rule == own
    later = pattern.advance(5)
    assert {cell: later.state_at(*cell) for cell in later} == plain.run(cells, 5, table)


def test_a_name_does_not_mean_a_table_that_was_loaded_earlier():
    assert hashlife.loads(f"x = 1, y = 1, rule = Own\nA!\n{TABLE}").states == 3
    with pytest.raises(RuleError, match="found no rule table"):
        Rule("Own")


def test_a_pickle_under_the_built_in_table_keeps_that_one(tmp_path, monkeypatch):
    wire = Pattern.from_cells([(0, 0, 3)], "WireWorld")
    assert "@RULE" not in wire.dumps()
    (tmp_path / "WireWorld.rule").write_text(TABLE)
    monkeypatch.setenv("HASHLIFE_RULES", str(tmp_path))
    assert Rule("WireWorld") != wire.rule
    assert pickle.loads(pickle.dumps((wire, wire.rule))) == (wire, wire.rule)


def test_a_rule_is_its_canonical_spelling():
    rule = Rule("highlife:t30,20")
    assert rule == "B36/S23:T30,20" == Rule("23/36:T30,20")
    assert type(str(rule)) is str
    assert {"B36/S23:T30,20": 1}[rule] == 1
    assert json.dumps(rule) == '"B36/S23:T30,20"'
    assert (rule.states, rule.board) == (2, Box(-15, -10, 30, 20))
    assert (Rule("Star Wars").states, Rule("Star Wars").board) == (4, None)


def test_adding_a_board_keeps_the_table():
    pattern = hashlife.loads(f"x = 1, y = 1, rule = Own\nA!\n{TABLE}")
    assert pattern.with_rule(pattern.rule + ":T8,8")[1].state_at(0, 0) == 2
    assert pattern.rule + ": a table" == "Own: a table"


def test_a_stored_rule_opens():
    stored = (
        b"c__builtin__\ngetattr\n(chashlife\nRule\nV_unpickle\ntR(I1\nVOwn:T8,8\nV"
        + TABLE.replace("\n", "\\u000a").encode()
        + b"\ntR."
    )
    rule = pickle.loads(stored)
    assert (rule, rule.states) == ("Own:T8,8", 3)


@pytest.mark.parametrize("file", ["wire.rle", "wire.mc"])
def test_the_built_in_table_is_saved_where_its_name_is_taken(tmp_path, file):
    wire = Pattern.from_cells([(0, 0, 3)], "WireWorld:T8,8")
    (tmp_path / "WireWorld.rule").write_text(TABLE)
    wire.save(tmp_path / file)
    assert hashlife.load(tmp_path / file).rule == wire.rule


@pytest.mark.filterwarnings("ignore:Golly")
@pytest.mark.parametrize("format", ["plaintext", "life105", "life106", "grid"])
@pytest.mark.parametrize("name", ["Own", "Life"])
def test_a_format_of_two_states_holds_a_table_of_two(tmp_path, format, name):
    table, _ = plain.random_table("Moore", "rotate4", 2, seed=1)
    (tmp_path / "own.rule").write_text(table.text(name))
    pattern = hashlife.load("glider", rule=Rule(tmp_path / "own.rule"))
    assert hashlife.loads(pattern.dumps(format)) == pattern
