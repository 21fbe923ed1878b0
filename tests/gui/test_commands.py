"""The page's commands, without a server or a browser."""

import io

import numpy as np
import pytest
from PIL import Image

import hashlife
from hashlife import library
from hashlife.api.ant import ant_of
from hashlife.api.scenes import scene_of
from hashlife.formats import table
from hashlife.render.camera import Camera, Viewport
from hashlife.render.themes import THEMES
from hashlife.viewer.activity import Activity
from hashlife.viewer.workspace import Workspace
from tests.gui.sending import VIEW, pattern_in, send


@pytest.fixture
def acorn():
    return hashlife.load("acorn")


@pytest.fixture
def workspace(acorn):
    return Workspace(scene_of(acorn))


def test_a_frame_shows_exactly_the_cells_after_its_step(workspace, acorn):
    reply = send(workspace, "frame", count="2^5", **VIEW)
    rows, columns = np.nonzero(np.array(Image.open(io.BytesIO(reply.data))))
    x, y = map(int, reply.fields["corner"])
    assert set(zip(columns + x, rows + y, strict=True)) == set(acorn[32])
    assert reply.fields["status"]["graph"]["points"] == [(0, 0), (1, 1)]


def test_following_moves_the_camera_only_when_it_must():
    workspace = Workspace(scene_of(hashlife.load("glider")))
    view = VIEW | {"size": ["800", "600"], "margins": ["0"] * 4}
    view["camera"] = send(workspace, "frame", fit=True, **view).fields["camera"]
    assert (
        send(workspace, "frame", follow=True, count="4", **view).fields["camera"] == view["camera"]
    )
    x, y, _, scale = map(
        int, send(workspace, "frame", follow=True, count="2^100", **view).fields["camera"]
    )
    assert (
        pattern_in(workspace).crop(x // scale, y // scale, 800 // scale, 600 // scale).population
        == 5
    )


@pytest.mark.parametrize("zoom", [0, 1, 4, 5, 7, 12])
@pytest.mark.parametrize("corner", [-9000, -777, -3, 40, 9000])
def test_a_frame_leaves_out_only_empty_space(acorn, zoom, corner):
    scene = scene_of(acorn[4000])
    whole = scene.draw(Viewport(corner, corner, zoom, 80, 60), THEMES["light"]).pixels
    view = VIEW | {"camera": [str(corner), str(corner), str(zoom), "1"]}
    reply = send(Workspace(scene), "frame", **view)
    left, top = (int(place) - corner >> zoom for place in reply.fields["corner"])
    pasted = Image.new("P", (80, 60))
    pasted.paste(Image.open(io.BytesIO(reply.data)), (left, top))
    assert np.array_equal(pasted, whole)


@pytest.mark.parametrize("aged", [False, True])
def test_any_generation_since_the_start_can_be_reached(workspace, acorn, aged):
    send(workspace, "colour", aged=aged)
    for _ in range(70):
        send(workspace, "step", count="2")
    moves = [
        ("step", {"count": "3", "back": True}, 137),
        ("go-to", {"count": "5"}, 5),
        ("go-to", {"count": "+2^10"}, 1029),
        ("go-to", {"count": "-29"}, 1000),
        ("step", {"count": "2^20", "back": True}, 0),
        ("undo", {}, 1000),
        ("reset", {}, 0),
        ("undo", {}, 1000),
        ("undo", {}, 1029),
        ("redo", {}, 1000),
    ]
    for command, fields, generation in moves:
        send(workspace, command, **fields)
        assert (pattern_in(workspace).generation, pattern_in(workspace)) == (
            generation,
            acorn[generation],
        )


def test_an_edit_is_the_new_start(workspace, acorn):
    send(workspace, "go-to", count="10")
    send(workspace, "draw", cells=[["50", "50"]])
    edited = pattern_in(workspace)
    assert set(edited) == {*acorn[10], (50, 50)}
    assert (
        "cannot go back before generation 10" in send(workspace, "go-to", count="9").fields["error"]
    )
    send(workspace, "step", count="7")
    send(workspace, "reset")
    assert pattern_in(workspace) == edited
    send(workspace, "draw", cells=[["50", "50"]])
    assert pattern_in(workspace) == acorn[10]


def test_a_board_that_is_too_small_is_refused(workspace, acorn):
    assert "They need 7x3" in send(workspace, "rule", rule="B3/S23:P3,3").fields["error"]
    assert pattern_in(workspace) == acorn


@pytest.mark.parametrize("command", ["go-to", "lifespan", "identify"])
def test_cancelling_changes_nothing(command):
    soup = hashlife.soup(64, seed=1, rule="B34/S34")
    workspace = Workspace(scene_of(soup))
    assert send(workspace, command, activity=Activity(cancelled=True), count="2^40").fields == {
        "cancelled": True
    }
    assert (pattern_in(workspace), len(workspace.shown.undos)) == (soup, 0)


@pytest.mark.parametrize("format", table.WRITERS)
def test_every_format_goes_out_and_comes_back(format):
    workspace = Workspace(scene_of(hashlife.load("beehive")))
    reply = send(workspace, "export", format=format)
    send(workspace, "clear")
    send(workspace, "open", reply.data, name=reply.fields["name"])
    assert hashlife.identify(pattern_in(workspace)).apgcode == "xs6_696"


@pytest.mark.parametrize("command", ["open", "paste"])
def test_a_path_is_not_read(workspace, acorn, tmp_path, command):
    path = tmp_path / "block.rle"
    path.write_text("2o$2o!")
    assert "error" in send(workspace, command, str(path).encode()).fields
    assert "error" in send(workspace, command, name=str(path)).fields
    assert (pattern_in(workspace), workspace.clip) == (acorn, None)


def test_an_ant_is_removed_where_it_now_stands(workspace):
    send(workspace, "mode", ants=True)
    send(workspace, "place-ant", cell=["30", "0"])
    send(workspace, "step", count="1")
    send(workspace, "remove-ant", cell=["1", "0"])
    assert ant_of(workspace.colony) == hashlife.Ant(ants=[(30, 0, "N")])
    assert "at least one ant" in send(workspace, "remove-ant", cell=["30", "0"]).fields["error"]


def test_a_highway_too_long_to_draw_still_has_its_figures(workspace):
    send(workspace, "mode", ants=True)
    reply = send(workspace, "frame", count="2^30000", **VIEW)
    assert reply.fields["warnings"]
    assert reply.fields["status"]["time"].endswith("(9,031 digits)")


def test_the_whole_library_is_offered(workspace):
    entries = send(workspace, "search", query="", kind="", theme="dark").fields["entries"]
    assert len(entries) == len(library.entries())
    for entry in entries:
        send(workspace, "open", entry["slug"].encode())
        assert pattern_in(workspace).name == entry["name"]


@pytest.mark.parametrize(
    ("command", "fields", "words"),
    [
        ("go-to", {"count": "soon"}, "is not a count"),
        ("go-to", {"count": "2^2^40"}, "a count may be at most"),
        ("rule", {"rule": "B9"}, "B9"),
        ("soup", {"width": "99999", "height": "99999", "percent": "50"}, "a soup may have"),
        ("soup", {"width": "1.5", "height": "9", "percent": "50"}, "whole number"),
        ("soup", {"width": "9", "height": "9", "percent": "101"}, "density"),
        ("draw", {"cells": [[1, 2]]}, "wrong type"),
        ("export", {"format": "doc"}, "not one of the formats"),
        ("place-clip", {"cell": ["0", "0"]}, "nothing has been pasted"),
        ("move-selection", {"by": ["1", "0"]}, "nothing is selected"),
        ("select", {"box": ["0", "0", "0", "5"]}, "at least 1 by 1"),
        ("draw", {"cells": [["0", "0"]], "state": "2"}, "the states of B3/S23 are 0 to 1"),
        ("locate", {"x": "left", "y": "0"}, "is not a count"),
        ("export", {"format": "gif", "frames": "99999", "count": "1", "theme": "dark"}, "at most"),
        ("map", {"size": ["0", "5"], "theme": "dark"}, "at least"),
        ("highway", {}, "works on ants"),
        ("frame", VIEW | {"size": ["99999", "99999"]}, "a picture may have"),
        ("frame", VIEW | {"camera": ["0", "0", "0", "0"]}, "out of range"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(workspace, acorn, command, fields, words):
    assert words in send(workspace, command, **fields).fields["error"]
    assert (pattern_in(workspace), len(workspace.shown.undos)) == (acorn, 0)


def test_fit_leaves_escaped_gliders_out_until_it_is_asked_again(acorn):
    ash = acorn[10_000]
    workspace = Workspace(scene_of(ash))
    view = VIEW | {"size": ["800", "600"], "margins": ["0"] * 4}
    seen = []
    for _ in range(2):
        view["camera"] = send(workspace, "frame", fit=True, **view).fields["camera"]
        camera = Camera(*map(int, view["camera"]), 800, 600)
        seen.append(ash.crop(*camera.box).population)
    # Acorn ends as 633 cells, of which 13 gliders escape.
    assert seen == [633 - 13 * 5, 633]


@pytest.mark.parametrize(
    ("source", "facts"),
    [
        ("gosper-glider-gun", {"Kind": "gun", "Period": "30", "Emits": "glider"}),
        ("diehard", {"Kind": "dies at generation 130"}),
        ("2o$o!", {"Lifespan": "1", "Final population": "4", "Becomes": "still life"}),
    ],
)
def test_an_identity_says_what_comes_of_a_pattern(workspace, source, facts):
    send(workspace, "open", source.encode())
    assert dict(send(workspace, "identify").fields["rows"]).items() >= facts.items()


def test_a_run_stops_at_its_end_and_can_then_go_on(workspace):
    replies = [send(workspace, "frame", count="4", until="10", **VIEW).fields for _ in range(4)]
    assert [(reply["status"]["time"], reply["finished"]) for reply in replies] == [
        ("4", False),
        ("8", False),
        ("10", True),
        ("14", False),
    ]


def test_a_gif_has_a_frame_for_each_step_and_leaves_the_pattern_alone(workspace, acorn):
    send(workspace, "step", count="5")
    reply = send(workspace, "export", format="gif", frames="6", count="2^2", theme="dark")
    assert reply.fields["name"] == "acorn.gif"
    assert reply.data == hashlife.animate(acorn[5], 6, step=4, theme="dark").gif()
    assert pattern_in(workspace).generation == 5


def test_a_picture_is_of_the_selection(workspace, acorn):
    send(workspace, "select", box=["-2", "-1", "6", "5"])
    reply = send(workspace, "export", format="svg", theme="light")
    assert reply.fields["name"] == "acorn.svg"
    assert reply.data.decode() == hashlife.draw(acorn, region=(-2, -1, 6, 5)).svg()


def test_the_map_shows_every_part_and_a_click_near_one_lands_on_it():
    cells = [(0, 0), (10**30, 0), (0, -(10**29))]
    workspace = Workspace(scene_of(hashlife.Pattern.from_cells(cells)))
    reply = send(workspace, "map", size=["200", "100"], theme="light")
    assert np.count_nonzero(Image.open(io.BytesIO(reply.data))) == 3 * 2**2
    pixel = 1 << int(reply.fields["camera"][2])

    def landing(x, y):
        box = [str(x), str(y), "50", "50"]
        return send(workspace, "land", box=box, pixel=str(pixel)).fields["cell"]

    assert landing(10**30 - 2 * pixel, pixel) == [str(10**30), "0"]
    assert landing(-10, -10) is None
    assert landing(10**30 // 2, 0) is None
