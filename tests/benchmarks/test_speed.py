"""Runs the rows of workloads.py. Each test is one program's turn at one row."""

from copy import copy

import pytest

from hashlife import _native
from tests.benchmarks.commands import Command
from tests.benchmarks.harness import Race, Setting, slug
from tests.benchmarks.programs import hashlife_with
from tests.benchmarks.workloads import TABLES


def turns(config):
    is_full = config.getoption("full")
    also = [hashlife_with(words) for words in config.getoption("also")]
    for table in TABLES:
        clock = pytest.mark.benchmark(timer=table.clock)
        for row in table.rows:
            if not (is_full or row.has_tiny_size):
                continue
            variants = [*row.variants, *(also if isinstance(row.job, Command) else [])]
            variants = variants if is_full else []
            for lap in range(config.getoption("rounds") or (row.rounds if is_full else 1)):
                for program in (row.ours, *variants, *row.peers):
                    name = f"{row.id}-{slug(program.name)}-{lap + 1}"
                    yield pytest.param(row, program, id=name, marks=clock)


def pytest_generate_tests(metafunc):
    metafunc.parametrize(("row", "program"), list(turns(metafunc.config)))


@pytest.fixture
def race(row, races, is_full, pytestconfig, tmp_path):
    if row.kernel and row.kernel not in _native.kernels():
        pytest.skip(f"this processor cannot run the {row.kernel} kernel")
    if row.id not in races:
        environment = {"HASHLIFE_KERNEL": row.kernel} if row.kernel else {}
        seed, doublings = pytestconfig.getoption("seed"), pytestconfig.getoption("longer")
        job = copy(row.job)
        job.setting = Setting(row.id, tmp_path, is_full, seed, doublings, environment)
        job.prepare()
        races[row.id] = Race(row, job)
    assert races[row.id].row is row, "two rows have the same id"
    return races[row.id]


@pytest.fixture
def turn(race, program, monkeypatch):
    setting = race.job.setting
    for variable, value in setting.environment.items():
        monkeypatch.setenv(variable, value)
    setting.patience = race.patience_with(program)
    with setting.after_turn:
        yield program.turn_at(race.job)


def test_turn(race, program, turn, benchmark):
    benchmark.group = race.row.id
    reading = turn.read(benchmark.pedantic(turn.run))
    race.check(program, reading)
    if benchmark.enabled:
        benchmark.extra_info.update(work=reading.work, megabytes=reading.megabytes)
        race.record(program, benchmark.stats["min"], reading)
