"""`advance --checkpoint`: resuming after any kind of stop, and refusing what does not fit."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import hashlife
from hashlife.cli.rows import Rows
from hashlife.engine.running import Series
from hashlife.runs import strides
from hashlife.runs.job import Job
from hashlife.runs.pattern_checkpoint import Checkpoint
from hashlife.support.control import UNWATCHED, interrupt
from tests.support import DATA, PROGRAM, bgolly, needs_golly, records, reference
from tests.support.systems import HAS_LINKS, STATUS_AFTER, stop
from tests.support.waiting import DEADLINE_SECONDS, wait_until

ACORN = hashlife.load("acorn")
SAVED = Path("run.mc")


@pytest.fixture
def advance(cli):
    def invoke(arguments, input=None):
        return cli("advance", *arguments.split(), "--checkpoint", SAVED, "--json", input=input)

    return invoke


def replace_engines(monkeypatch, advance):
    monkeypatch.setattr(Series, "advance", advance)


@pytest.fixture
def calls(monkeypatch):
    """The generation at which each call of the engines started."""
    starts = []
    real = Series.advance

    def advance(series, count, control=UNWATCHED):
        starts.append(series.now.generation)
        return real(series, count, control)

    replace_engines(monkeypatch, advance)
    return starts


def fail_once_at(monkeypatch, generation, error):
    real = Series.advance

    def advance(series, count, control=UNWATCHED):
        if series.now.generation + count > generation:
            replace_engines(monkeypatch, real)
            raise error
        return real(series, count, control)

    replace_engines(monkeypatch, advance)


def generations(result):
    return [row["generation"] for row in records(result)]


@pytest.mark.parametrize("rule", ["B3/S23", "B03/S23", "B36/S23:T20,16"])
def test_a_longer_count_goes_on_from_the_checkpoint(advance, calls, rule):
    advance(f"acorn 11 --rule {rule}")
    calls.clear()
    result = advance(f"acorn 30 --rule {rule} -o end.mc")
    assert calls[0] == 11
    assert result.stderr.startswith("resuming from generation 11 of 30 in run.mc\n")
    expected = reference.run_rule(set(hashlife.load("acorn", rule=rule)), 30, rule)
    assert set(hashlife.load("end.mc")) == set(hashlife.load(SAVED)) == expected
    assert hashlife.load("end.mc").comments == ACORN.comments


def test_a_finished_run_reports_its_end_again_without_running(advance, calls):
    first = advance("acorn 30 --every 10")
    calls.clear()
    again = advance("acorn 30 --every 10 -o end.mc")
    assert (again.exit_code, calls) == (0, [])
    assert records(again) == records(first)[-1:]
    assert set(hashlife.load("end.mc")) == reference.run(set(ACORN), 30)


def test_a_source_is_known_by_its_cells_so_it_may_be_piped(advance, calls):
    advance("acorn 10")
    result = advance("- 20", input=ACORN.dumps("life106", bare=True))
    assert (generations(result), calls[-1]) == ([20], 10)


def test_a_checkpoint_can_be_the_source_of_another_run(cli, advance):
    cli("advance", "acorn", 10, "--checkpoint", "first.mc.gz")
    advance("first.mc.gz 5")
    assert generations(advance("first.mc.gz 10")) == [20]
    assert len(hashlife.load(SAVED).comments) == len(ACORN.comments) + 1


def test_an_empty_pattern_is_fine(advance):
    assert advance("diehard 200").exit_code == 0
    assert records(advance("diehard 300"))[0]["population"] == 0


def test_the_first_version_still_resumes(advance, calls):
    shutil.copy(DATA / "advance-checkpoint-v1.mc", SAVED)
    assert advance("r-pentomino 120").exit_code == 0
    assert calls[0] == 100
    assert set(hashlife.load(SAVED)) == reference.run(set(hashlife.load("r-pentomino")), 120)


@needs_golly
def test_golly_goes_on_from_a_checkpoint(advance):
    advance("acorn 100")
    bgolly("-a", "HashLife", "-m", 150, "-o", "golly.mc", SAVED)
    assert set(hashlife.load("golly.mc")) == reference.run(set(ACORN), 150)


def without_last_line(text):
    return "".join(text.splitlines(keepends=True)[:-1])


@pytest.mark.parametrize(
    ("arguments", "change", "message"),
    [
        ("glider 99", str, "made from another source"),
        ("moved.mc 99", str, "made from another source"),
        ("acorn 99 --rule HighLife", str, "under the rule B3/S23, not B36/S23"),
        ("acorn 99 --board 99", str, "under the rule B3/S23, not B3/S23:P99,99"),
        ("acorn 49", str, "at generation 50, which is past 49"),
        ("acorn 99", without_last_line, "damaged"),
        ("acorn 99", lambda text: text[:-4], "damaged"),
        ("acorn 99", lambda text: text.replace("#G 50", "#G 51"), "damaged"),
        ("acorn 99", lambda text: text.replace(".*", "*.", 1), "damaged"),
        ("acorn 99", lambda text: text.replace(", state", ""), "damaged"),
        ("acorn 99", lambda text: text.replace("checkpoint 1", "checkpoint 2"), "newer hashlife"),
        ("acorn 99", lambda _: ACORN.dumps("macrocell"), "not a checkpoint"),
        ("acorn 99", lambda _: "", "damaged"),
        ("acorn 99", lambda _: "My thesis\n", "not a checkpoint"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_kept(advance, arguments, change, message):
    ACORN.translate(1, 0).save("moved.mc")
    advance("acorn 50")
    text = change(SAVED.read_text())
    SAVED.write_text(text)
    result = advance(arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("run.mc: ")
    assert message in result.stderr
    assert SAVED.read_text() == text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("start.mc 9 --checkpoint ./start.mc", "cannot be the SOURCE"),
        ("start.mc 9 --checkpoint link.mc", "cannot be the SOURCE"),
        ("acorn 9 --checkpoint acorn", "cannot be the SOURCE"),
        ("acorn 9 --checkpoint x.mc -o ./x.mc", "different files"),
        ("acorn 9 --checkpoint g4.mc -o g{generation}.mc", "different files"),
        ("acorn 9 --checkpoint g{generation}.mc", "is for -o"),
        ("acorn 9 --checkpoint -", "the name of a file"),
        ("acorn 9 --checkpoint pipe", "must be a file"),
        ("acorn 9 --checkpoint missing/x.mc", "there is no folder"),
    ],
)
def test_a_path_that_cannot_be_a_checkpoint_is_refused(cli, calls, arguments, message):
    ACORN.save("start.mc")
    if "link.mc" in arguments:
        if not HAS_LINKS:
            pytest.skip("symbolic links cannot be made here")
        os.symlink("start.mc", "link.mc")
    if "pipe" in arguments:
        if not hasattr(os, "mkfifo"):
            pytest.skip("Windows has no pipes among its files")
        os.mkfifo("pipe")
    before = sorted(os.listdir())
    result = cli("advance", *arguments.split())
    assert result.exit_code in (1, 2)
    assert message in result.stderr
    assert calls == []
    assert sorted(os.listdir()) == before


@pytest.mark.parametrize(
    ("error", "status"), [(KeyboardInterrupt(), 130), (hashlife.MemoryLimitError("full"), 1)]
)
def test_the_rows_go_on_where_they_stopped(advance, monkeypatch, error, status):
    fail_once_at(monkeypatch, 50, error)
    first = advance("acorn 90 --every 20")
    assert (first.exit_code, generations(first)) == (status, [20, 40])
    assert generations(advance("acorn 90 --every 20")) == [60, 80, 90]


@pytest.mark.parametrize("source", ["acorn", "wire.rle"])
def test_rows_that_come_in_batches_go_on_where_they_stopped(advance, monkeypatch, source):
    Path("wire.rle").write_text("x = 9, y = 3, rule = WireWorld\n.BA$C2.6C$.2C!")
    command = f"{source} 3000 --every 1 -o end.mc"
    real = Rows.show

    def show(rows, stop):
        real(rows, stop)
        if stop.generation > 1500:
            interrupt(KeyboardInterrupt())

    with monkeypatch.context() as patch:
        patch.setattr(Rows, "show", show)
        first = generations(advance(command))
    assert hashlife.load("run.mc").generation == first[-1] > 1
    assert first + generations(advance(command)) == list(range(1, 3001))
    assert hashlife.load("end.mc") == hashlife.load(source)[3000]


def test_a_file_that_could_not_be_written_is_tried_again(advance, monkeypatch):
    monkeypatch.setattr(Job, "is_save_due", lambda *_: True)
    command = "acorn 30 --every 10 -o g{generation}.mc"
    with monkeypatch.context() as patch:
        patch.setattr(Rows, "show", lambda *_: os.makedirs("g20.mc", exist_ok=True))
        assert advance(command).exit_code == 1
    os.rmdir("g20.mc")
    assert generations(advance(command)) == [20, 30]
    assert set(hashlife.load("g20.mc")) == reference.run(set(ACORN), 20)


def test_a_failed_save_does_not_cost_the_run(advance, monkeypatch):
    def fail(*_):
        raise hashlife.FileError("the disk is full")

    monkeypatch.setattr(Job, "is_save_due", lambda *_: True)
    monkeypatch.setattr(Checkpoint, "encode", fail)
    result = advance("acorn 30 --every 10")
    assert (result.exit_code, generations(result)) == (1, [10, 20, 30])
    assert result.stderr.splitlines() == [
        "warning: the checkpoint was not saved: the disk is full",
        "stopped at generation 30 of 30, which was not kept: the disk is full",
    ]


@pytest.mark.parametrize("engine", ["auto", "hashlife", "tiles"])
def test_strides_that_are_given_up_change_nothing(advance, calls, monkeypatch, engine):
    real = Series.advance

    def reporting(series, count, control):
        control.reached(series.now.generation + count // 2)
        return real(series, count, control)

    replace_engines(monkeypatch, reporting)
    monkeypatch.setattr(strides.Stride, "is_hopeless", lambda self, *_: self.generations > 16)
    advance(f"acorn 101 --engine {engine}")
    assert len(calls) > 6
    assert set(hashlife.load(SAVED)) == reference.run(set(ACORN), 101)


@pytest.mark.parametrize("how", ["interrupt", "terminate", "kill"])
def test_a_process_that_is_stopped_resumes(advance, how):
    hashlife.soup(64, seed=1, rule="B34/S34:T128,128").save("soup.rle")
    arguments = "soup.rle {} --every 10000 --threads 1"
    endless = [*PROGRAM, "advance", *arguments.format("2^40").split(), "--json"]
    with (
        open("rows", "w") as rows,
        subprocess.Popen(
            [*endless, "--checkpoint", SAVED], stdout=rows, stderr=subprocess.PIPE, text=True
        ) as process,
    ):
        try:
            wait_until(SAVED.exists, process=process)
            stop(process, how)
            assert process.wait(DEADLINE_SECONDS) == STATUS_AFTER[how]
            message = process.stderr.read()
        finally:
            process.kill()
    saved = hashlife.load(SAVED).generation
    if how != "kill":
        assert f"run.mc holds generation {saved:,} of {2**40:,}" in message
    before = [json.loads(line)["generation"] for line in Path("rows").read_text().splitlines()]
    end = max([saved, *before]) // 10_000 * 10_000 + 10_000
    after = generations(advance(arguments.format(end)))
    assert after[0] > saved
    assert sorted({*before, *after}) == list(range(10_000, end + 1, 10_000))
    assert hashlife.load(SAVED) == hashlife.load("soup.rle")[end]


def test_the_cause_of_a_stop_comes_once_and_before_the_way_to_go_on(advance, monkeypatch):
    def fail(*_):
        raise hashlife.FileError("the disk is full")

    monkeypatch.setattr(Rows, "show", fail)
    result = advance("acorn 30 --every 10")
    cause, advice = result.stderr.splitlines()
    assert (result.exit_code, cause) == (1, "the disk is full")
    assert "To go on, run: hashlife advance acorn 30 " in advice
