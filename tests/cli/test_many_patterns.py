"""Commands whose SOURCE is a collection."""

import json
import subprocess
import zipfile
from pathlib import Path
from threading import Timer

import pytest

import hashlife
from hashlife.api import loading
from tests.support import PROGRAM, records, reference
from tests.support.waiting import DEADLINE_SECONDS

SOUPS = [{(0, 0)} | reference.soup(6, 6, seed) for seed in range(3)]
TEXTS = [hashlife.Pattern.from_cells(cells).dumps() for cells in SOUPS]
BAD = "x = 1, y = 1\nk!\n"
COMMANDS = [["info"], ["identify"], ["lifespan"], ["advance", 5], ["find", "block"]]


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_each_row_is_that_of_its_pattern_alone(cli, words):
    command, *others = words
    Path("many.rle").write_text(TEXTS[0] + BAD + TEXTS[1] + TEXTS[2])
    result = cli(command, "many.rle", *others, "--json")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert [row.pop("source") for row in rows] == [f"many.rle#{number}" for number in (1, 2, 3, 4)]
    line = TEXTS[0].count("\n") + 2
    assert rows.pop(1)["error"].startswith(f"many.rle:{line}:1: ")
    for row, text in zip(rows, TEXTS, strict=True):
        assert records(cli(command, "-", *others, "--json", input=text)) == [{"source": "-"} | row]
    tables = cli(command, "-", *others, input="".join(TEXTS)).stdout.split("\n\nsource")
    assert [table.split()[0] for table in tables[1:]] == ["-#2", "-#3"]


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_a_pipe_is_answered_a_pattern_at_a_time(words):
    command = [*PROGRAM, words[0], "-", *map(str, words[1:]), "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        watchdog = Timer(DEADLINE_SECONDS, process.kill)
        watchdog.start()
        sources = []
        for text in [TEXTS[0], "3o!\n", "xq4_153\n", TEXTS[1]]:
            process.stdin.write(text)
            process.stdin.flush()
            sources.append(json.loads(process.stdout.readline())["source"])
        rest, _ = process.communicate("That is all.\n")
        watchdog.cancel()
    assert (sources, rest, process.returncode) == (["-", "-#2", "-#3", "-#4"], "", 0)


@pytest.mark.parametrize("name", ["all.rle", "all.mc", "all.rle.gz"])
def test_all_go_to_one_file(cli, name):
    assert cli("convert", "-", name, input="".join(TEXTS)).exit_code == 0
    assert list(map(set, hashlife.load_all(name))) == SOUPS
    assert cli("advance", name, 7, "-o", "later.rle").exit_code == 0
    assert list(map(set, hashlife.load_all("later.rle"))) == [
        reference.run(cells, 7) for cells in SOUPS
    ]
    piped = cli("advance", name, 7, "-o", "-", "--json")
    assert piped.stdout == Path("later.rle").read_text()


def test_each_goes_to_its_own_file(cli):
    Path("many.rle").write_text(TEXTS[0] + BAD + TEXTS[1])
    assert cli("advance", "many.rle", 3, "--into", "out").exit_code == 1
    written = {path.name: set(hashlife.load(path)) for path in Path("out").iterdir()}
    assert written == {
        "many-1.rle": reference.run(SOUPS[0], 3),
        "many-3.rle": reference.run(SOUPS[1], 3),
    }


def test_find_replaces_in_each(cli):
    text = "2o3b3o$2o!\n2o$2o!\n"
    assert cli("find", "-", "block", "--replace", "!", "-o", "a.rle", input=text).exit_code == 0
    assert [pattern.population for pattern in hashlife.load_all("a.rle")] == [3, 0]


def test_a_zip_chooses_no_path(cli, tmp_path, monkeypatch):
    Path("here").mkdir()
    monkeypatch.chdir("here")
    names = [
        "../up.rle",
        f"{tmp_path}/root.rle",
        "a/../../b.rle",
        "a/b.rle",
        "a/b.cells",
        "a-b.rle",
    ]
    with zipfile.ZipFile("all.zip", "w") as archive:
        for length, name in enumerate(names, start=1):
            archive.writestr(name, f"{length}o!")
    for _ in range(2):
        assert cli("convert", "all.zip", "--into", "out", "--to", "rle").exit_code == 0
    written = [path for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".zip"]
    assert {path.parent for path in written} == {tmp_path / "here/out"}
    assert sorted(hashlife.load(path).population for path in written) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("convert in/many.rle in/many.rle", "a second pattern"),
        ("advance in/many.rle 1 -o in/many.rle", "a second pattern"),
        ("convert in in/z.rle", "also reads it"),
        ("advance in 1 -o in/z.rle", "also reads it"),
        ("convert in all.cells", "use --into DIR"),
        ("convert in --into old --to rle", "holds something else"),
        ("advance in 1 --into old", "holds something else"),
        ("advance in 1 --checkpoint run.mc", "many.rle#1"),
        ("advance in/many.rle 1 -o g{generation}.rle", "many.rle#1"),
        ("render in -o a.png", "many.rle#1"),
    ],
)
def test_a_refusal_changes_no_file(cli, line, message):
    for folder in ("in", "old"):
        Path(folder).mkdir()
        Path(folder, "z.rle").write_text("3o!")
    Path("in/many.rle").write_text("".join(TEXTS))
    before = contents()
    result = cli(*line.split())
    assert (result.exit_code, contents()) == (1, before)
    assert message in result.stderr


@pytest.mark.parametrize(("option", "kept"), [("-o", "out-so-far.rle"), ("--into", "out.rle")])
def test_the_patterns_so_far_are_kept(cli, monkeypatch, option, kept):
    entries = loading.entries

    def interrupted(*arguments, **options):
        yield from entries(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(loading, "entries", interrupted)
        assert cli("advance", "-", 2, option, "out.rle", input="".join(TEXTS)).exit_code == 130
    assert list(map(set, hashlife.load_all(kept))) == [reference.run(cells, 2) for cells in SOUPS]


def test_plot_has_a_line_for_each(cli):
    Path("two").write_text("3o!\n4o!\n")
    rows = cli("plot", "two", 1, "-o", "-").stdout.splitlines()
    assert rows[1:] == ['"two#1",0,3', '"two#1",1,3', '"two#2",0,4', '"two#2",1,6']
