"""A command that ends without delivering its work keeps it, and prints a command that goes on."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hashlife
from hashlife.cli.rows import Rows
from hashlife.engine.running import Series
from hashlife.runs import recovery
from hashlife.runs.job import Job
from hashlife.search import running
from hashlife.support.control import UNWATCHED
from tests.support import DATA, PROGRAM, records, reference
from tests.support.systems import (
    GENTLE_STOPS,
    STATUS_AFTER,
    WINDOWS,
    needs_unix,
    state_variables,
    stop,
    words_of,
)
from tests.support.waiting import DEADLINE_SECONDS, read_line

ACORN = hashlife.load("acorn")
SAMPLES = DATA / "checkpoints"
CAUSES = [KeyboardInterrupt(), SystemExit(143), hashlife.MemoryLimitError("full"), MemoryError()]

pytestmark = pytest.mark.skipif(not (WINDOWS or shutil.which("bash")), reason="bash is missing")


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    """An empty state folder, in which even the shortest run is kept."""
    for name, value in state_variables(tmp_path / "state").items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("PROMPT", "$P$G")  # on Windows, the shell is cmd
    monkeypatch.setattr(recovery, "folder", lambda: tmp_path / "state" / "hashlife")
    monkeypatch.setattr(recovery, "LEAST_SECONDS", 0)
    return recovery.folder()


def advice(stderr):
    """The arguments of the command that goes on, as a shell reads them."""
    (line,) = [line for line in stderr.splitlines() if "To go on, run: " in line]
    if WINDOWS:
        return words_of(line.partition("To go on, run: ")[2])[1:]
    script = "hashlife() { printf '%s\\0' \"$@\"; }; " + line.partition("To go on, run: ")[2]
    words = subprocess.check_output(["bash", "-c", script]).split(b"\0")[:-1]
    return [os.fsdecode(word) for word in words]


def stopped_at(generation, cause, cli, *arguments, input=None):
    """Runs a command whose engines get to that generation, and no further."""
    real = Series.advance

    def advance(series, count, control=UNWATCHED):
        if series.now.generation + count <= generation:
            return real(series, count, control)
        real(series, generation - series.now.generation, control)
        raise cause

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Series, "advance", advance)
        patch.setattr("hashlife.engine.outlines.batches", lambda *_: ())  # They pass a series by.
        return cli(*arguments, input=input)


def to_a_closed_pipe(*arguments):
    """Runs the program with no reader for its output, and with no least time for keeping work."""
    reader, writer = os.pipe()
    os.close(reader)
    script = (
        "from hashlife.runs import recovery; recovery.LEAST_SECONDS = 0\n"
        "from hashlife.cli import main; main()"
    )
    command = [PROGRAM[0], "-c", script, *map(str, arguments)]
    with open(writer, "wb") as output:
        return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)


@pytest.mark.filterwarnings("ignore:Golly refuses a macrocell")
@settings(max_examples=40)
@given(
    rule=st.sampled_from(["B3/S23", "B03/S23", "B36/S23:T20,16", "LifeHistory", "345/2/4"]),
    origin=st.integers(0, 7),
    count=st.integers(1, 60),
    series=st.sampled_from([[], ["--every", 7], ["--doubling"], ["--every", 4, "--absolute"]]),
    is_piped=st.booleans(),
    cause=st.sampled_from(CAUSES),
    data=st.data(),
)
def test_stop_anywhere_and_go_on_to_the_same(
    cli, rule, origin, count, series, is_piped, cause, data
):
    text = hashlife.soup(8, seed=count, rule=rule)[origin].dumps("macrocell")
    Path("start.mc").write_text(text)
    last = data.draw(st.integers(origin, origin + count - 1))
    count += origin if "--absolute" in series else 0
    command = "advance", "-" if is_piped else "start.mc", count, *series, "--json", "-o"

    whole = cli(*command, "whole.mc", input=text)
    first = stopped_at(last, cause, cli, *command, "end.mc", input=text)
    assert first.exit_code != 0
    assert f"holds generation {last} of" in first.stderr
    second = cli(*advice(first.stderr))

    assert second.exit_code == 0
    assert Path("end.mc").read_text() == Path("whole.mc").read_text()
    rows = [row | {"source": None} for row in records(first) + records(second)]
    assert rows == [row | {"source": None} for row in records(whole)]


@pytest.mark.parametrize(
    "name",
    [
        "a b.rle",
        "it's $HOME `x`!.rle",
        "-dash.rle",
        pytest.param("two\nlines\x1b.rle", marks=needs_unix("such names")),
        pytest.param("é\udcff.rle", marks=needs_unix("names that are bytes")),
    ],
)
def test_the_command_keeps_odd_names(cli, name):
    ACORN.save(Path(name))
    end = f"./{name}.mc"
    first = stopped_at(9, KeyboardInterrupt(), cli, "advance", "-g", 30, "-o", end, "--", name)
    assert len(first.stderr.splitlines()) == 1
    assert cli(*advice(first.stderr)).exit_code == 0
    assert set(hashlife.load(end)) == reference.run(set(ACORN), 30)


@pytest.mark.parametrize("own", [[], ["--checkpoint", "run.mc"]])
def test_options_for_reading_are_not_applied_again_to_the_copy_of_a_source(cli, own):
    command = "advance", "-", 30, "--from=rle", "--rule", "HighLife", "--board", 12, "-o", "end.mc"
    text = ACORN.translate(50, 50).dumps("rle")
    first = stopped_at(9, KeyboardInterrupt(), cli, *command, *own, input=text)
    assert cli(*advice(first.stderr)).exit_code == 0
    resumed = hashlife.load("end.mc")
    cli(*command, input=text)
    assert resumed == hashlife.load("end.mc")


def test_a_source_that_is_replaced_during_the_run_is_kept_too(cli, monkeypatch):
    ACORN.save("start.rle")
    with monkeypatch.context() as patch:
        patch.setattr(Rows, "show", lambda *_: Path("start.rle").write_text("3o!"))
        command = "advance", "start.rle", 30, "--every", 5, "-o", "end.mc"
        first = stopped_at(9, KeyboardInterrupt(), cli, *command)
    assert cli(*advice(first.stderr)).exit_code == 0
    assert hashlife.load("end.mc") == ACORN[30]


def test_the_command_does_not_repeat_the_memory_limit_that_ended_the_run(cli):
    command = "advance", "acorn", 30, "--memory", "64M"
    assert "--memory" in advice(stopped_at(9, KeyboardInterrupt(), cli, *command).stderr)
    assert "--memory" not in advice(stopped_at(9, CAUSES[2], cli, *command).stderr)


def test_a_short_run_and_a_finished_one_leave_nothing(cli, state, monkeypatch):
    assert cli("advance", "acorn", 30).stderr == ""
    monkeypatch.setattr(recovery, "LEAST_SECONDS", 60)
    result = stopped_at(9, KeyboardInterrupt(), cli, "advance", "acorn", 30)
    assert (result.exit_code, result.stderr, state.exists()) == (130, "", False)


def test_work_goes_to_the_state_folder_if_its_checkpoint_cannot_be_saved(cli, state, monkeypatch):
    os.mkdir("disk")
    monkeypatch.setattr(Rows, "show", lambda *_: shutil.rmtree("disk", ignore_errors=True))
    command = "advance", "acorn", 30, "--every", 5, "--checkpoint", "disk/run.mc"
    first = stopped_at(9, KeyboardInterrupt(), cli, *command)
    kept = Path(advice(first.stderr)[-1])
    assert (kept.parent, hashlife.load(kept)) == (state, ACORN[9])


def test_a_state_folder_that_cannot_be_written_is_reported(cli, state):
    state.parent.write_text("a file")
    result = stopped_at(9, KeyboardInterrupt(), cli, "advance", "acorn", 30)
    assert result.exit_code == 130
    assert "which was not kept" in result.stderr


def test_only_the_latest_ten_are_kept_and_those_in_use_and_other_files(state):
    def keep(age):
        stem = recovery.new_stem("advance")
        paths = {recovery.keep(stem + ending, b"x") for ending in (".mc", "-source.mc")}
        for path in paths:
            os.utime(path, (age, age))
        return paths

    used = keep(0)
    others = {state / "mine.mc", min(used).with_suffix(".rle")}
    for path in others:
        path.write_text("mine")
        os.utime(path, (0, 0))
    with recovery.in_use(min(used)):
        jobs = [keep(age) for age in range(1, 14)]
    assert set(state.iterdir()) == used.union(others, *jobs[-10:])
    jobs.append(keep(14))
    assert set(state.iterdir()) == others.union(*jobs[-10:])


@pytest.mark.parametrize("how", GENTLE_STOPS)
def test_a_process_keeps_its_work_at_a_signal(cli, how):
    start = hashlife.soup(64, seed=1, rule="B34/S34:T128,128")
    start.save("soup.rle")
    script = (
        "from hashlife.runs import recovery; recovery.LEAST_SECONDS = 0\n"
        "from hashlife.cli import main; main()"
    )
    command = [PROGRAM[0], "-c", script, "advance", "soup.rle", "2^40", "--every", "20000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            read_line(process.stdout)
            stop(process, how)
            _, stderr = process.communicate(timeout=DEADLINE_SECONDS)
        finally:
            process.kill()
    assert process.returncode == STATUS_AFTER[how]
    kept = hashlife.load(advice(stderr.decode())[-1])
    assert kept == start[kept.generation]


def test_a_closed_pipe_keeps_a_finished_run(cli):
    first = to_a_closed_pipe("advance", "acorn", 30, "-o", "-")
    assert "holds generation 30 of 30" in first.stderr
    assert set(hashlife.loads(cli(*advice(first.stderr)).stdout)) == reference.run(set(ACORN), 30)


@pytest.mark.parametrize(("name", "count"), [("end.mc", 10**9), ("g{generation}.mc", 5)])
def test_files_are_written_though_nobody_reads_the_rows(cli, name, count):
    result = to_a_closed_pipe("advance", "acorn", count, "--every", 1, "-o", name)
    assert (result.returncode, result.stderr) == (1, "")
    assert hashlife.load(name.format(generation=count)) == ACORN[count]
    assert len(os.listdir()) == (1 if name == "end.mc" else count)


@needs_unix("way to delete the current folder")
def test_a_result_goes_to_the_state_folder_if_its_own_has_gone(cli, state, monkeypatch):
    real = Series.advance
    os.mkdir("work")
    monkeypatch.chdir("work")

    def advance(*arguments):
        os.rmdir("../work")
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Series, "advance", advance)
        result = cli("advance", "acorn", 30, "-o", "end.rle")
    (kept,) = state.iterdir()
    assert (result.exit_code, str(kept) in result.stderr) == (1, True)
    assert set(hashlife.load(kept)) == reference.run(set(ACORN), 30)


@pytest.mark.parametrize("cause", CAUSES[:3])
def test_a_search_goes_on_with_the_seed_that_it_drew(cli, monkeypatch, cause):
    tallies = running.tallies

    def stopped(*arguments):
        yield next(iter(tallies(*arguments)))
        raise cause

    with monkeypatch.context() as patch:
        patch.setattr(running, "tallies", stopped)
        first = cli("search", 300, "--workers", 1, "--size", 8, "--json")
    second = cli(*advice(first.stderr))
    assert "resuming from" in second.stderr
    (found,) = records(second)
    whole = cli("search", 300, "--workers", 1, "--size", 8, "--json", "--seed", found["seed"])
    assert records(whole) == [found]


def test_a_closed_pipe_keeps_a_finished_search(cli):
    command = "search", 20, "--workers", 1, "--seed", 3, "--json"
    first = to_a_closed_pipe(*command)
    assert "holds 20 of 20 soups" in first.stderr
    assert cli(*advice(first.stderr)).stdout == cli(*command).stdout


def test_a_failed_save_does_not_end_a_search(cli, monkeypatch):
    def lose_the_disk(_):
        shutil.rmtree("disk", ignore_errors=True)
        return True

    os.mkdir("disk")
    monkeypatch.setattr(Job, "is_save_due", lose_the_disk)
    first = cli("search", 100, "--workers", 1, "--checkpoint", "disk/hunt.json", "--json")
    assert (first.exit_code, json.loads(first.stdout)["soups"]) == (1, 100)
    assert first.stderr.count("warning: the checkpoint was not saved") == 1
    assert cli(*advice(first.stderr)).stdout == first.stdout


def test_an_empty_checkpoint_of_a_search_is_damaged(cli):
    Path("hunt.json").touch()
    result = cli("search", 10, "--checkpoint", "hunt.json")
    assert (result.exit_code, "damaged" in result.stderr) == (1, True)


def test_a_released_checkpoint_resumes(cli):
    shutil.copy(SAMPLES / "acorn-2000.mc", "run.mc")
    result = cli("advance", "acorn", 2010, "--checkpoint", "run.mc")
    assert result.stderr.startswith("resuming from generation 2,000")
    assert hashlife.load("run.mc") == ACORN[2010]


def test_a_checkpoint_that_was_made_without_markings_resumes_without_them(cli):
    shutil.copy(SAMPLES / "history-20.mc", "run.mc")
    source = SAMPLES / "history.rle"
    for start, end in [(20, 30), (30, 40)]:
        result = cli("advance", source, end, "--checkpoint", "run.mc")
        assert f"resuming from generation {start}" in result.stderr
        assert "without the markings" in result.stderr
    live = set(hashlife.load(source, markings=False))
    assert set(hashlife.load("run.mc")) == reference.run(live, 40)


def test_advance_counts_the_live_cells_among_the_markings(cli):
    source = SAMPLES / "history.rle"
    live = len(reference.run(set(hashlife.load(source, markings=False)), 8))
    (row,) = records(cli("advance", source, 8, "--json"))
    assert row["population"] > row["live"] == live
    heading, line = cli("advance", source, 8, "--every", 8).stdout.splitlines()
    assert (heading.split()[2], line.split()[2]) == ("live", str(live))
    assert records(cli("advance", "acorn", 8, "--json"))[0]["live"] is None
