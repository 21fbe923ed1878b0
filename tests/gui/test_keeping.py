"""What the GUI holds on to: unsaved work, ages, tables, and its token."""

import os
import random
import shlex
import subprocess
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

import hashlife
from hashlife.api.scenes import scene_of
from hashlife.viewer import unsaved
from hashlife.viewer.activity import Activity
from hashlife.viewer.terminal.player import Player
from hashlife.viewer.workspace import Workspace
from tests.gui.sending import cells_in, do, pattern_in, send, workspace_of
from tests.gui.serving import fetch
from tests.support import PROGRAM
from tests.support.systems import (
    GENTLE_STOPS,
    STATUS_AFTER,
    needs_unix,
    state_variables,
    stop,
    words_of,
)
from tests.support.waiting import read_line, wait_until

BLINKER = [["0", "0"], ["1", "0"], ["2", "0"]]
FADE = b"""@RULE Fade
@TABLE
n_states:2
neighborhood:vonNeumann
symmetries:permute
1,1,0,0,0,0
"""


@pytest.fixture
def state(tmp_path, monkeypatch):
    for name, value in state_variables(tmp_path).items():
        monkeypatch.setenv(name, value)
    return tmp_path


@pytest.mark.parametrize("how", GENTLE_STOPS)
def test_a_signal_keeps_what_was_drawn_and_what_became_of_it(serve, state, how):
    with serve() as server:
        fetch(server, "command/draw", b'{"cells": [["0", "0"], ["1", "0"], ["2", "0"]]}')
        fetch(server, "command/step", b'{"count": "3"}')
        stop(server, how)
        assert server.wait(20) == STATUS_AFTER[how]
        _, line = server.stderr.read().splitlines()
    _, command, path = words_of(line.partition("To go on, run: ")[2])
    now = hashlife.load(path)
    assert (command, now.generation, set(now)) == ("gui", 3, {(1, -1), (1, 0), (1, 1)})
    assert set(hashlife.load(path.replace(".mc", "-source.mc"))) == {(0, 0), (1, 0), (2, 0)}


def test_only_work_that_is_nowhere_else_is_kept(state):
    workspace = workspace_of({(9, 9): 1})
    assert unsaved.keep_pattern(workspace) is unsaved.keep_ants(workspace) is None
    do(workspace, "open", b"glider")
    do(workspace, "step", count="4")
    assert unsaved.keep_pattern(workspace) is None
    workspace.life.seconds = 5
    assert [what for _, what in unsaved.keep_pattern(workspace).files] == ["generation 4"]
    do(workspace, "draw", cells=BLINKER)
    do(workspace, "export", format="rle")  # to the clipboard
    do(workspace, "export", format="png", theme="dark", download=True)
    do(workspace, "mode", ants=True)
    ((path, _),) = unsaved.keep_pattern(workspace).files
    do(workspace, "mode")
    assert hashlife.load(path) == pattern_in(workspace)
    do(workspace, "export", format="rle", download=True)
    assert unsaved.keep_pattern(workspace) is None


def test_a_drawing_that_has_died_out_is_kept(state):
    workspace = workspace_of({})
    do(workspace, "draw", cells=BLINKER[:2])
    do(workspace, "step", count="1")
    assert set(hashlife.load(unsaved.keep_pattern(workspace).command[1])) == {(0, 0), (1, 0)}


def test_ants_are_kept_with_the_command_that_makes_them(state, cli):
    workspace = workspace_of({})
    do(workspace, "mode", ants=True)
    do(workspace, "place-ant", cell=(-5, 2))
    do(workspace, "ant-rule", rule="RLR", board=(90, 80))
    do(workspace, "step", count="200")
    ((path, _),), command = unsaved.keep_ants(workspace)
    ants = hashlife.Ant("RLR", ants=[(0, 0, "N"), (-5, 2, "N")], board=(90, 80)).advance(200)
    assert hashlife.load(path) == ants.to_pattern()
    assert cli(*command, "-o", "-").stdout == ants.dumps()


