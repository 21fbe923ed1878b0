"""Commands keep states and markings, or refuse by name."""

from pathlib import Path

import pytest

import hashlife
from tests.support import records

# Under Brian's Brain this ship moves one cell to the right in each generation.
SHIP = "x = 2, y = 2, rule = /2/3\nBA$BA!\n"
# A blinker with a marked middle, and a marked dead cell.
MARKED = "x = 5, y = 1, rule = LifeHistory\nACA.D!\n"
SWAP = """\
@RULE {}
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={{0,1,2}}
var b={{0,1,2}}
var c={{0,1,2}}
var d={{0,1,2}}
1,a,b,c,d,2
2,a,b,c,d,1
"""


def cells_in(path):
    return list(hashlife.load(path, markings=True).cells_with_states())


def ship_at(x):
    return [(x, 0, 2), (x + 1, 0, 1), (x, 1, 2), (x + 1, 1, 1)]


def test_info_counts_the_states(cli):
    found = records(cli("info", "glider", SHIP, MARKED, "--json", "--markings"))
    assert [(row["states"], row["population"]) for row in found] == [(2, 5), (3, 4), (7, 4)]
    assert [row["live"] for row in found] == [None, None, 3]


@pytest.mark.parametrize("ending", ["rle", "mc", "rle.gz"])
def test_reports_regions_and_checkpoints_keep_states(cli, ending):
    options = ["--checkpoint", "run.mc", "--every", 10, "-o", "g{generation}." + ending]
    assert cli("advance", SHIP, 10, *options).exit_code == 0
    assert cells_in(f"g10.{ending}") == cells_in("run.mc") == ship_at(10)
    assert cli("advance", SHIP, 30, *options, "--region", "0,0,31,1").exit_code == 0
    assert cells_in(f"g20.{ending}") == ship_at(20)[:2]
    assert cells_in(f"g30.{ending}") == ship_at(30)[:1]


def test_a_checkpoint_knows_the_states_of_its_source(cli):
    cli("advance", SHIP, 10, "--checkpoint", "run.mc")
    result = cli("advance", SHIP.replace("BA", "AB"), 20, "--checkpoint", "run.mc")
    assert "made from another source" in result.stderr


def test_a_checkpoint_keeps_markings(cli):
    for count in (1, 2):
        result = cli("advance", MARKED, count, "--markings", "--checkpoint", "run.mc")
        assert result.exit_code == 0
        assert "markings" not in result.stderr
    assert cells_in("run.mc") == [(1, -1, 2), (0, 0, 1), (1, 0, 3), (2, 0, 1), (4, 0, 4), (1, 1, 2)]


def test_markings_are_kept_unless_declined(cli):
    dropped = cli("convert", MARKED, "-", "--no-markings")
    assert (dropped.stdout, dropped.stderr) == ("x = 3, y = 1, rule = B3/S23\n3o!\n", "")
    kept = cli("convert", MARKED, "-")
    assert (kept.stdout, kept.stderr) == (MARKED, "")


@pytest.mark.parametrize("rule", ["LifeHistory", "B36/S23Super"])
def test_state_6_keeps_the_markings(cli, rule):
    text = f"x = 3, y = 1, rule = {rule}\nAFD!\n"
    result = cli("convert", text, "-")
    assert (result.stdout, result.stderr) == (text, "")


def test_another_rule_for_a_marked_file(cli):
    assert cli("convert", MARKED, "-", "--rule", "LifeSuper").stdout.endswith("Super\nACA.D!\n")
    assert cli("convert", MARKED, "-", "--rule", "B36/S23").stdout.endswith("B36/S23\n3o!\n")
    result = cli("convert", "x = 1, y = 1, rule = LifeSuper\nG!", "-", "--rule", "LifeHistory")
    assert "cells in state 7" in result.stderr


def test_a_rule_with_too_few_states_is_refused(cli):
    result = cli("info", SHIP, "--rule", "Life")
    assert result.exit_code == 1
    assert "2:1: there is no cell state 2 in a rule whose highest is 1" in result.stderr


def test_a_format_without_states_is_refused_before_the_run(cli):
    result = cli("advance", "2o!", "2^1000", "--rule", "/2/3", "-o", "end.cells")
    assert result.exit_code != 0
    assert "the plaintext format holds only two states" in result.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("rule", "family"),
    [("/2/3", "Generations"), ("LifeHistory", "History"), ("WireWorld", "rule table")],
)
def test_a_search_refuses_a_family_by_name(cli, rule, family):
    result = cli("search", "--soups", 1, "--rule", rule)
    assert result.exit_code == 1
    assert family in result.stderr


@pytest.mark.parametrize("ending", ["rle", "mc"])
def test_a_rule_table_inside_a_file_stays_with_its_pattern(cli, ending):
    table = SWAP.format(f"Inside-{ending}")
    Path("a.rle").write_text(f"x = 2, y = 1, rule = Inside-{ending}\nAB!\nA note\n\n{table}")
    assert cli("advance", "a.rle", 1, "-o", f"b.{ending}").exit_code == 0
    assert Path(f"b.{ending}").read_text().replace("#T ", "").endswith(table)
    assert cells_in(f"b.{ending}") == [(0, 0, 2), (1, 0, 1)]
    assert hashlife.load(f"b.{ending}").comments == ("A note",)


def test_a_rule_table_beside_a_file_is_found_and_checkpointed(cli):
    Path("elsewhere").mkdir()
    Path("elsewhere/a.rle").write_text("x = 2, y = 1, rule = Beside\nAB!")
    Path("elsewhere/Beside.rule").write_text(SWAP.format("Beside"))
    for count in (1, 3):
        assert cli("advance", "elsewhere/a.rle", count, "--checkpoint", "run.mc").exit_code == 0
    assert cells_in("run.mc") == [(0, 0, 2), (1, 0, 1)]
    assert Path("run.mc").read_text().endswith(SWAP.format("Beside"))

    Path("elsewhere/Beside.rule").write_text(SWAP.format("Beside").replace("d,1", "d,0"))
    result = cli("advance", "elsewhere/a.rle", 5, "--checkpoint", "run.mc")
    assert "made with another table for Beside" in result.stderr
