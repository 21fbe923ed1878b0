import json
from pathlib import Path

import pytest

import hashlife
from tests.support import records


def test_advance(cli):
    result = cli("advance", "gosper-glider-gun", "2^100", "--json", "-o", "far.mc")
    (record,) = records(result)
    assert record.pop("bounding_box")[:2] == [0, 0]
    assert record == {
        "source": "gosper-glider-gun",
        "rule": "B3/S23",
        "generation": 2**100,
        "population": 211275100038038233582783867604,
        "live": None,
    }
    assert hashlife.load("far.mc").population == record["population"]


def test_people_get_long_numbers_shortened(cli):
    output = cli("advance", "glider", "4e299").stdout
    assert "generation    400000000000...000000000000 (300 digits)\npopulation    5\n" in output


def test_commands_pipe_into_each_other(cli):
    first = cli("advance", "acorn", 5000, "-o", "-", "--json")
    assert json.loads(first.stderr)["generation"] == 5000
    (record,) = records(cli("advance", "-", 206, "--json", input=first.stdout))
    assert (record["generation"], record["population"]) == (5206, 633)


def test_rule_and_board_options(cli):
    (record,) = records(cli("info", "acorn", "--rule", "23/36", "--board", "20x10", "--json"))
    assert (record["rule"], record["bounding_box"]) == ("B36/S23:P20,10", [-3, -1, 7, 3])
    assert "They need 7x3" in cli("info", "acorn", "--board", "5x3").stderr


def test_info_goes_on_after_a_bad_source(cli):
    Path("bad.rle").write_text("x = 1, y = 1\n3ok!")
    Path("empty.cells").write_text("!Name: Nothing\n!at all\n.")
    result = cli("info", "bad.rle", "empty.cells", "--json")
    message = "bad.rle:2:3: expected 'b', 'o', '$' or '!', found 'k'"
    assert (result.exit_code, result.stderr) == (1, message + "\n")
    assert records(result) == [
        {"source": "bad.rle", "error": message},
        {"source": "empty.cells", "rule": "B3/S23", "generation": 0, "population": 0,
         "bounding_box": None, "live": None, "states": 2, "format": "plaintext", "name": "Nothing",
         "author": None, "comments": ["at all"]},
    ]  # fmt: skip


@pytest.mark.parametrize(
    "arguments",
    [["info"], ["info", "--json"], ["convert", "--to", "rle"], ["info", "no\x1b[2J.rle"]],
)
def test_escape_codes_never_reach_the_terminal(cli, arguments):
    Path("a.rle").write_text("#N \x1b]0;title\x07\n#C \x9b2J\no!", encoding="utf-8")
    output = cli(*arguments, "a.rle").output
    assert "title" in output
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["advance", "glider"], 2, "Missing argument"),
        (["advance", "glider", "soon"], 2, "'soon' is not a count"),
        (["advance", "glider", "2^2^100"], 1, "at most 2^200000"),
        (["advance", "missing.rle", "1"], 1, "missing.rle: no such file"),
        (["advance", "glider", "1", "--rule", "B9"], 1, "not a valid rule"),
        (["advance", "glider", "1", "--rule", "JvN29"], 1, "von Neumann"),
        (["advance", "glider", "1", "--memory", "5"], 2, "at least 1M"),
        (["advance", "glider", "1", "--board", "0x5"], 2, "not a size"),
        (["advance", "glider", "1", "--to", "rle"], 2, "--to needs -o"),
        (["advance", "glider", "1", "-o", "a.txt"], 2, "cannot tell the format"),
        (["advance", "glider", "1", "-o", "no/a.rle"], 1, "there is no folder"),
        (["advance", "acorn", "1e6", "--rule", "B234/S1", "--memory", "1M"], 1, "does not fit"),
        (["convert", "glider"], 2, "one SOURCE and one DEST"),
        (["convert", "glider", "acorn", "--into", "out"], 2, "--into needs --to"),
        (["frobnicate"], 2, "No such command"),
    ],
)
def test_failures(cli, arguments, status, message):
    result = cli(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert not list(Path().iterdir())


def test_convert(cli):
    assert cli("convert", "glider", "a.cells").exit_code == 0
    assert cli("convert", "a.cells", "-o", "b.txt", "--to", "macrocell").exit_code == 0
    assert cli("convert", "b.txt", "-").stdout == hashlife.load("glider").dumps()


def test_convert_a_collection(cli):
    texts = {"a/p.rle": "3o!", "b/p.rle": "4o!", "a/bad.rle": "o$k!", "a/q.rle": "5o!"}
    for name, text in texts.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    result = cli("convert", *texts, "acorn", "--into", "out/new", "--to", "plaintext")
    assert result.exit_code == 1
    taken = Path("out/new/p.cells")
    assert f"b/p.rle: not converted, since {taken} is already taken by a/p.rle" in result.stderr
    assert "a/bad.rle:1:3" in result.stderr
    written = {path.name: hashlife.load(path).population for path in Path("out/new").iterdir()}
    assert written == {"p.cells": 3, "q.cells": 5, "acorn.cells": 7}


def test_converting_a_collection_never_overwrites_another_source(cli):
    Path("p.rle").write_text("3o!")
    Path("p.cells").write_text("OOOO")
    assert cli("convert", "p.rle", "p.cells", "--into", ".", "--to", "plaintext").exit_code == 1
    assert hashlife.load("p.cells").population == 4
