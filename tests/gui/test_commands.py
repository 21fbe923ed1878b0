"""The page's commands, without a server or a browser."""

import io

import numpy as np
import pytest
from PIL import Image

import hashlife
from hashlife import formats, library
from hashlife.gui.commands import COMMANDS, carry_out
from hashlife.gui.desk import Desk
from hashlife.gui.messages import Message
from hashlife.gui.worker import Job
from hashlife.render.scenes import scene_of
from hashlife.render.themes import THEMES
from hashlife.render.viewport import Viewport

VIEW = {"camera": ["-20", "-20", "0", "1"], "size": ["80", "60"], "theme": "light"}


def send(desk, command, data=b"", /, job=None, **fields):
    return carry_out(COMMANDS[command], desk, Message(fields, data).encode(), job or Job())


@pytest.fixture
def acorn():
    return hashlife.load("acorn")


@pytest.fixture
def desk(acorn):
    return Desk(acorn)


def test_a_frame_shows_exactly_the_cells_after_its_step(desk, acorn):
    reply = send(desk, "frame", count="2^5", **VIEW)
    rows, columns = np.nonzero(np.array(Image.open(io.BytesIO(reply.data))))
    x, y = map(int, reply.fields["corner"])
    assert set(zip(columns + x, rows + y, strict=True)) == set(acorn[32])
    assert reply.fields["status"]["graph"]["points"] == [(0, 0), (1, 1)]


def test_following_moves_the_camera_only_when_it_must():
    desk = Desk(hashlife.load("glider"))
    view = VIEW | {"size": ["800", "600"], "margins": ["0"] * 4}
    view["camera"] = send(desk, "frame", fit=True, **view).fields["camera"]
    assert send(desk, "frame", follow=True, count="4", **view).fields["camera"] == view["camera"]
    x, y, _, scale = map(
        int, send(desk, "frame", follow=True, count="2^100", **view).fields["camera"]
    )
    assert desk.pattern.crop(x // scale, y // scale, 800 // scale, 600 // scale).population == 5


@pytest.mark.parametrize("zoom", [0, 1, 4, 5, 7, 12])
@pytest.mark.parametrize("corner", [-9000, -777, -3, 40, 9000])
def test_a_frame_leaves_out_only_empty_space(acorn, zoom, corner):
    scene = scene_of(acorn[4000])
    whole = scene.draw(Viewport(corner, corner, zoom, 80, 60), THEMES["light"]).pixels
    view = VIEW | {"camera": [str(corner), str(corner), str(zoom), "1"]}
    reply = send(Desk(scene.pattern), "frame", **view)
    left, top = (int(place) - corner >> zoom for place in reply.fields["corner"])
    pasted = Image.new("P", (80, 60))
    pasted.paste(Image.open(io.BytesIO(reply.data)), (left, top))
    assert np.array_equal(pasted, whole)


@pytest.mark.parametrize("aged", [False, True])
def test_any_generation_since_the_start_can_be_reached(desk, acorn, aged):
    send(desk, "colour", aged=aged)
    for _ in range(70):
        send(desk, "step", count="2")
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
        send(desk, command, **fields)
        assert (desk.pattern.generation, desk.pattern) == (generation, acorn[generation])


def test_an_edit_is_the_new_start(desk, acorn):
    send(desk, "go-to", count="10")
    send(desk, "draw", cells=[["50", "50"]])
    edited = desk.pattern
    assert set(edited) == {*acorn[10], (50, 50)}
    assert "cannot go back before generation 10" in send(desk, "go-to", count="9").fields["error"]
    send(desk, "step", count="7")
    send(desk, "reset")
    assert desk.pattern == edited
    send(desk, "draw", cells=[["50", "50"]])
    assert desk.pattern == acorn[10]


def test_cells_that_a_board_drops_are_reported_and_come_back_with_undo(desk, acorn):
    (warning,) = send(desk, "rule", rule="B3/S23:P3,3").fields["warnings"]
    assert warning.startswith("dropped 5 of 7 cells")
    send(desk, "undo")
    assert desk.pattern == acorn


@pytest.mark.parametrize("command", ["go-to", "lifespan", "identify"])
def test_cancelling_changes_nothing(command):
    soup = hashlife.soup(64, seed=1, rule="B34/S34")
    desk = Desk(soup)
    assert send(desk, command, job=Job(cancelled=True), count="2^40").fields == {"cancelled": True}
    assert (desk.pattern, len(desk.shown.undos)) == (soup, 0)


@pytest.mark.parametrize("format", formats.WRITERS)
def test_every_format_goes_out_and_comes_back(format):
    desk = Desk(hashlife.load("beehive"))
    reply = send(desk, "export", format=format)
    send(desk, "clear")
    send(desk, "open", reply.data, name=reply.fields["name"])
    assert hashlife.identify(desk.pattern).apgcode == "xs6_696"


@pytest.mark.parametrize("command", ["open", "paste"])
def test_a_path_is_not_read(desk, acorn, tmp_path, command):
    path = tmp_path / "block.rle"
    path.write_text("2o$2o!")
    assert "error" in send(desk, command, str(path).encode()).fields
    assert "error" in send(desk, command, name=str(path)).fields
    assert (desk.pattern, desk.clip) == (acorn, None)


def test_an_ant_is_removed_where_it_now_stands(desk):
    send(desk, "mode", ants=True)
    send(desk, "place-ant", cell=["30", "0"])
    send(desk, "step", count="1")
    send(desk, "remove-ant", cell=["1", "0"])
    assert desk.ant == hashlife.Ant(ants=[(30, 0, "N")])
    assert "at least one ant" in send(desk, "remove-ant", cell=["30", "0"]).fields["error"]


def test_a_highway_too_long_to_draw_still_has_its_figures(desk):
    send(desk, "mode", ants=True)
    reply = send(desk, "frame", count="2^30000", **VIEW)
    assert reply.fields["warnings"]
    assert reply.fields["status"]["time"].endswith("(9,031 digits)")


def test_the_whole_library_is_offered(desk):
    entries = send(desk, "search", query="", kind="", theme="dark").fields["entries"]
    assert len(entries) == len(library.entries())
    for entry in entries:
        send(desk, "open", entry["slug"].encode())
        assert desk.pattern.name == entry["name"]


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
        ("highway", {}, "works on ants"),
        ("frame", VIEW | {"size": ["99999", "99999"]}, "a picture may have"),
        ("frame", VIEW | {"camera": ["0", "0", "0", "0"]}, "out of range"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(desk, acorn, command, fields, words):
    assert words in send(desk, command, **fields).fields["error"]
    assert (desk.pattern, len(desk.shown.undos)) == (acorn, 0)
