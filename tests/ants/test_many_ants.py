"""Many ants: exact while some jump and others step, at a cost in proportion to their number."""

import pickle
import random
import sys

import pytest

import hashlife
from hashlife import Ant, LimitError
from hashlife.ants.ground.strips import Strip, StripIndex
from hashlife.ants.jumps import simulation
from hashlife.support import limits
from tests.ants.plain import PlainAnt, assert_same

LAYOUTS = {
    "near": lambda i: (100 * i, 0, "N"),
    "far": lambda i: (10**12 * i, 0, "N"),
    "diagonal": lambda i: (1000 * i, 1000 * i, "N"),
    "grid": lambda i: (10**6 * (i % 10) + 1000 * (i // 10), 10**6 * (i // 10), "N"),
    "mixed headings": lambda i: (1000 * i, 0, "NE"[i % 2]),
}


def calls_made_by(work):
    """How many Python and native functions are called: a measure of work that needs no clock."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    ("layout", "board"), [*((layout, None) for layout in LAYOUTS), ("far", (10**16, 10**17))]
)
def test_work_grows_with_the_number_of_ants(layout, board):
    def run_draw_and_store(count):
        ants = Ant(ants=map(LAYOUTS[layout], range(count)), board=board).advance(10**18)
        hashlife.draw(ants, size=64).png()
        ants.dumps("macrocell")
        pickle.loads(pickle.dumps(ants)).advance(1000)

    run_draw_and_store(1)  # so that imports are not counted
    few = calls_made_by(lambda: run_draw_and_store(10))
    many = calls_made_by(lambda: run_draw_and_store(100))
    assert many < 16 * few


def test_a_thousand_parallel_highways_are_each_the_lone_one():
    lone = Ant().advance(10**18)
    x, y, heading = lone.ants[0]
    row = Ant(ants=[(1000 * i, 0, "N") for i in range(1000)]).advance(10**18)
    assert row.ants == tuple((x + 1000 * i, y, heading) for i in range(1000))
    assert row.population == 1000 * lone.population


@pytest.mark.parametrize("board", [None, (1100, 900)])
@pytest.mark.parametrize("seed", range(3))
def test_highways_that_meet_are_those_of_the_plain_ant(jumps, seed, board):
    rng = random.Random(seed)
    ants = [(rng.randint(-400, 400), rng.randint(-400, 400), rng.choice("NESW")) for _ in range(12)]
    result = Ant(ants=ants, board=board).advance(30_000)
    assert_same(result, PlainAnt(ants=ants, board=board).advance(30_000))
    assert len(jumps) > len(ants)


@pytest.mark.parametrize("seed", range(3))
def test_long_jumps_among_many_ants_equal_stepping(monkeypatch, seed):
    rng = random.Random(seed)
    start = Ant(ants=[(3000 * i, rng.randrange(9000), rng.choice("NESW")) for i in range(12)])
    jumped = start.advance(500_000)
    monkeypatch.setattr(simulation, "SHORTEST_JUMP", 10**30)
    assert jumped == start.advance(500_000)


def test_an_ant_jumps_while_another_is_chaotic(jumps):
    settled = Ant().advance(11_000)
    ants = [*settled.ants, (5000, 0, "N")]
    result = Ant(ants=ants, start=settled.to_pattern()).advance(9000)
    assert_same(result, PlainAnt(ants=ants, start=settled.to_pattern()).advance(9000))
    assert any(list(convoy.ants) == [0] and periods > 70 for convoy, periods in jumps)


@pytest.mark.parametrize("lag", [3000, 50_000])
def test_an_ant_close_behind_another_travels_with_it(lag):
    pair = Ant("NN", ants=[(0, 0, "E"), (-lag, 0, "E")]).advance(10**18)
    assert pair.ants == ((10**18, 0, "E"), (10**18 - lag, 0, "E"))
    assert pair.population == 2 * lag


def test_ants_that_keep_meeting_are_refused_a_far_longer_run(monkeypatch):
    monkeypatch.setattr(limits, "ANT_JUMPS", 10)
    pair = Ant("NN", ants=[(0, 0, "E"), (-(10**7), 0, "E")])
    with pytest.raises(LimitError, match="keep meeting"):
        pair.advance(10**18)
    assert pair.advance(10**9).ants == ((10**9, 0, "E"), (10**9 - 10**7, 0, "E"))


def test_the_index_finds_every_strip_that_shares_a_cell_nearest_first():
    rng = random.Random(1)

    def random_cells_and_strip():
        dx, dy = rng.choice([(1, 0), (0, -1), (-2, 2), (1, 1), (3, -1)])
        x, y = rng.randint(-30, 30), rng.randint(-30, 30)
        cells = {(x + k * dx, y + k * dy + j) for k in range(rng.randint(1, 20)) for j in (0, 1)}
        return frozenset(cells), Strip.around(cells, (dx, dy))

    index = StripIndex()
    present = {}
    for _ in range(300):
        cells, strip = random_cells_and_strip()
        found = list(index.along(strip))
        things = {thing for _, thing in found}
        assert things == {thing for thing, own in present.items() if own.overlaps(strip)}
        assert things >= {thing for thing in present if thing & cells}
        assert found == sorted(found, key=lambda pair: pair[0])
        index.add(cells, strip)
        present[cells] = strip
        if rng.random() < 0.3:
            gone = rng.choice(list(present))
            index.remove(gone)
            del present[gone]
