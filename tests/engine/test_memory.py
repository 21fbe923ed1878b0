import json
import os
import subprocess
import sys

import pytest

import hashlife
from hashlife import Pattern
from hashlife.engine.statistics import Meter
from hashlife.support import platform
from hashlife.support.settings import as_bytes
from tests.support import PROJECT, in_a_new_process, reference


@pytest.mark.parametrize(("seed", "count", "threads"), [(1, 4321, 1), (2, 3003, 2)])
def test_collecting_many_times_changes_nothing(seed, count, threads):
    soup = Pattern.from_cells(reference.soup(600, 600, seed))
    hashlife.configure(memory="3M", threads=threads, engine="hashlife")
    meter = Meter()
    squeezed = soup.advance(count)
    assert meter.read().collections >= 3
    hashlife.configure(memory="3M", threads=threads)
    assert soup.flip("x").advance(count).flip("x") == squeezed
    hashlife.configure()
    assert soup.rotate(90).advance(count).rotate(270) == squeezed


@in_a_new_process
def test_patterns_survive_collections():
    cells = reference.soup(100, 100, 1)
    kept = Pattern.from_cells(cells)
    hashlife.configure(memory="1M")
    assert hashlife.load("acorn").advance(6000).population == 633
    assert set(kept.cells()) == cells


def test_the_process_keeps_near_the_limit():
    script = """
import hashlife
from hashlife.engine.statistics import Meter
from tests.support.systems import peak_bytes
soup, meter = hashlife.soup(2500, seed=1), Meter()
hashlife.configure(memory="60M", engine="hashlife")
before = peak_bytes()
soup.advance(4000)
print(meter.read().collections, (peak_bytes() - before) / 2**20)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=PROJECT, capture_output=True, check=True
    )
    collections, megabytes = map(float, done.stdout.split())
    assert collections >= 3
    assert megabytes <= 1.2 * 60


@in_a_new_process
def test_a_pattern_that_cannot_fit_is_an_error_and_no_more():
    hashlife.configure(memory="1M")
    with pytest.raises(hashlife.MemoryLimitError, match="memory limit of 1 MiB"):
        Pattern.from_cells(reference.soup(20, 20, 1), "B34/S34").advance(10**6)
    assert hashlife.load("r-pentomino").advance(1103).population == 116


def test_the_gun_reaches_two_to_the_100000_in_two_gigabytes():
    script = """
import hashlife, json
from tests.support.systems import peak_bytes
gun = hashlife.load("gosper-glider-gun")
count = 2**100000
# The gun adds a five-cell glider every 30 generations.
expected = gun.advance(count % 30).population + 5 * (count // 30)
hashlife.configure(memory="1600M")
exact = gun.advance(count).population == expected
print(json.dumps([exact, peak_bytes()]))
"""
    exact, peak = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT))
    assert exact
    assert peak < 2 * 10**9


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("500M", 500 << 20),
        ("4g", 4 << 30),
        ("1.5 GiB", 3 << 29),
        ("2048KB", 2 << 20),
        (10**7, 10**7),
    ],
)
def test_sizes(size, expected):
    assert as_bytes(size) == expected


@pytest.mark.parametrize("size", ["4000", "lots", "-1G", "", 0, 2.5e9])
def test_bad_sizes(size):
    with pytest.raises(hashlife.ArgumentError):
        hashlife.configure(memory=size)


@pytest.fixture
def control_groups(tmp_path, monkeypatch):
    """Puts the process on a machine with eight cores, in groups that have the given files."""
    monkeypatch.setattr(platform, "CGROUP_ROOT", tmp_path)
    monkeypatch.setattr(platform, "OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)

    def make(own, files):
        for name, text in {"own": own, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return make


@pytest.mark.parametrize(
    ("own", "files"),
    [
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 12345678}),
        ("0::/a/b", {"a/b/memory.max": 99999999, "a/memory.high": 12345678}),
        ("0::/a", {"a/memory.max": 12345678, "a/memory.high": "max"}),
        ("4:memory:/docker/x\n1:cpu,cpuacct:/", {"memory/memory.limit_in_bytes": 12345678}),
    ],
)
def test_control_groups_limit_the_memory(control_groups, own, files):
    control_groups(own, files)
    assert platform.memory() == 12345678


def version_1_quota(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": quota, f"{folder}/cpu.cfs_period_us": 100000}


@pytest.mark.parametrize(
    ("own", "files", "cores"),
    [
        ("0::/a/b", {"a/cpu.max": "50000 100000"}, 1),
        ("0::/a", {"a/cpu.max": "max 100000"}, 8),
        ("1:cpu,cpuacct:/docker/x", version_1_quota("cpu", 250000), 3),
        ("1:cpu,cpuacct:/a", version_1_quota("cpu,cpuacct/a", 200000), 2),
        ("1:cpu:/a/b", version_1_quota("cpu/a/b", -1) | version_1_quota("cpu/a", 400000), 4),
        ("1:cpu:/a", version_1_quota("cpu/a", -1), 8),
        ("1:cpuset:/a", version_1_quota("cpu/a", 100000), 8),
    ],
)
def test_control_groups_limit_the_cores(control_groups, own, files, cores):
    control_groups(own, files)
    assert platform.cores() == cores
