"""Where a rule table is looked for, and that a pattern keeps its own."""

import os
import pickle
import subprocess
import sys

import pytest

import hashlife
from hashlife import ParseError, Pattern, RuleError
from hashlife.rules.parsing import parse_rule
from hashlife.rules.tables import finding

CELL = "x = 1, y = 1, rule = Mark\nA!\n"


def table(state, name="Mark"):
    """A table in which a lone cell goes to that state, which tells where the table came from."""
    head = "n_states:9\nneighborhood:oneDimensional\nsymmetries:none"
    return f"@RULE {name}\n@TABLE\n{head}\n1,0,0,{state}\n"


def saved(folder, name, text):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text)
    return folder / name


def mark(pattern):
    return pattern.advance(1).state_at(0, 0)


def test_the_order_of_the_places(cli, tmp_path, monkeypatch):
    places = ["beside", "option", "variable", "own", "golly"]
    files = [saved(tmp_path / place, "Mark.rule", table(3 + i)) for i, place in enumerate(places)]
    monkeypatch.setenv("HASHLIFE_RULES", os.pathsep.join(["missing", "", "variable"]))
    monkeypatch.setattr(finding, "GOLLY_USERS_FOLDERS", ["own"])
    monkeypatch.setattr(finding, "GOLLY_FOLDERS", ["golly"])

    def found(text):
        path = saved(tmp_path / "beside", "cell.rle", text)
        return cli("advance", path, 1, "--rules", "option", "-o", "-")

    assert "\nB!" in found(CELL + table(2)).stdout
    for file, letter in zip(files, "CDEFG", strict=True):
        assert f"\n{letter}!" in found(CELL).stdout
        file.unlink()
    result = found(CELL)
    assert result.exit_code
    assert "no rule table 'Mark.rule'" in result.stderr


def test_the_rule_option_takes_a_file_or_a_table_beside_the_pattern(cli, tmp_path):
    path = saved(tmp_path / "a", "cell.rle", "x = 1, y = 1\no!")
    saved(tmp_path / "a", "Mark.rule", table(2))
    saved(tmp_path / "b: c", "Copy (1).RULE", table(3))
    assert "rule = Mark\nB!" in cli("advance", path, 1, "--rule", "Mark", "-o", "-").stdout
    result = cli("advance", path, 1, "--rule", "b: c/Copy (1).RULE:T5,5", "-o", "-")
    assert "rule = Mark:T5,5\nC!" in result.stdout
    assert "None.rule: cannot read" in cli("advance", path, 1, "--rule", "None.rule").stderr


def test_the_right_one_of_several_inside_a_file():
    assert mark(hashlife.loads(CELL + table(2, "Marks") + table(3) + table(4, "Other"))) == 3


@pytest.mark.parametrize("name", ["Life", "B3S23", "3-state", "WireWorld"])
def test_a_table_inside_a_file_may_have_any_name(name):
    assert mark(hashlife.loads(CELL.replace("Mark", name) + table(2, name))) == 2
    assert Pattern.from_cells([], "Life").states == 2


@pytest.mark.parametrize(
    ("name", "states"),
    [
        ("Majority", 9),
        ("Maze", 9),
        ("Life", 9),
        ("Life+", 9),
        ("StarWars", 9),
        ("MazeHistory", 9),
        ("g3b2s", 9),
        ("W30", 2),
        ("LifeHistory", 7),
    ],
)
def test_a_table_beside_a_pattern_wins_over_a_name_but_not_over_a_spelling(tmp_path, name, states):
    saved(tmp_path, f"{name}.rule", table(2, name))
    pattern = hashlife.load(saved(tmp_path, "cell.rle", CELL.replace("Mark", name)))
    assert pattern.states == states
    assert hashlife.loads(pattern.dumps()) == pattern


def test_a_mistake_inside_a_pattern_file_has_that_files_line(tmp_path):
    with pytest.raises(ParseError, match=r"cell.rle:8:7: a state must be"):
        hashlife.load(saved(tmp_path, "cell.rle", CELL + table(9)))


@pytest.mark.parametrize("name", ["../Mark", "../Mark.rule"])
def test_a_pattern_file_cannot_name_a_path(tmp_path, monkeypatch, name):
    saved(tmp_path, "Mark.rule", table(2))
    path = saved(tmp_path / "inner", "cell.rle", CELL.replace("Mark", name))
    monkeypatch.chdir(path.parent)
    with pytest.raises(hashlife.HashlifeError, match="not a valid rule"):
        mark(hashlife.load(path))


def test_a_bad_board_is_reported_with_the_tables_name():
    with pytest.raises(RuleError, match=r"'WireWorld:S3,4' is not a valid rule: a sphere"):
        Pattern.from_cells([], "WireWorld:S3,4")


def test_a_changed_file_is_read_again(tmp_path):
    path = saved(tmp_path, "cell.rle", CELL)
    patterns = []
    for state in (2, 3):
        saved(tmp_path, "Mark.rule", table(state))
        patterns.append(hashlife.load(path))
    assert list(map(mark, patterns)) == [2, 3]
    assert patterns[0] != patterns[1]


def test_a_pickle_holds_its_table(tmp_path):
    file = saved(tmp_path, "Mark.rule", table(5))
    pickled = pickle.dumps(Pattern.from_cells([(0, 0)], f"{file}:T4,4"))
    file.unlink()
    script = (
        "import pickle, sys; p = pickle.load(sys.stdin.buffer); print(p.rule, p[1].state_at(0, 0))"
    )
    done = subprocess.run([sys.executable, "-c", script], input=pickled, capture_output=True)
    assert done.stdout == b"Mark:T4,4 5\n"


