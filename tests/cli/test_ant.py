import json
import re
import shlex
from pathlib import Path

import pytest

import hashlife
from hashlife import MemoryLimitError
from hashlife.ants.jumps.simulation import Simulation
from hashlife.runs import ants, recovery
from tests.ants.plain import PlainAnt, cells_of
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
        "cycle": None,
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
    pair = "--ant", "-3,2,e", "--ant", "4, 4"
    result = cli("ant", 300, *pair, "--board", "30x20", "--start", "3o!", "-o", "-", "--json")
    row = [(-1, 0), (0, 0), (1, 0)]
    plain = PlainAnt("RL", [(-3, 2, "E"), (4, 4, "N")], (30, 20), row).advance(300)
    assert set(hashlife.loads(result.stdout)) == {cell for cell, on in plain.cells.items() if on}
    assert [(a["x"], a["y"], a["heading"]) for a in json.loads(result.stderr)["ants"]] == plain.ants


def test_more_colours_are_written_as_multi_state_rle(cli):
    cli("ant", 5, "--rule", "RLR", "-o", "few.rle")
    assert Path("few.rle").read_text().endswith("rule = LangtonsAnt_RLR\nBA$2A!\n")


@pytest.mark.parametrize("board", [None, (41, 30)])
@pytest.mark.parametrize("name", ["cells.rle", "cells.mc"])
@pytest.mark.parametrize("rule", ["RL", "LLRR", "RLLR" * 20, "{{{1,'E',0},{2,'N',0},{0,'W',0}}}"])
def test_what_is_written_is_a_start_with_every_colour_in_its_place(cli, rule, name, board):
    options = "--rule", rule, *(["--board", "41x30"] if board else [])
    cli("ant", 400, *options, "--ant", "5,-4,E", "-o", name)
    cli("ant", 300, *options, "--start", name, "-o", "later.rle")
    first = PlainAnt(rule, [(5, -4, "E")], board).advance(400)
    later = PlainAnt(rule, board=board, start=first.cells).advance(300)
    written = hashlife.Ant(rule, start=hashlife.load("later.rle"))
    assert cells_of(written) == {cell: colour for cell, colour in later.cells.items() if colour}


def test_a_checkpoint_is_resumed(cli):
    run = "--rule", "RLR", "--json"
    cli("ant", 3000, *run, "--checkpoint", "run.json")
    resumed = cli("ant", 5000, *run, "--checkpoint", "run.json")
    assert "resuming from step 3,000 of 5,000" in resumed.stderr
    assert resumed.stdout == cli("ant", 5000, *run).stdout


def test_an_animation_is_the_same_from_a_checkpoint(cli):
    cli("ant", 200, "--frames", 3, "-o", "half.gif", "--checkpoint", "run.json")
    cli("ant", 400, "--frames", 9, "-o", "resumed.gif", "--checkpoint", "run.json")
    cli("ant", 400, "--frames", 9, "-o", "whole.gif")
    assert Path("resumed.gif").read_bytes() == Path("whole.gif").read_bytes()


@pytest.mark.parametrize("stop", [KeyboardInterrupt, BrokenPipeError, MemoryLimitError("full")])
def test_a_stopped_run_is_kept_and_the_line_says_how_to_go_on(cli, monkeypatch, stop):
    monkeypatch.setattr(recovery, "LEAST_SECONDS", 0)
    monkeypatch.setattr(ants, "_LEAST_SECONDS_BETWEEN_MARKS", 0)
    monkeypatch.setattr(ants, "_RUN_SECONDS_PER_MARK_SECOND", 0)
    run = "ant", "1e6", "--rule", "LLRR", "--start", "glider", "--json"
    step = Simulation.step

    def stop_in_a_step(self, *arguments, **options):
        step(self, *arguments, **options)
        if self.walk.steps > 600_000:
            raise stop

    with monkeypatch.context() as patch:
        patch.setattr(Simulation, "step", stop_in_a_step)
        message = cli(*run).stderr
    command = re.search(r"holds step [1-9].* To go on, run: hashlife (.*)", message)[1]
    resumed = cli(*shlex.split(command))
    assert "resuming from step" in resumed.stderr
    assert resumed.stdout == cli(*run).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--rule", "{{{1,10,0},{0,8,0}}}"], 1, "would split the ant"),
        (["--rule", "LLRR", "-o", "cells.lif"], 1, "only as RLE"),
        (["--rule", "LRRRRRLLR", "--memory", "2M"], 1, "memory limit"),
        (["--ant", "9,9,N", "--board", "5x5"], 1, "off the board"),
        (["--start", "missing.rle"], 1, "missing.rle"),
        (["--ant", "1,2,up"], 2, "is not an ant"),
        (["--checkpoint", "a.rle", "-o", "a.rle"], 2, "must be different files"),
        (["--checkpoint", "run.json", "--play"], 2, "cannot be used with --checkpoint"),
        (["--to", "rle"], 2, "--to needs -o"),
        (["--from", "rle"], 2, "--from needs --start"),
    ],
)
def test_bad_input(cli, arguments, status, message):
    result = cli("ant", "1e15", *arguments)
    assert result.exit_code == status
    assert message in result.stderr
    assert not list(Path().iterdir())


def test_an_ant_that_repeats_on_the_spot(cli):
    circling = "ant", "1e30", "--rule", "{{{1,2,0},{1,2,0}}}"
    (record,) = records(cli(*circling, "--json"))
    assert (record["highway"], record["cycle"]) == (None, {"onset": 4, "period": 4})
    assert "from step 4, on the spot every 4 steps" in cli(*circling).stdout
