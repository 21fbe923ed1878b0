"""What each engine has to show for a call that a signal ends."""

import signal

import pytest

import hashlife
from hashlife.api.pattern import Pattern, document_of
from hashlife.formats.document import Document
from hashlife.runs import patterns
from hashlife.runs.patterns import Run, Stops
from hashlife.runs.signals import signals_as_exceptions
from hashlife.support.control import UNWATCHED, Part, stopping_gently


def stop_past(start, generation, count=2**40):
    """The run after Ctrl-C came with the first report past that generation, and that report."""
    run = Run(document_of(start), Stops(0, count, None, False))
    reported = []

    def watch(reached):
        if reached > generation and not reported:
            reported.append(reached)
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt), signals_as_exceptions(), stopping_gently():
        list(run.reports(Part(UNWATCHED, 0, watch)))
    run.salvage()
    return Pattern(Document(run.now)), reported[0]


@pytest.mark.parametrize(
    ("rule", "engine"),
    [
        ("B34/S34", "tiles"),
        ("345/34/4", "tiles"),
        ("B3/S23", "streams"),
        ("B34/S34:T90,90", "auto"),
        ("/2/3:T90,90", "auto"),
    ],
)
def test_an_engine_that_goes_in_order_hands_over_all_that_it_has_done(monkeypatch, rule, engine):
    monkeypatch.setattr(patterns, "counts_to_salvage", lambda _: [])
    monkeypatch.setattr("hashlife.engine.boards.scheduler._QUICK_SECONDS", 1e9)
    start = hashlife.soup(80, seed=1, rule=rule)
    hashlife.configure(engine=engine)
    kept, reported = stop_past(start, 50)
    hashlife.configure()
    assert kept.generation >= reported
    assert kept == start[kept.generation]


def test_larger_than_life_hands_over_its_last_stride(monkeypatch):
    monkeypatch.setattr(patterns, "counts_to_salvage", lambda _: [])
    monkeypatch.setattr("hashlife.engine.algorithms.tiles._GENERATIONS_BETWEEN_LOOKS", 8)
    start = hashlife.soup(20, seed=1, density=0.2, rule="R2,C0,M0,S3..6,B4..5,NM")
    kept, reported = stop_past(start, 30)
    assert reported - 16 <= kept.generation <= reported
    assert kept == start[kept.generation]


def test_hashlife_gives_what_its_cache_holds(monkeypatch):
    monkeypatch.setattr(patterns, "seconds_to_salvage", lambda _: 60)
    start = hashlife.soup(64, seed=1, rule="B34/S34")
    hashlife.configure(engine="hashlife")
    kept, reported = stop_past(start, 100)
    hashlife.configure(engine="tiles")
    assert kept.generation > reported // 2
    assert kept == start[kept.generation]


def test_the_counts_to_salvage_fall_and_have_few_bits():
    assert list(patterns.counts_to_salvage(1000)) == [896, 768, 640, 448, 224, 56]
    assert list(patterns.counts_to_salvage(1)) == [1]
    assert list(patterns.counts_to_salvage(-5)) == []