@pytest.mark.usefixtures("serve")
@needs_unix("xdg-open")
def test_the_browser_is_started_with_an_address_that_works_once(tmp_path):
    given = tmp_path / "given"
    for name in ("xdg-open", "open"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" > {shlex.quote(str(given))}\n')
        (tmp_path / name).chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    command = [*PROGRAM, "gui", "glider"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            server = SimpleNamespace(address=read_line(process.stdout))
            wait_until(lambda: given.exists() and given.read_text(), process=process)
            ticket = urlsplit(given.read_text().strip()).path
            assert Path(urlsplit(server.address).path).name not in given.read_text()
            assert fetch(server, ticket, Origin="http://example.test")[0] == 403
            assert [fetch(server, ticket)[0] for _ in range(2)] == [303, 403]
            assert fetch(server, ticket + "command/details", b"{}")[0] == 403
            assert fetch(server, "")[0] == 200
        finally:
            process.kill()


def ages_in(scene):
    return {cell: scene.ageing.age_of(cell) for cell in hashlife.Pattern(scene.document)}


@pytest.fixture(scope="module")
def true_ages():
    """The ages in each generation of the R-pentomino, counted one step at a time."""
    pattern = hashlife.load("r-pentomino")
    ages = [dict.fromkeys(pattern, 1)]
    for _ in range(420):
        pattern = pattern.advance(1)
        ages.append({cell: min(ages[-1].get(cell, 0) + 1, 100) for cell in pattern})
    return ages


@pytest.mark.parametrize("seed", range(4))
def test_ages_are_true_whenever_they_are_turned_on(true_ages, seed):
    choose = random.Random(seed).choice
    workspace = Workspace(scene_of(hashlife.load("r-pentomino")))
    do(workspace, "go-to", count="300")
    do(workspace, "colour", aged=True)
    for _ in range(40):
        scene = workspace.life.scene
        if workspace.life.aged:
            assert ages_in(scene) == true_ages[scene.time]
        command, fields = choose(
            [
                ("colour", {} if workspace.life.aged else {"aged": True}),
                ("step", {"count": "3"}),
                ("step", {"count": "2", "back": True}),
                ("go-to", {"count": choose(["20", "150", "290"])}),
                ("undo", {}),
                ("redo", {}),
            ]
        )
        do(workspace, command, **fields)


def test_an_edit_leaves_the_other_cells_their_ages(true_ages):
    workspace = Workspace(scene_of(hashlife.load("r-pentomino")))
    do(workspace, "go-to", count="300")
    do(workspace, "colour", aged=True)
    just_died = min(true_ages[299].keys() - true_ages[300].keys())
    do(workspace, "draw", cells=[list(map(str, just_died))])
    assert ages_in(workspace.life.scene) == true_ages[300] | {just_died: 1}


def test_play_has_true_ages_in_both_directions(true_ages):
    player = Player(scene_of(hashlife.ages(hashlife.load("r-pentomino"))), 150, None, "blocks")
    for key, time in [("n", 150), ("n", 300), ("[b", 225)]:
        for each in key:
            player.press(each)
        player.take_step(Activity())
        assert ages_in(player.scene) == true_ages[time]


@pytest.mark.parametrize("route", ["open", "paste", "rule file", "rule dialog"])
def test_a_users_table_comes_with_its_pattern(route):
    text = b"x = 3, y = 1, rule = Fade\n3o!\n"
    workspace = workspace_of({})
    if route == "open":
        do(workspace, "open", text + FADE)
    elif route == "paste":
        do(workspace, "paste", text + FADE)
        do(workspace, "place-clip", cell=(0, 0))
    else:
        do(workspace, "open", FADE, name="Fade.rule")
        do(workspace, "open", b"3o!")
        if route == "rule file":
            do(workspace, "open", text)
        else:
            do(workspace, "rule", rule="Fade")
    do(workspace, "rule", rule="Fade:P9,9")
    do(workspace, "step", count="1")
    assert len(cells_in(workspace)) == 1


def test_edits_stop_at_the_edge_of_a_board():
    workspace = workspace_of({}, "B3/S23:P4,4")
    do(workspace, "draw", cells=BLINKER)
    do(workspace, "paste", b"3o!")
    do(workspace, "place-clip", cell=(-2, 1))
    assert set(cells_in(workspace)) == {(0, 0), (1, 0), (-2, 1), (-1, 1)}
    do(workspace, "soup", width="9", height="9", percent="100")
    assert len(cells_in(workspace)) == 16
    assert "They need 4x4" in send(workspace, "rule", rule="B3/S23:P3,3").fields["error"]
    assert len(cells_in(workspace)) == 16
