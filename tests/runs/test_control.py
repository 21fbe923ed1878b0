"""Progress counts from the start of a job, and its deadline reaches the runs on the side."""

import itertools

import pytest

import hashlife
from hashlife.support import control
from hashlife.support.control import UNWATCHED, Control, Part, Stopped, check_job

LATE = 10**9
"""A generation that no job here could count up to."""


@pytest.fixture
def every_report(monkeypatch):
    """Each reading of the clock is a second later, so that no report is held back."""
    monkeypatch.setattr(control, "perf_counter", itertools.count().__next__)


def late(name, rule="B3/S23"):
    rows = hashlife.load(name).dumps("rle").splitlines()
    cells = "".join(row for row in rows if not row.startswith(("#", "x")))
    pattern = hashlife.loads(f"#CXRLE Gen={LATE}\nx = 0, y = 0, rule = {rule}\n{cells}")
    assert pattern.generation == LATE
    return pattern


JOBS = {
    "advance": (300, lambda to: late("acorn").advance(300, progress=to)),
    "history": (300, lambda to: late("acorn", "LifeHistory").advance(300, progress=to)),
    "table": (300, lambda to: late("acorn", "WireWorld").advance(300, progress=to)),
    "board": (300, lambda to: late("acorn").on_board(64, 64).advance(300, progress=to)),
    "run": (30, lambda to: list(late("acorn").run(30, every=10, progress=to))),
    "ages": (30, lambda to: hashlife.ages(late("acorn"), 30, progress=to)),
    "trail": (30, lambda to: hashlife.trail(late("acorn"), 30, progress=to)),
    "envelope": (30, lambda to: hashlife.envelope(late("acorn"), 30, progress=to)),
    "rewind": (40, lambda to: hashlife.rewind(late("glider"), 40, progress=to)),
    "animate": (8, lambda to: hashlife.animate(late("acorn"), 5, step=2, progress=to)),
    "plot": (60, lambda to: hashlife.plot([late("acorn")] * 2, 30, step=10, progress=to)),
}


@pytest.mark.parametrize("job", JOBS)
def test_progress_counts_from_the_start_of_the_job(every_report, job):
    total, work = JOBS[job]
    seen = []
    work(seen.append)
    assert min(seen) >= 0
    assert total - 1 <= max(seen) <= total


def test_analysis_and_ants_count_from_their_starts_too(every_report):
    generations, steps = [], []
    hashlife.lifespan(late("r-pentomino"), progress=generations.append)
    hashlife.Ant("RL").advance(LATE).advance(10**6, progress=steps.append)
    assert 1103 <= max(generations) < 10**5
    assert 0 < max(steps) <= 10**6


@pytest.mark.parametrize("reason", [{"seconds": 0}, {"cancel_if": lambda: True}])
def test_a_run_on_the_side_stops_with_its_job(reason):
    acorn = hashlife.load("acorn")
    assert Control(**reason).attempt(lambda: acorn.advance(10**6)) is None
    check_job()


def test_giving_up_a_part_leaves_the_whole_going():
    part = Part(UNWATCHED, 0, lambda generation: generation > 5)
    assert part.attempt(lambda: [part.reached(5)]) == [None]
    assert part.attempt(lambda: [part.reached(6)]) is None


def test_a_part_does_not_swallow_the_stop_of_the_whole():
    part = Part(Control(seconds=0), 0)
    with pytest.raises(Stopped):
        part.attempt(lambda: part.reached(1))
