"""Runs that belong to one series: their cells, their cost, and what an interrupted one keeps."""

from collections import Counter
from functools import reduce
from itertools import accumulate

import pytest

import hashlife
from hashlife.api.pattern import configuration_of
from hashlife.engine import running, unbounded
from hashlife.engine.algorithms import registry
from hashlife.engine.scheduler import Decision, Race, Scheduler
from hashlife.engine.statistics import Meter
from hashlife.support.control import UNWATCHED, Part
from tests.support import reference


class Work:
    """A clock that counts work: the tiles pay for each leaf, and HashLife for each cache miss."""

    def __init__(self, monkeypatch):
        self.done = 0
        monkeypatch.setattr(unbounded, "carry_out", self.carry_out)
        monkeypatch.setattr(unbounded, "perf_counter", lambda: self.done * 1e-6)

    def carry_out(self, decision, start, control):
        _, _, misses, _ = hashlife._native.statistics()
        stretch = registry.carry_out(decision, start, control)
        self.done += 20 + hashlife._native.statistics()[2] - misses
        if decision.engine == "tiles":
            self.done += start.cells.leaves
        return stretch


@pytest.mark.parametrize(
    ("rule", "step"),
    [("B3/S23", 17), ("B3/S23", 100), ("LifeHistory", 100), ("B3/S23:T999999,999999", 30)],
)
def test_ten_times_the_steps_of_a_gun_take_about_ten_times_the_work(monkeypatch, rule, step):
    gun = hashlife.load("gosper-glider-gun").with_rule(rule)
    work = Work(monkeypatch)
    series = running.Series(configuration_of(gun))
    steps = 4000 // step
    for _ in range(steps):
        series.advance(step)
    first_tenth = work.done
    for _ in range(9 * steps):
        series.advance(step)
    assert work.done < 18 * first_tenth
    assert series.now == configuration_of(gun[10 * steps * step])


@pytest.mark.parametrize("rule", ["B3/S23", "B01578/S01", "B36/S23"])
def test_the_cells_are_right_whichever_engine_has_the_turn(monkeypatch, rule):
    monkeypatch.setattr(Race, "choose", lambda race: engine)
    soup = hashlife.Pattern.from_cells(reference.soup(80, 9, 5), rule)
    series = running.Series(configuration_of(soup))
    for index, engine in enumerate(["tiles", "hashlife", "hashlife"] * 5, 1):  # noqa: B007
        assert series.advance(3) == configuration_of(soup[3 * index])


@pytest.mark.parametrize("winner", ["tiles", "hashlife"])
def test_the_slower_engine_gets_a_small_share_of_the_time(winner):
    race = Race()
    seconds = Counter()
    for _ in range(10_000):
        engine = race.choose()
        taken = 1e-4 if engine == winner else 1e-3
        race.record(engine, taken)
        seconds[engine] += taken
    assert 0.9 < seconds[winner] / seconds.total() < 0.99


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T2000,2000", "R1,C2,S2-3,B3"])
def test_an_interrupted_run_keeps_the_latest_generation_that_it_knew(monkeypatch, rule):
    monkeypatch.setattr("hashlife.engine.scheduler._FIRST_PAUSE_SECONDS", 0)
    start = configuration_of(hashlife.Pattern.from_cells(reference.soup(200, 200, 1), rule))
    if rule == "B3/S23":  # HashLife might do it all at once
        monkeypatch.setattr(Scheduler, "first", lambda _, job: Decision("tiles", 10))
    series = running.Series(start)

    def interrupt(done):
        if series.now.generation:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        series.advance(10**7, Part(UNWATCHED, 0, interrupt))
    assert 0 < series.now.generation < 10**12
    assert series.now == running.advance(start, series.now.generation)


def lookups_for(work):
    hashlife._native.forget_results()
    _, before, _, _ = hashlife._native.statistics()
    result = work()
    return hashlife._native.statistics()[1] - before, result


def test_reports_at_odd_generations_cost_far_less_than_going_on_from_each():
    hashlife.configure(engine="hashlife", threads=1)
    acorn = hashlife.load("acorn")
    start = acorn | hashlife.load("gosper-glider-gun").translate(-300, 200)
    from_each, last = lookups_for(lambda: reduce(hashlife.Pattern.advance, [1031] * 16, start))
    in_strides, reports = lookups_for(lambda: list(start.run(16 * 1031, every=1031)))
    assert in_strides < 0.6 * from_each
    assert reports[-1] == last


@pytest.mark.parametrize("rule", ["B3/S23", "B01578/S01"])
@pytest.mark.parametrize("engine", ["auto", "hashlife"])
def test_the_cells_are_right_at_the_end_of_each_branch(rule, engine):
    start = hashlife.Pattern.from_cells(reference.soup(12, 12, 3), rule)[1]
    counts = [1025, 1025, 3001, 7, 1100, 1100, 2048, 5000, 1030]
    hashlife.configure(engine="tiles")
    expected = [configuration_of(start[total]) for total in accumulate(counts)]
    hashlife.configure(engine=engine)
    series = running.Series(configuration_of(start))
    meter = Meter()
    assert [series.advance(count) for count in counts] == expected
    assert sum(meter.read().engines.values()) == sum(counts)


def test_the_cache_is_kept_only_between_long_strides(monkeypatch):
    calls = []
    monkeypatch.setattr(hashlife._native, "postpone_trimming", lambda: calls.append(1))
    gun = hashlife.load("gosper-glider-gun")
    list(gun.run(1000, every=100))
    gun.advance(2**20).advance(2**20)
    assert not calls
    list(gun.run(2**20, every=2**18))
    assert len(calls) == 3
