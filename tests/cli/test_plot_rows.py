"""`plot` writes its CSV as the rows come."""

import subprocess
from pathlib import Path

import pytest

import hashlife
from hashlife.support import platform
from tests.support import PROGRAM, reference
from tests.support.waiting import wait_until


@pytest.mark.parametrize("destination", ["-", "rows.csv"])
@pytest.mark.parametrize("step", [1, 5])
def test_a_run_that_is_killed_leaves_its_rows(tmp_path, destination, step):
    file = tmp_path / "rows.csv"
    line = f"plot acorn 1e6 --rule B234/S1 --step {step} -o {destination}"
    with (
        open(file if destination == "-" else tmp_path / "printed", "w") as printed,
        subprocess.Popen([*PROGRAM, *line.split()], stdout=printed, cwd=tmp_path) as process,
    ):
        try:
            wait_until(lambda: file.exists() and file.read_text().count("\n") > 4, process=process)
        finally:
            process.kill()
    acorn = set(hashlife.load("acorn"))
    times = range(0, 4 * step, step)
    rows = [f"{time},{len(reference.run(acorn, time, (2, 3, 4), (1,)))}" for time in times]
    assert file.read_text().splitlines()[:5] == ["generation,population", *rows]


def test_the_rows_replace_an_older_file(cli):
    Path("x.csv").write_text("old\n" * 9999)
    cli("plot", "acorn", 600, "-o", "x.csv")
    assert Path("x.csv").read_text() == hashlife.plot(hashlife.load("acorn"), 600).csv()


def test_a_refused_plot_leaves_an_older_file_alone(cli):
    Path("x.csv").write_text("precious")
    assert cli("plot", "acorn", 9, "--step", 0, "-o", "x.csv").exit_code == 1
    assert Path("x.csv").read_text() == "precious"


def test_rows_that_cannot_be_written_are_kept_in_another_file(cli, monkeypatch):
    def fail(*_):
        raise OSError("the disk is full")

    monkeypatch.setattr(platform, "write_all", fail)
    result = cli("plot", "acorn", 600, "-o", "x.csv")
    assert result.exit_code == 1
    assert "x.csv: cannot write: the disk is full" in result.stderr
    assert Path("x-2.csv").read_text() == hashlife.plot(hashlife.load("acorn"), 600).csv()