def test_wireworld_needs_no_file():
    wire = Pattern.from_cells([(0, 0, 2), (1, 0, 1), (2, 0, 3), (3, 0, 3)], "wireworld")
    assert wire.rule == "WireWorld"
    assert [wire[2].state_at(x, 0) for x in range(4)] == [3, 3, 2, 1]
    assert pickle.loads(pickle.dumps(wire)) == wire


@pytest.mark.parametrize("name", ["Life+", "Life-", "StarWars!", "WireWorld+", "WireWorld_"])
def test_a_missing_table_is_not_taken_for_a_rule_of_a_similar_name(name):
    with pytest.raises(RuleError, match="found no rule table"):
        hashlife.Rule(name)


@pytest.mark.parametrize("stem", ["WireWorld", "wireworld", "Wire-World"])
@pytest.mark.parametrize("name", ["WireWorld", "Wireworld"])
def test_ones_own_wireworld_wins_however_it_is_spelled(tmp_path, stem, name):
    saved(tmp_path, f"{stem}.rule", table(2, stem))
    assert hashlife.load(saved(tmp_path, "cell.rle", CELL.replace("Mark", name))).states == 9


@pytest.mark.parametrize(
    ("name", "file", "heading"),
    [
        ("mark", "mark.rule", "Mark"),
        ("Mark", "Mark.rule", "Other"),
        ("B1x/S0x", "B1x_S0x.rule", "B1x_S0x"),
        ("B1x/S0x", "B1x_S0x.rule", "B1x/S0x"),
        ("4Colours", "4Colours.rule", "4Colours"),
    ],
)
def test_a_table_goes_by_the_name_of_its_file(tmp_path, name, file, heading):
    saved(tmp_path, file, table(2, heading))
    pattern = hashlife.load(saved(tmp_path, "cell.rle", CELL.replace("Mark", f"{name}:T5,5")))
    assert pattern.rule == file.replace(".rule", ":T5,5")
    assert pattern[1].states == 9
    assert hashlife.loads(pattern.dumps()) == pattern


@pytest.mark.parametrize("name", ["4ColourWire", "3-state", "2xLoops", "B3S23-Buffer", "S2Wires"])
def test_a_pattern_whose_table_is_missing_can_be_measured(name):
    pattern = hashlife.loads(f"x = 0, y = 0, rule = {name}:T9,9\nA2B$.C!\n")
    assert (pattern.rule, pattern.population) == (f"{name}:T9,9", 4)
    with pytest.raises(RuleError, match="found no rule table"):
        pattern.advance(1)


OLD_FILES = {
    "Mark.table": table(2).partition("@TABLE\n")[2],
    # Every cell in state 1 goes to state 2.
    "Mark.tree": "num_states=3\nnum_neighbors=4\nnum_nodes=5\n1 0 2 2\n"
    + "".join(f"{depth + 2} {depth} {depth} {depth}\n" for depth in range(4)),
}


@pytest.mark.parametrize("file", OLD_FILES)
def test_an_old_file_holds_one_section_alone(tmp_path, file):
    path = saved(tmp_path, file, OLD_FILES[file])
    pattern = hashlife.load(saved(tmp_path, "cell.rle", CELL))
    assert mark(pattern) == 2
    assert hashlife.Rule(path) == pattern.rule
    assert hashlife.loads(pattern.dumps()) == pattern


def test_a_mistake_in_an_old_file_has_that_files_line(tmp_path):
    with pytest.raises(ParseError, match=r"Mark.table:4:7: a state must be"):
        hashlife.Rule(saved(tmp_path, "Mark.table", table(9).partition("@TABLE\n")[2]))


def colour(pattern, state):
    """Taken from a copy, so that it must also have been saved."""
    return parse_rule(hashlife.loads(pattern.dumps()).rule).colours[state]


def test_a_file_of_colours_alone_recolours_the_next_table_of_its_name(tmp_path, monkeypatch):
    monkeypatch.setenv("HASHLIFE_RULES", str(tmp_path / "tables"))
    saved(tmp_path / "tables", "Mark.rule", table(2) + "@COLORS\n1 1 1 1\n@ICONS\n")
    for name in ("Mark", "WireWorld"):
        file = saved(tmp_path, f"{name}.rule", f"@RULE {name}\n@COLORS\n1 90 90 200\n")
        pattern = hashlife.load(saved(tmp_path, "cell.rle", CELL.replace("Mark", name)))
        assert pattern.rule == hashlife.Rule(name) == hashlife.Rule(file)
        assert mark(pattern) == 2
        assert colour(pattern, 1) == (90, 90, 200)


def test_a_file_of_colours_alone_leaves_a_well_known_rule_as_it_is(tmp_path):
    saved(tmp_path, "Maze.rule", "@RULE Maze\n@COLORS\n1 90 90 200\n")
    path = saved(tmp_path, "cell.rle", CELL.replace("Mark", "Maze"))
    assert hashlife.load(path).rule == "B3/S12345"


@pytest.mark.parametrize(
    ("own", "expected"), [("", (20, 120, 200)), ("@COLORS\n2 1 2 3\n", (1, 2, 3))]
)
def test_a_table_without_colours_has_those_that_are_shared(tmp_path, own, expected):
    saved(tmp_path, "My-Mark-a.rule", table(2, "My-Mark-a") + own)
    saved(tmp_path, "My-Mark-shared.rule", table(3, "My-Mark-shared") + "@COLORS\n2 20 120 200\n")
    pattern = hashlife.load(saved(tmp_path, "cell.rle", CELL.replace("Mark", "My-Mark-a")))
    assert mark(pattern) == 2
    assert colour(pattern, 2) == expected
