"""The engines must agree, wherever a run passes from one to the other."""

import itertools
import json
import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hashlife
from hashlife import Pattern, _native
from hashlife.engine.scheduler import Decision, Scheduler
from hashlife.engine.statistics import Meter
from tests.support import reference

RULES = ["B3/S23", "B36/S23", "B368/S238", "B3/S2-i34q", "B2/S34H", "B01245/S0125", "B013/S02V"]


def on(engine, pattern, count, **settings):
    _native.forget_results()
    hashlife.configure(engine=engine, **settings)
    return pattern[count]


@pytest.fixture
def steady_machine(monkeypatch):
    """Makes the scheduler's choices depend on the work alone, and not on the clock.

    It is told that each engine ran at a fixed pace, and the tiles' seconds become generations.
    """
    seconds_per_square = 1e-7
    seconds_per_leaf = 5e-9
    choose = Scheduler.next

    def choose_by_work(scheduler, job, last, outcome):
        seconds_per_generation = seconds_per_leaf * job.leaves
        if last.engine == "tiles":
            seconds = outcome.generations * seconds_per_generation
        else:
            seconds = last.budget.squares * seconds_per_square
        decision = choose(scheduler, job, last, outcome._replace(seconds=seconds))
        if decision.engine != "tiles":
            return decision
        affordable = math.ceil(decision.budget.seconds / seconds_per_generation)
        return Decision("tiles", min(decision.generations, affordable))

    monkeypatch.setattr(Scheduler, "next", choose_by_work)


@given(
    rule=st.sampled_from(RULES),
    seed=st.integers(0, 999),
    corner=st.tuples(st.integers(-(10**30), 10**30), st.integers(-99, 99)),
    count=st.integers(4, 400),
)
def test_hand_overs_at_random_generations(kernel, monkeypatch, rule, seed, corner, count):
    soup = Pattern.from_cells(reference.soup(70, 40, seed, *corner), rule)
    expected = on("hashlife", soup, count)
    assert on("tiles", soup, count) == expected

    chance = random.Random(seed)
    engines = itertools.cycle(chance.sample(["hashlife", "tiles", "streams"], 3))

    def take_turns(scheduler, job, *measurements):
        return Decision(next(engines), chance.randint(1, max(job.generations // 2, 1)))

    meter = Meter()
    with monkeypatch.context() as patch:
        patch.setattr(Scheduler, "first", take_turns)
        patch.setattr(Scheduler, "next", take_turns)
        assert on("auto", soup, count) == expected
    assert set(meter.read().engines) == {"hashlife", "tiles", "streams"}


@given(birth=st.sets(st.integers(1, 8)), survival=st.sets(st.integers(0, 8)), n=st.integers(1, 30))
def test_tiles_against_the_plain_stepper(kernel, birth, survival, n):
    cells = reference.soup(60, 12, n, -30, 41)
    rule = "B{}/S{}".format(*("".join(map(str, sorted(part))) for part in (birth, survival)))
    later = on("tiles", Pattern.from_cells(cells, rule), n)
    assert set(later) == reference.run(cells, n, birth, survival)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_chaos_goes_to_the_tiles(threads, steady_machine):
    soup, meter = hashlife.soup(600, seed=1, rule="B34/S34"), Meter()
    later = on("auto", soup, 1500, threads=threads)
    assert meter.read().engines["tiles"] > 750
    assert later == on("hashlife", soup, 1500, threads=1)


def test_ash_goes_back_to_hashlife(steady_machine):
    soup, meter = hashlife.soup(2000, seed=2), Meter()
    far = soup[2**40]
    assert set(meter.read().engines) == {"tiles", "hashlife"}
    assert far == on("hashlife", soup, 2**40)


def test_chaos_after_a_long_calm(steady_machine):
    """The tiles could never run the calm. A glider comes from afar, and sets off an explosion."""
    wait = 10**15
    fuse = hashlife.load("glider").translate(-wait, -wait) | hashlife.load("beehive").translate(
        11, 6
    )
    fuse = fuse.with_rule("B37/S23")
    meter = Meter()
    later = fuse[4 * wait + 9000]
    assert meter.read().engines["hashlife"] > 3 * wait
    assert later == on("hashlife", fuse, 4 * wait + 9000)


@pytest.mark.parametrize("engine", ["hashlife", "tiles"])
def test_analysis_advances_on_the_engine_that_is_forced(engine):
    hashlife.configure(engine=engine)
    meter = Meter()
    assert hashlife.identify(hashlife.load("pulsar")).period == 3
    assert set(meter.read().engines) == {engine}


def test_forcing_the_tiles_does_not_keep_analysis_from_vast_leaps():
    hashlife.configure(engine="tiles")
    assert hashlife.identify(hashlife.load("gosper-glider-gun")).kind == "gun"


def test_the_tiles_keep_to_the_memory_limit():
    soup = hashlife.soup(600, seed=1, rule="B34/S34")
    with pytest.raises(hashlife.MemoryLimitError):
        on("tiles", soup, 10**5, memory="1M")


def test_the_tiles_refuse_a_vast_pattern():
    with pytest.raises(hashlife.LimitError, match="tile engine"):
        on("tiles", hashlife.load("gosper-glider-gun")[2**70], 1)


def test_an_unknown_engine():
    with pytest.raises(hashlife.ArgumentError, match="auto, hashlife, tiles"):
        hashlife.configure(engine="quick")


@pytest.mark.parametrize(
    ("option", "engine"),
    [("--engine=tiles", "tiles"), ("--engine=hashlife", "hashlife"), ("--board=999", "dense")],
)
def test_stats(cli, option, engine):
    stats = json.loads(cli("advance", "acorn", 777, option, "--stats", "--json").stdout)["stats"]
    assert stats["engines"] == {engine: 777}
    assert (stats["hit_rate"] is None) == (engine != "hashlife")
    assert stats["nodes"] > 0
    assert stats["peak_memory"] > 2**20
    assert f"{engine}, 777 generations" in cli("advance", "acorn", 777, option, "--stats").stdout
