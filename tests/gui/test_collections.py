"""Stepping through a file of many patterns."""

import gzip
import io
import json
import zipfile
from itertools import count

import pytest

from hashlife.formats.loading.entries import Entry
from hashlife.rules.tables.finding import BUILT_IN_TABLES
from hashlife.support.errors import FileError
from hashlife.viewer.activity import Activity
from hashlife.viewer.collection import Bookmark, Collection
from hashlife.viewer.page.messages import Message
from tests.gui.sending import VIEW, cells_in, do, send, workspace_of
from tests.gui.serving import fetch

ROWS = [f"x = {length}, y = 1\n{length}o!\n" for length in (1, 2, 3)]
TEXT = "".join(ROWS)
TABLE = BUILT_IN_TABLES["WireWorld"].replace("WireWorld", "Copper")
WIRE = "x = 2, y = 1, rule = Copper\nAC!\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def shown(workspace):
    status = do(workspace, "frame", **VIEW).fields["status"]
    return status["bookmark"] and status["bookmark"]["number"], len(cells_in(workspace))


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        gzip.compress(TEXT.encode()),
        zipped({"a.rle": ROWS[0] + ROWS[1], "b.rle": ROWS[2]}),
        b"100\n000\n\n110\n000\n\n111\n000\n",
    ],
    ids=["plain", "windows", "utf-16", "gzip", "zip", "grids"],
)
def test_the_place_in_a_file_follows_turns_edits_and_undo(data):
    workspace = workspace_of({})
    do(workspace, "open", data, name="rows")
    assert shown(workspace) == (1, 1)
    for place in (2, 3, 3):
        do(workspace, "turn-to", by="1")
        assert shown(workspace) == (place, place)
    do(workspace, "undo")
    do(workspace, "draw", cells=[["9", "9"]])
    assert shown(workspace) == (2, 3)
    for number in "04":
        error = send(workspace, "turn-to", number=number).fields["error"]
        assert error == "the patterns are numbered from 1 to 3"
    do(workspace, "open", b"glider")
    assert shown(workspace) == (None, 5)
    do(workspace, "undo")
    do(workspace, "turn-to", number="1")
    assert shown(workspace) == (1, 1)


def test_a_bad_pattern_says_why_and_hides_no_other():
    workspace = workspace_of({})
    do(workspace, "open", TEXT.replace("2o!", "2?o!").encode(), name="rows.rle")
    (warning,) = do(workspace, "turn-to", by="1").fields["warnings"]
    assert warning.startswith("rows.rle:4:")
    assert shown(workspace) == (2, 0)
    do(workspace, "turn-to", by="1")
    assert (shown(workspace), workspace.document.notes.name) == ((3, 3), "rows.rle#3")


def test_a_zip_of_one_pattern_or_none():
    workspace = workspace_of({})
    do(workspace, "open", zipped({"a.rle": ROWS[1]}), name="one.zip")
    for bad in (zipped({"a.png": bytes(8)}), zipped({"a.rle": TEXT})[:40]):
        assert send(workspace, "open", bad, name="bad.zip").fields["error"].startswith("bad.zip")
    assert shown(workspace) == (None, 2)


def test_patterns_can_name_a_table_that_was_opened():
    workspace = workspace_of({})
    do(workspace, "open", TABLE.encode(), name="Copper.rule")
    do(workspace, "open", (ROWS[0] + WIRE).encode(), name="wires.rle")
    do(workspace, "turn-to", by="1")
    do(workspace, "step", count="1")
    assert sorted(cells_in(workspace).values()) == [1, 2]


def test_a_zip_that_is_the_source_still_has_its_tables_when_it_has_been_read_through(
    serve, tmp_path
):
    files = {"a.rle": ROWS[0], "b.rle": "#C a\n" + WIRE + WIRE, "Copper.rule": TABLE}
    (tmp_path / "all.zip").write_bytes(zipped(files))
    with serve(tmp_path / "all.zip") as server:
        fetch(server, "command/turn-to", json.dumps({"number": "3"}))
        _, body = fetch(server, "command/frame", json.dumps(VIEW | {"count": "1"}))
    status = Message.decode(body).fields["status"]
    assert (status["rule"], status["time"], status["population"]) == ("Copper", "1", "2")


def test_a_search_through_an_endless_collection_can_be_cancelled():
    workspace = workspace_of({(0, 0): 1})
    endless = Collection(Entry("pipe", FileError("bad"), number) for number in count(1))
    workspace.life.bookmark = Bookmark(endless, 1)
    activity = Activity(cancel_if=lambda: len(endless.found) >= 100)
    assert send(workspace, "turn-to", number="1e9", activity=activity).fields["cancelled"]
    assert (shown(workspace), len(endless.found)) == ((1, 1), 100)
