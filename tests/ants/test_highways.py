"""Highways that meet things. The plain ant checks near meetings, and these check far ones."""

import pytest

from hashlife import Ant, Highway, LimitError, Pattern
from tests.ants.plain import PlainAnt, assert_same, cells_of

FAR = 10**15
PERIOD = 104


def obstacle(periods):
    """A cell that Langton's ant would first visit so many periods after step 11,000."""
    return -34 - 2 * periods, 14 + 2 * periods


def aimed_at(periods):
    return Ant(start=Pattern.from_cells([obstacle(periods)]))


def test_a_highway_hits_a_cell_in_its_way(jumps):
    ant = aimed_at(200).advance(70_000)
    plain = PlainAnt(start=[obstacle(200)]).advance(70_000)
    assert_same(ant, plain)
    assert max(periods for _, periods in jumps) > 150

    onset, period = ant.highway.onset, ant.highway.period
    reads = plain.reads
    assert onset > 30_000
    assert reads[onset:-period] == reads[onset + period :]
    assert reads[onset - 1] != reads[onset - 1 + period]


def test_a_far_meeting_is_a_near_one_moved():
    delay = PERIOD * (FAR - 200)
    near, far = aimed_at(200).advance(70_000), aimed_at(FAR).advance(70_000 + delay)
    (x, y, heading), shift = near.ants[0], 2 * (FAR - 200)
    assert far.ants == ((x - shift, y + shift, heading),)
    assert far.population == near.population + 12 * (FAR - 200)
    assert far.highway == Highway(near.highway.onset + delay, 104, near.highway.displacement)


def test_a_highway_that_will_end_is_not_reported():
    assert aimed_at(FAR).advance(10**9).highway is None


def test_a_highway_passes_a_cell_beside_it():
    x, y = obstacle(FAR)
    ant = Ant(start=Pattern.from_cells([(x + 20, y + 20)])).advance(10**18)
    assert ant.ants == Ant().advance(10**18).ants
    assert ant.highway.onset == 9977


def crossing(distance, lag):
    """The first ant's highway goes south-west, and the second's south-east."""
    return [(0, 0, "N"), (-distance, lag, "W")]


@pytest.mark.parametrize("lag", [0, 17, 40, 41, 150, 151, -150])
def test_highways_that_cross(jumps, lag):
    ants = crossing(600, lag)
    ant = Ant(ants=ants).advance(50_000)
    assert_same(ant, PlainAnt(ants=ants).advance(50_000))
    assert ant.ants != tuple(Ant(ants=[each]).advance(50_000).ants[0] for each in ants)
    assert jumps


@pytest.mark.parametrize("lag", [0, 40, 1000])
def test_a_far_crossing_is_a_near_one_moved(lag):
    """The ants may turn back along the highways, so the near ones must be long enough too."""
    near = Ant(ants=crossing(4 * 10**5, lag)).advance(PERIOD * 10**5 + 100_000)
    far = Ant(ants=crossing(4 * FAR, lag)).advance(PERIOD * FAR + 100_000)
    shift = 2 * (FAR - 10**5)
    assert far.ants == tuple((x - shift, y + shift, heading) for x, y, heading in near.ants)
    assert far.ants[0] != Ant().advance(far.steps).ants[0]
    assert far.population == near.population + 2 * 12 * (FAR - 10**5)


def test_an_ant_undoes_a_long_highway():
    """Langton's ant is reversible: turned about on its last cell, it retraces all its steps."""
    (x, y, _), built = Ant().advance(10**18 - 1).ants[0], Ant().advance(10**18)
    about = {"N": "S", "E": "W", "S": "N", "W": "E"}[built.ants[0].heading]
    undone = Ant(ants=[(x, y, about)], start=built.to_pattern()).advance(10**18)
    assert undone.population == 0
    assert undone.bounding_box is None


def test_a_highway_stops_at_the_edge(jumps):
    ant = Ant(board=(901, 1000)).advance(40_000)
    assert_same(ant, PlainAnt(board=(901, 1000)).advance(40_000))
    assert jumps

    vast = Ant(board=(901 + 4 * FAR, 1000 + 4 * FAR)).advance(2**100)
    assert vast.stopped == (ant.stopped[0] + PERIOD * FAR,)
    assert vast.population == ant.population + 12 * FAR
    assert vast.highway is None


def test_ants_that_part_for_ever_add_up():
    ants = [(0, 0, "N"), (1000, 0, "S"), (0, -1000, "E"), (500, 500, "N"), (10**6, 10**6, "N")]
    together = Ant(ants=ants).advance(2**100)
    alone = [Ant(ants=[each]).advance(2**100) for each in ants]
    assert together.ants == tuple(each.ants[0] for each in alone)
    assert together.population == sum(each.population for each in alone)


def test_a_cycle_is_jumped():
    ants = [(0, 0, "N"), (1, 0, "N")]
    plain = PlainAnt(ants=ants)
    period = next(
        step
        for step in range(1, 1000)
        if plain.advance(1).ants == ants and not any(plain.cells.values())
    )
    ant = Ant(ants=ants).advance(10**30)
    expected = PlainAnt(ants=ants).advance(10**30 % period)
    assert list(ant.ants) == expected.ants
    assert cells_of(ant) == {cell: 1 for cell, colour in expected.cells.items() if colour}


@pytest.mark.parametrize("rule", ["RL", "LLRRRLRLRLLR"])
def test_stepping_on_from_a_jump(rule):
    ant = Ant(rule).advance(10**18)
    for count in (1, 0, 77, 5000, 10**6, 3, 10**18):
        ant = ant.advance(count)
    assert ant == Ant(rule).advance(ant.steps)


def test_any_count_is_measured_but_not_drawn():
    ant = Ant().advance(11_000 + PERIOD * 2**150_000)
    assert ant.ants == ((*obstacle(2**150_000), "S"),)
    assert ant.population == 834 + 12 * 2**150_000
    assert "digits" in repr(ant)
    with pytest.raises(LimitError, match="periods"):
        ant.dumps("macrocell")
