"""Timings within one process, for comparing commits:  pytest tests/benchmarks"""

import pytest

import hashlife
from hashlife import _native
from tests.benchmarks.workloads import WORKLOADS, Soup


@pytest.mark.parametrize(
    "workload", [each for each in WORKLOADS if each.generations], ids=lambda each: each.name
)
def test_advance(benchmark, workload):
    if not workload.available:
        pytest.skip(f"{workload.source} is missing")
    benchmark.group = workload.group
    pattern = workload.pattern()
    later = benchmark.pedantic(
        pattern.advance, [workload.generations], setup=_native.forget_results, rounds=3
    )
    assert later.generation == pattern.generation + workload.generations


@pytest.mark.parametrize("format", ["rle", "plaintext", "macrocell"])
def test_write_and_read(benchmark, format):
    benchmark.group = "files"
    soup = Soup(2048).pattern()
    assert benchmark(lambda: hashlife.loads(soup.dumps(format))).population == soup.population
