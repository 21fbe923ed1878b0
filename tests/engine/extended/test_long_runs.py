"""Runs that cross many tiles, take threads, fill the memory or are interrupted."""

import pytest

import hashlife
from hashlife.engine import statistics
from hashlife.engine.algorithms import dense
from hashlife.engine.boards.scheduler import BITMAP
from tests.engine.extended.cases import listed, pattern_of
from tests.support import extended_reference as plain
from tests.support.scheduling import always

SOUPS = {
    "345/2/4": [0, 1],
    "23/3/20": [0, 1],
    "LifeHistory": [0, 0, 1, 3, 4, 5] * 40 + [6],
    "LifeSuper": [0] * 20 + [*range(6), *range(7, 26)],
}


def soup(rule, side, board=""):
    places = plain.rectangle(side, side, -(side // 2), -(side // 2))
    return pattern_of(plain.scatter(places, SOUPS[rule], 1), rule + board)


@pytest.mark.parametrize("rule", SOUPS)
def test_the_engines_agree_while_tiles_sleep_and_move(rule):
    start = soup(rule, 60)
    results = []
    for engine, threads in [("tiles", 1), ("tiles", 3), ("hashlife", 3), ("auto", 2)]:
        hashlife.configure(engine=engine, threads=threads)
        results.append(start.advance(500 if rule == "345/2/4" else 1500))
    assert results[0].population > 100
    assert all(result == results[0] for result in results)


@pytest.mark.parametrize("board", [":T600,70", ":P600,70"])
@pytest.mark.parametrize("rule", ["345/2/4", "LifeSuper"])
def test_a_bitmap_of_many_words_agrees_with_strides(kernel, rule, board, monkeypatch):
    start = soup(rule, 66, board).translate(265, 0)
    meter = statistics.Meter()
    with monkeypatch.context() as patch:
        always(patch, lambda: BITMAP, lambda: 70)
        on_bitmap = start.advance(70)
    assert meter.read().engines == {"dense": 70}
    monkeypatch.setattr(dense, "fits", lambda *_: False)
    assert start.advance(70) == on_bitmap


def test_a_ship_flies_for_ever():
    ship = pattern_of({(0, 0): 1, (1, 0): 1, (0, 1): 2, (1, 1): 2}, "/2/3")
    assert listed(ship.advance(2**100)) == listed(ship.translate(0, -(2**100)))


def test_a_gliders_trail_grows_in_proportion():
    glider = hashlife.load("glider").with_rule("LifeHistory")
    first, second = (len(plain.run(listed(glider), count, "LifeHistory")) for count in (20, 24))
    assert glider.advance(20 + 4 * 2**80).population == first + (second - first) * 2**80


def test_a_board_repeats_only_when_its_states_do():
    """The same cells stay out of state 0 for 250 generations, and then all are gone."""
    start = pattern_of({(0, 0): 2, (3, 1): 5}, "/2/256:T9,9")
    assert listed(start.advance(250)) == {(0, 0): 252, (3, 1): 255}
    assert not start.advance(2**100)


def test_laps_of_a_torus_are_skipped():
    cells = {(0, 0): 1, (1, 0): 1, (0, 1): 2, (1, 1): 2}
    later = pattern_of(cells, "/2/3:T9,7").advance(10**30)
    assert listed(later) == plain.run(cells, 10**30 % 7, "/2/3:T9,7")


@pytest.mark.parametrize("engine", ["auto", "tiles", "hashlife"])
def test_an_explosion_meets_the_memory_limit(engine):
    hashlife.configure(engine=engine, memory="3M")
    with pytest.raises(hashlife.MemoryLimitError):
        pattern_of({(0, 0): 1, (1, 2): 1}, "12/13/3").advance(10**6)


@pytest.mark.parametrize(("engine", "board"), [("tiles", ""), ("hashlife", ""), ("auto", ":T900")])
def test_an_interrupted_run_leaves_nothing_wrong_behind(interrupt_after, engine, board):
    start = soup("345/2/4", 24, board)
    hashlife.configure(engine=engine)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        interrupt_after(0.1)
        start.advance(2**40)
    assert listed(start.advance(8)) == plain.run(listed(start), 8, start.rule)
