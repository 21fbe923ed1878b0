"""A run of ants is kept whole, wherever it is stopped."""

import random
import shutil
import signal

import pytest

import hashlife
from hashlife import Ant, FileError, Pattern
from hashlife.ants import checkpoint, running
from hashlife.ants.colony import Colony
from hashlife.ants.jumps.simulation import Simulation
from hashlife.api.ant import ant_of, colony_of
from tests.ants.plain import PlainAnt, assert_same
from tests.ants.test_against_plain import random_start
from tests.support import DATA

SAMPLE = DATA / "ant-checkpoint-v1.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.json"


def held_in(path):
    return ant_of(Colony(checkpoint.decode(path.read_text())[-1]))


def marked_run(ant, count):
    marks = []
    end = running.advance(
        colony_of(ant).snapshot, count, between_looks=lambda run: marks.append(run.mark())
    )
    return marks, ant_of(Colony(end))


def test_any_mark_reads_back_as_the_plain_ant_and_has_its_future(jumps):
    in_jumps = 0
    for seed in range(120):
        rng = random.Random(seed)
        ant, plain = random_start(rng)
        marks, end = marked_run(ant, 3000)
        mark = rng.choice([mark for mark in marks if mark.jumps] or marks)
        in_jumps += bool(mark.jumps)
        (stored,) = checkpoint.decode(checkpoint.encode([mark.snapshot()]).decode())
        resumed = ant_of(Colony(stored))
        assert_same(resumed, plain.advance(mark.steps))
        assert_same(end, plain.advance(3000 - mark.steps))
        assert_same(resumed.advance(3000 - mark.steps), plain)
    assert in_jumps > 3


@pytest.mark.parametrize("seed", range(3))
def test_marks_among_highways_that_meet(jumps, seed):
    rng = random.Random(seed)
    starts = [
        (rng.randint(-150, 150), rng.randint(-150, 150), rng.choice("NESW")) for _ in range(6)
    ]
    marks, end = marked_run(Ant(ants=starts), 25_000)
    in_jumps = [mark for mark in marks if mark.jumps]
    assert len(in_jumps) >= 3
    plain = PlainAnt("RL", starts)
    for mark in in_jumps[:: len(in_jumps) // 3]:
        assert_same(ant_of(Colony(mark.snapshot())), plain.advance(mark.steps - plain.steps))
    assert_same(end, plain.advance(25_000 - plain.steps))


def test_a_run_that_is_stopped_goes_on_from_its_checkpoint(path, monkeypatch):
    def stop(done):
        raise TimeoutError

    start = Ant("LLRR").advance(7)
    with pytest.raises(TimeoutError):
        start.advance(10**15, progress=lambda done: path.exists() and stop(done), checkpoint=path)
    kept = held_in(path)
    assert kept.steps > 10**6
    monkeypatch.setattr(running, "Simulation", only_from(kept.steps, running.Simulation))
    assert start.advance(kept.steps + 93, checkpoint=path) == kept.advance(100)


def test_a_signal_in_the_middle_of_a_stride_loses_no_step(path, monkeypatch):
    step = Simulation.step
    reached = []

    def interrupted(self, *arguments, **options):
        step(self, *arguments, **options)
        if self.walk.steps > 20_000 and not reached:
            reached.append(self.walk.steps)
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Simulation, "step", interrupted)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            Ant("LLRR").advance(10**15, checkpoint=path)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, previous)
    kept = held_in(path)
    assert kept.steps >= reached[0]
    assert_same(kept, PlainAnt("LLRR").advance(kept.steps))


def only_from(step, simulation):
    def checked(snapshot, end):
        assert snapshot.steps == step
        return simulation(snapshot, end)

    return checked


def test_a_run_that_meets_the_memory_limit_is_kept(path):
    start = Ant("LRRRRRLLR")
    hashlife.configure(memory="2M")
    with pytest.raises(hashlife.MemoryLimitError):
        start.advance(10**12, checkpoint=path)
    hashlife.configure(memory="64M")
    kept = held_in(path)
    assert kept.steps > 10**6
    assert kept == start.advance(kept.steps)


def test_a_checkpoint_of_any_size(path):
    start = Ant("LLRRRLRLRLLR", ants=[(-(2**20000), 5, "W")])
    start.advance(2**30000, checkpoint=path)
    resumed = start.advance(2**30000 + 999, checkpoint=path)
    whole = start.advance(2**30000 + 999)
    for name in ("steps", "ants", "population", "bounding_box", "highway"):
        assert getattr(resumed, name) == getattr(whole, name)


def sample_start():
    """It comes to have tiles, roads and a patch, and an ant that has stopped at the edge."""
    pair = [(0, 0, "N"), (499_999, 0, "N")]
    return Ant(ants=pair, board=(10**6, 10**6), start=Pattern.from_cells([(900, -900)]))


def test_the_sample_of_version_1(path):
    shutil.copy(SAMPLE, path)
    plain = PlainAnt("RL", sample_start().ants, (10**6, 10**6), [(900, -900)])
    assert_same(held_in(path), plain.advance(200_000))
    assert_same(sample_start().advance(201_000, checkpoint=path), plain.advance(1000))


@pytest.mark.parametrize(
    ("start", "count", "reason"),
    [
        (Ant("LR"), 200, "under the rule 'RL', not 'LR'"),
        (Ant(board=(99, 99)), 200, "another board"),
        (Ant(ants=[(0, 0, "E")]), 200, "other ants"),
        (Ant(start=Pattern.from_cells([(5, 5)])), 200, "other cells"),
        (Ant(), 99, "at step 100, past 99"),
    ],
)
def test_the_checkpoint_of_another_run_is_refused_and_left(path, start, count, reason):
    Ant().advance(100, checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(FileError, match=reason):
        start.advance(count, checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda text: "", "damaged"),
        (lambda text: text[:50], "damaged"),
        (lambda text: text[:-9], "damaged"),
        (lambda text: text.replace('"384"', '"385"'), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer hashlife"),
        (lambda text: "x = 1, y = 1\no!", "not a checkpoint"),
    ],
)
def test_a_bad_checkpoint_is_refused(path, change, reason):
    path.write_text(change(SAMPLE.read_text()))
    with pytest.raises(FileError, match=reason):
        sample_start().advance(10**6, checkpoint=path)
