import json
from pathlib import Path

import pytest

import hashlife
from tests.ant.plain import PlainAnt
from tests.support import records


def test_json_and_a_macrocell_at_any_count(cli):
    (record,) = records(cli("ant", "1e18", "--json", "-o", "far.mc"))
    x, y = -19230769230769056, 19230769230769032
    assert record == {
        "rule": "RL",
        "steps": 10**18,
        "ants": [{"x": x, "y": y, "heading": "N", "state": 0, "stopped": None}],
        "population": 115384615384614952,
        "bounding_box": [x - 1, -22, 31 - x, y + 25],
        "highway": {"onset": 9977, "period": 104, "displacement": [-2, 2]},
    }
    written = hashlife.load("far.mc")
    assert written.population == record["population"]
    assert list(written.bounding_box) == record["bounding_box"]


def test_output_for_people(cli):
    output = cli("ant", 11000).stdout
    assert "(-34, 14) facing S\n" in output
    assert "from step 9,977, moving (-2, 2) every 104 steps\n" in output
    (step,) = PlainAnt(board=(11, 11)).advance(1000).stopped
    assert f"stopped at the edge in step {step}\n" in cli("ant", 1000, "--board", 11).stdout


def test_ants_on_a_board_with_a_start(cli):
    ants = "--ant", "-3,2,e", "--ant", "4, 4"
    result = cli("ant", 300, *ants, "--board", "30x20", "--start", "3o!", "-o", "-", "--json")
    row = [(-1, 0), (0, 0), (1, 0)]
    plain = PlainAnt("RL", [(-3, 2, "E"), (4, 4, "N")], (30, 20), row).advance(300)
    assert set(hashlife.loads(result.stdout)) == {cell for cell, on in plain.cells.items() if on}
    assert [(a["x"], a["y"], a["heading"]) for a in json.loads(result.stderr)["ants"]] == plain.ants


def test_more_colours_are_written_as_multi_state_rle(cli):
    cli("ant", 5, "--rule", "RLR", "-o", "few.rle")
    assert Path("few.rle").read_text().endswith("rule = LangtonsAnt_RLR\nBA$2A!\n")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--rule", "{{{1,10,0},{0,8,0}}}"], 1, "would split the ant"),
        (["--rule", "LLRR", "-o", "cells.mc"], 1, "only as RLE"),
        (["--rule", "LRRRRRLLR", "--memory", "2M"], 1, "memory limit"),
        (["--ant", "9,9,N", "--board", "5x5"], 1, "off the board"),
        (["--start", "missing.rle"], 1, "missing.rle"),
        (["--ant", "1,2,up"], 2, "is not an ant"),
        (["--to", "rle"], 2, "--to needs -o"),
        (["--from", "rle"], 2, "--from needs --start"),
    ],
)
def test_bad_input(cli, arguments, status, message):
    result = cli("ant", "1e15", *arguments)
    assert result.exit_code == status
    assert message in result.stderr
    assert not list(Path().iterdir())
