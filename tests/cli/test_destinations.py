"""Files that cannot be written: refused before a run if possible, and the run kept if not."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import hashlife
from hashlife.support import limits
from tests.support import records
from tests.support.systems import WINDOWS, needs_links

GUN = "gosper-glider-gun"


@pytest.fixture
def forbid_running(monkeypatch):
    def fail(*_, **__):
        pytest.fail("the run was started")

    monkeypatch.setattr("hashlife.Pattern.advance", fail)
    monkeypatch.setattr("hashlife.runs.patterns.Run.reports", fail)
    monkeypatch.setattr("hashlife.Ant.advance", fail)
    monkeypatch.setattr("hashlife.api.showing.plots.plot", fail)
    monkeypatch.setattr("hashlife.render.plots.csv_pieces", fail)
    monkeypatch.setattr("hashlife.search.running.tallies", fail)


@pytest.mark.usefixtures("forbid_running")
@pytest.mark.parametrize(
    "line",
    [
        "advance glider 4 -o kept.rle",
        "advance glider 4 --checkpoint kept.mc",
        "ant 4 -o kept.rle",
        "ant 4 -o kept.gif",
        "convert glider kept.rle",
        "plot glider 4 -o kept.csv",
        "render glider -g 4 -o kept.png",
        "search --soups 4 --checkpoint kept.json",
        "soup 4 -o kept.rle",
    ],
)
def test_a_read_only_file_is_refused_before_the_run(cli, line):
    file = Path(line.split()[-1])
    file.touch(0o444)
    result = cli(*line.split())
    assert result.exit_code == 1
    assert result.stderr == f"{file}: cannot write: the file is read-only\n"
    assert file.read_bytes() == b""
    assert list(Path().iterdir()) == [file]


@needs_links
def test_save_refuses_a_read_only_file_also_through_a_link(tmp_path):
    file = tmp_path / "kept.rle"
    file.touch(0o444)
    (tmp_path / "link.rle").symlink_to(file)
    with pytest.raises(hashlife.FileError, match="read-only"):
        hashlife.load("glider").save(tmp_path / "link.rle")
    assert file.read_bytes() == b""


@pytest.mark.skipif(WINDOWS or os.geteuid() != 0, reason="only root can act as another user")
def test_the_files_and_folders_of_another_user_are_refused():
    # The interpreter may be out of the other user's reach, so everything is imported first.
    script = """
import os, hashlife
from hashlife.support import files
glider = hashlife.load("glider")
os.setuid(65534)
glider.save("own.rle")
for attempt in (
    lambda: glider.save("theirs.rle"),
    lambda: files.check_writable(files.as_path("locked/new.rle")),
):
    try:
        attempt()
    except hashlife.FileError as error:
        print(error)
