"""Runs that are large enough for the engines of the plane to share them between threads."""

import pytest

import hashlife
from hashlife import _native


@pytest.mark.parametrize(
    ("engine", "side", "count"),
    [("hashlife", 300, 2**30), ("tiles", 1100, 600), ("auto", 500, 2**30)],
)
def test_threads_give_the_cells_that_one_thread_does(engine, side, count):
    soup = hashlife.soup(side, seed=4)
    results = []
    for threads in (1, 4):
        _native.forget_results()
        hashlife.configure(engine=engine, threads=threads)
        results.append(soup.advance(count))
    assert results[0].population > 0
    assert results[0] == results[1]
