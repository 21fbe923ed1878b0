"""Local workers, and clients that are interrupted or killed."""

import json
import os
import re
import subprocess
import sys
from dataclasses import asdict
from subprocess import PIPE

import psutil
import pytest

from hashlife import HashlifeError, HashlifeWarning, search_soups
from hashlife.search import running
from hashlife.search.workers import local
from tests.support import PROGRAM, saved_soups
from tests.support.systems import STATUS_AFTER, needs_pty, stop, words_of
from tests.support.waiting import read_until, wait_until


def test_two_workers_find_what_one_does(expected):
    assert search_soups(expected.soups, seed=expected.seed, workers=2) == expected


@pytest.mark.parametrize("blow", ["kill", "interrupt"])
def test_a_stopped_client_resumes(start, tmp_path, blow):
    file = tmp_path / "search.json"
    command = [*PROGRAM, "search", "--checkpoint", file, "--workers", "2", "--json", "--soups"]
    client = start(*command, "1e9", "--seed", 7, stdout=PIPE, stderr=PIPE)
    wait_until(lambda: saved_soups(file) >= 10, process=client)
    stop(client, blow)
    # The workers share its standard error, which closes only when they too have ended.
    printed, note = client.communicate(timeout=30)
    assert client.returncode == STATUS_AFTER[blow]
    if blow == "interrupt":
        assert json.loads(printed)["soups"] == saved_soups(file)
        assert words_of(note.decode().partition("run: ")[2])[-2:] == ["--checkpoint", str(file)]
    else:
        assert (printed, note) == (b"", b"")

    count = saved_soups(file) + 300
    resumed = subprocess.check_output([*command, str(count)], text=True)
    assert resumed == json.dumps(asdict(search_soups(count, seed=7))) + "\n"


@pytest.mark.parametrize("style", [[], ["--json"]])
def test_ctrl_c_prints_what_a_shorter_search_would(cli, monkeypatch, style):
    done = []
    tallies = running.tallies

    def interrupted(*arguments):
        for tally in tallies(*arguments):
            yield tally
            if tally.soups >= 10:
                done.append(tally.soups)
                raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(running, "tallies", interrupted)
        patch.setattr("hashlife.runs.recovery.LEAST_SECONDS", 0)
        result = cli("search", "--soups", "1e9", "--seed", 7, *style)
    assert result.exit_code == 130
    assert result.stdout == cli("search", "--soups", done[0], "--seed", 7, *style).stdout
    assert f"holds {done[0]:,} of 1,000,000,000 soups" in result.stderr


def test_ctrl_c_keeps_its_status_when_the_reader_has_gone(start, tmp_path):
    file = tmp_path / "search.json"
    command = *PROGRAM, "search", "--soups", "1e9", "--workers", 1, "--checkpoint", file
    client = start(*command, stdout=PIPE, stderr=PIPE)
    wait_until(lambda: saved_soups(file) > 0, process=client)
    client.stdout.close()
    stop(client, "interrupt")
    assert client.wait(30) == 130
    (note,) = client.stderr.read().splitlines()
    assert note.startswith(b"stopped.")


def has_a_busy_child(process):
    """Whether a child has used two seconds of processor time, far more than starting takes."""
    children = psutil.Process(process.pid).children(recursive=True)
    return any(child.cpu_times().user >= 2 for child in children)


def test_a_worker_in_the_middle_of_a_batch_ends_with_its_client(start):
    # Under this rule a soup stays small and chaotic, so the first batch never ends.
    endless = "--rule", "B45678/S2345", "--size", 100, "--seed", 1, "--limit", "1e15"
    command = *PROGRAM, "search", "--soups", 2, "--workers", 2, *endless
    client = start(*command, stdout=PIPE, stderr=PIPE)
    wait_until(lambda: has_a_busy_child(client), process=client)
    client.kill()
    assert client.communicate(timeout=30) == (b"", b"")


@pytest.fixture
def kill_workers(monkeypatch):
    """Has a worker killed just as it is given a batch, whenever `should_kill(batch)` is true."""
    ask = local._ask

    def arrange(should_kill):
        def kill_and_ask(process, batch):
            if should_kill(batch):
                ask(process, batch)  # Under Wine, a process that is killed as it starts may hang.
                process.kill()
            return ask(process, batch)

        monkeypatch.setattr(local, "_ask", kill_and_ask)

    return arrange


@pytest.mark.parametrize("workers", [1, 2])
def test_a_killed_worker_is_replaced_and_its_batch_is_run_again(kill_workers, expected, workers):
    kills = iter([True, True])
    kill_workers(lambda batch: 500 in batch.indexes and next(kills, False))
    warning = f"ended with status {STATUS_AFTER['kill']}; running soups? "
    with pytest.warns(HashlifeWarning, match=warning) as warned:
        assert search_soups(expected.soups, seed=expected.seed, workers=workers) == expected
    assert len(warned) == 2


@pytest.mark.filterwarnings("ignore:.*again:hashlife.HashlifeWarning")
def test_a_batch_that_keeps_killing_workers_is_reported(kill_workers, tmp_path):
    file = tmp_path / "search.json"
    kill_workers(lambda batch: 9 in batch.indexes)
    with pytest.raises(HashlifeError, match="gave up on soup 9 of seed 7 after 3 attempts"):
        search_soups(10, seed=7, workers=1, checkpoint=file)
    assert saved_soups(file) == 9


def test_a_worker_that_cannot_be_started_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(HashlifeError, match="cannot start a worker"):
        search_soups(1)


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import hashlife\nprint(hashlife.search_soups(20, workers=2).soups)\n")
    assert subprocess.check_output([sys.executable, script], text=True) == "20\n"


@needs_pty
def test_a_terminal_sees_the_rate_and_the_best(start):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "120"}
    client = start(*PROGRAM, "search", "--soups", "1e9", stderr=theirs, env=environment)
    os.close(theirs)
    status_line = re.compile(
        rb"soup [\d,]+ of 1,000,000,000, \d+ s, (?:[^,]+ left, )?[\d,]+/s, best \d"
    )
    with open(ours, "rb", buffering=0) as terminal:
        read_until(terminal.fileno(), status_line.search)
        stop(client, "interrupt")
        assert client.wait(30) == 130
