"""`checkpoint=` on a pattern's methods."""

import subprocess
import sys

import pytest

import hashlife
from tests.support import reference

ACORN = hashlife.load("acorn")


def test_advance_goes_on_from_its_checkpoint_and_so_does_the_command(cli):
    assert ACORN.advance(10, checkpoint="run.mc").name == ACORN.name
    done = []
    later = ACORN.advance(30, checkpoint="run.mc", progress=done.append)
    assert set(later) == set(hashlife.load("run.mc")) == reference.run(set(ACORN), 30)
    assert all(generations >= 10 for generations in done)
    result = cli("advance", "acorn", 40, "--checkpoint", "run.mc")
    assert result.stderr.startswith("resuming from generation 30")


def test_a_loop_that_is_left_goes_on_with_the_pattern_that_it_had_not_finished(tmp_path):
    path = tmp_path / "run.mc"
    for pattern in ACORN.run(50, every=10, checkpoint=path):
        if pattern.generation == 30:
            break
    rest = list(ACORN.run(50, every=10, checkpoint=path))
    assert rest == [ACORN[30], ACORN[40], ACORN[50]]


def test_a_checkpoint_of_another_run_is_refused_at_once(tmp_path):
    ACORN.advance(10, checkpoint=tmp_path / "run.mc")
    with pytest.raises(hashlife.FileError, match="another source"):
        hashlife.load("glider").run(20, checkpoint=tmp_path / "run.mc")


def test_a_run_that_ends_well_loads_nothing_for_recovery():
    command = [sys.executable, "-X", "importtime", "-m", "hashlife", "advance", "acorn", "100"]
    imports = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    assert "hashlife.runs.patterns" in imports
    assert "platformdirs" not in imports
    assert "hashlife.runs.pattern_checkpoint" not in imports