"""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        Path(folder, "theirs.rle").touch(0o644)
        Path(folder, "locked").mkdir(0o755)
        printed = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
        assert Path(folder, "theirs.rle").read_bytes() == b""
    assert printed.splitlines() == [
        "theirs.rle: cannot write: the file is read-only",
        "locked/new.rle: cannot write: Permission denied",
    ]


@pytest.mark.usefixtures("forbid_running")
def test_a_format_that_cannot_hold_the_rule_is_refused_before_the_run(cli):
    result = cli("advance", "glider", "2^60", "--rule", "B2/S/3", "-o", "a.apg")
    assert "holds only two states" in result.stderr
    assert "only as RLE" in cli("ant", 4, "--rule", "LLRR", "-o", "a.cells").stderr


@pytest.mark.parametrize("name", ["x.rle", "x.cells", "x.lif", "x.rle.gz"])
def test_a_result_too_large_for_its_format_is_saved_as_a_macrocell(cli, name):
    Path("out").mkdir()
    result = cli("advance", GUN, "2^40", "-o", f"out/{name}", "--json")
    expected = hashlife.load(GUN).advance(2**40)
    assert result.exit_code == 1
    assert "too large" in result.stderr
    assert result.stderr.endswith(f"saved the result as {Path('out/x.mc')} instead\n")
    assert records(result)[0]["population"] == expected.population
    assert os.listdir("out") == ["x.mc"]
    saved = hashlife.load("out/x.mc")
    assert (saved, saved.generation) == (expected, 2**40)


@needs_links
def test_the_macrocell_replaces_nothing(cli):
    Path("x.apg").write_text("precious")
    Path("x.mc").write_text("precious")
    Path("x-2.mc").symlink_to("missing")
    assert cli("advance", "acorn", 9, "-o", "x.apg").exit_code == 1
    assert Path("x.apg").read_text() == Path("x.mc").read_text() == "precious"
    assert hashlife.load("x-3.mc") == hashlife.load("acorn").advance(9)


@pytest.mark.parametrize("name", ["-", os.devnull])
def test_a_result_for_a_stream_is_saved_in_the_current_folder(cli, name):
    result = cli("advance", GUN, "2^40", "-o", name, "--to", "rle")
    assert result.exit_code == 1
    assert "population" in (result.stderr if name == "-" else result.stdout)
    assert hashlife.load("hashlife-result.mc").generation == 2**40


def test_a_result_whose_folder_has_gone_is_saved_in_the_current_one(cli, monkeypatch):
    Path("out").mkdir()
    monkeypatch.setattr(
        "hashlife.runs.patterns.Run.reports", lambda run, *_: os.rmdir("out") or [run.now]
    )
    assert cli("advance", "glider", 0, "-o", "out/x.rle").exit_code == 1
    assert hashlife.load("x.mc") == hashlife.load("glider")


def test_the_summary_is_printed_even_if_nothing_can_be_saved(cli):
    result = cli("ant", "2^30000", "-o", "x.rle")
    assert result.exit_code == 1
    assert "could not save the result another way" in result.stderr
    assert "population" in result.stdout


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ant 1e18 -o x.rle", lambda: hashlife.Ant().advance(10**18).to_pattern()),
        ("ant 1e6 --scale 9 -o x.png", lambda: hashlife.Ant().advance(10**6).to_pattern()),
        ("ant 1e6 --scale 9 -o x.gif", lambda: hashlife.Ant().advance(10**6).to_pattern()),
        (f"render {GUN} -g 1e6 --scale 9 -o x.png", lambda: hashlife.load(GUN)[10**6]),
        (f"render {GUN} -g 1e6 --scale 9 --age -o x.svg", lambda: hashlife.load(GUN)[10**6]),
        (f"render {GUN} -g 1e6 --scale 9 --frames 2 -o x.gif", lambda: hashlife.load(GUN)[10**6]),
        ("soup 20 --seed 1 -o x.apg", lambda: hashlife.soup(20, seed=1)),
    ],
)
def test_other_commands_keep_their_cells_too(cli, line, expected):
    result = cli(*line.split())
    assert result.exit_code == 1
    assert "population" in result.stdout
    assert os.listdir() == ["x.mc"]
    assert hashlife.load("x.mc") == expected()


def test_an_ant_of_many_colours_is_kept_as_one_macrocell(cli, monkeypatch):
    monkeypatch.setattr(limits, "LISTED_CELLS", 10)
    assert cli("ant", 500, "--rule", "RLR", "-o", "x.rle").exit_code == 1
    ant = hashlife.Ant("RLR").advance(500)
    assert os.listdir() == ["x.mc"]
    kept = hashlife.Ant("RLR", start=hashlife.load("x.mc"))
    for colour in (1, 2):
        assert set(kept.to_pattern(colour)) == set(ant.to_pattern(colour))


def test_a_plot_that_cannot_be_saved_is_kept_as_csv(cli, monkeypatch):
    def fail(*_, **__):
        raise hashlife.FileError("the disk is full")

    monkeypatch.setattr(hashlife.Plot, "save", fail)
    assert cli("plot", "acorn", 9, "-o", "x.png").exit_code == 1
    assert Path("x.csv").read_text() == hashlife.plot(hashlife.load("acorn"), 9).csv()
