"""Lifespans of a stream of patterns: their order, their laziness and their errors."""

import json
from dataclasses import asdict
from itertools import count, islice

import pytest

import hashlife
from hashlife import ArgumentError
from hashlife.analysis import pipeline
from tests.support import records

UNUSUAL = [
    hashlife.load("gosper-glider-gun"),
    hashlife.load("pentadecathlon").advance(3),
    hashlife.load("!"),
    hashlife.load("r-pentomino", rule="B3/S23:T12,12"),
    hashlife.load("r-pentomino", rule="B36/S23").translate(-(2**30), 5),
    hashlife.load("2o$2o!", rule="23/3/3"),
    hashlife.load("3o!", rule="LifeHistory"),
]


def soups():
    return (hashlife.soup(6, seed=1, index=index) for index in count())


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(pipeline, "_LARGEST_BATCH", 8)
    yield
    hashlife.configure()


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("limit", [None, 50])
def test_each_is_what_lifespan_gives(cli, threads, limit):
    patterns = list(islice(soups(), 70))
    patterns[3:66:9] = UNUSUAL
    expected = [asdict(hashlife.lifespan(pattern, limit=limit)) for pattern in patterns]
    hashlife.configure(threads=threads)
    assert list(map(asdict, hashlife.lifespans(patterns, limit=limit))) == expected

    options = ["--json", "--threads", threads, *(["--limit", limit] if limit else [])]
    text = "".join(pattern.dumps() for pattern in patterns)
    rows = [{"source": f"-#{number}"} | row for number, row in enumerate(expected, start=1)]
    assert records(cli("lifespan", "-", *options, input=text)) == json.loads(json.dumps(rows))


def test_an_endless_stream_is_taken_only_a_little_ahead():
    hashlife.configure(threads=2)
    taken = count()
    results = hashlife.lifespans(soup for soup, _ in zip(soups(), taken, strict=False))
    assert len(list(islice(results, 100))) == 100
    assert next(taken) <= 100 + 4 * 8


def test_the_results_before_an_error_come_first():
    hashlife.configure(threads=2)
    results = hashlife.lifespans([*islice(soups(), 43), "glider"])
    assert len(list(islice(results, 43))) == 43
    with pytest.raises(ArgumentError, match="expected a Pattern"):
        next(results)


@pytest.mark.parametrize("patterns", ["many.rle", hashlife.load("glider"), 3])
def test_what_is_not_several_patterns_is_refused_at_once(patterns):
    with pytest.raises(ArgumentError):
        hashlife.lifespans(patterns)
