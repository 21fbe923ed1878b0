"""The streams engine must give HashLife's cells, whatever its ships do and whatever its strides."""

import json
import random

import pytest

import hashlife
from hashlife import Pattern, _native
from hashlife.api.pattern import configuration_of
from hashlife.cells.plane import Plane
from hashlife.engine.algorithms import streams
from hashlife.engine.statistics import Meter
from hashlife.support.control import UNWATCHED
from tests.engine import traffic
from tests.support import reference


def on(engine, pattern, count, **settings):
    _native.forget_results()
    hashlife.configure(engine=engine, **settings)
    return pattern[count]


def by_hashlife(pattern, count):
    hashlife.configure(engine="hashlife")
    return configuration_of(pattern[count]).cells


def fly(pattern, count, next_stride):
    """The cells after strides of these lengths, and the most ships that were lifted at once."""
    start = configuration_of(pattern)
    settings = UNWATCHED.native_run(start.generation)
    flight = _native.Flight(start.cells.tree, start.rule.compiled(start.parity), settings)
    most_lifted = 0
    while count:
        stride = min(next_stride(), count)
        flight.advance(stride, 1, 1.0, settings)
        most_lifted = max(most_lifted, flight.lifted)
        count -= stride
    tree = flight.cells()
    margin = ((1 << tree.level) - start.cells.side) // 2
    return Plane(tree, start.cells.x - margin, start.cells.y - margin), most_lifted


def check(pattern, count, chance):
    """Compare with HashLife, at strides that are mostly far shorter than the engine would take."""
    longest = chance.choice([2, 8, 32, 128])
    unit = 2 if pattern.rule.startswith("B0") else 1
    cells, most_lifted = fly(pattern, count, lambda: unit * chance.randint(1, 2 * longest // unit))
    assert cells == by_hashlife(pattern, count)
    return most_lifted


@pytest.mark.parametrize("fleet", traffic.FLEETS)
def test_streams_that_pass_at_every_distance(fleet):
    chance = random.Random(fleet)
    scenes = [traffic.passing(fleet, distance, chance) for distance in 2 * list(range(-14, 15))]
    lifted = [check(scene, chance.randint(500, 900), chance) for scene in scenes]
    assert lifted.count(0) < len(lifted) / 3


@pytest.mark.parametrize("fleet", traffic.FLEETS)
def test_streams_that_cross_and_hit_debris_and_each_other(fleet):
    chance = random.Random(fleet)
    scenes = [traffic.junction(fleet, chance) for _ in range(25)]
    lifted = [check(scene, chance.randint(500, 1500), chance) for scene in scenes]
    assert lifted.count(0) < len(lifted) / 3


@pytest.mark.parametrize("fleet", ["gliders", "isotropic", "light speed", "B0, diagonal"])
def test_every_near_miss_of_two_ships(fleet):
    chance = random.Random(fleet)
    ship, *others = traffic.ships_of(fleet)
    for other in chance.sample(others, 4):
        # The encounters lie far apart, so that one run can hold them all.
        cells = set()
        for index in range(19 * 19 * 2):
            x, y = 3000 * (index % 30), 3000 * (index // 30)
            cells |= ship.at(x, y, 60)
            cells |= other.at(x + index % 19 - 9, y + index // 19 % 19 - 9, 60 + index // 361)
        assert check(Pattern.from_cells(cells, traffic.rule_of(fleet)), 150, chance)


@pytest.mark.parametrize("stride", [2, 6, 32, 64])
def test_a_front_at_the_speed_of_light_catches_ships_on_time(stride):
    """The domino grows at that speed, north and south. The ships come from every distance."""
    domino = {(0, 0), (1, 0)}
    for ship in traffic.ships_of("light speed")[:4]:
        for arrival in range(100, 164):
            cells = {(x + 31, y + 31) for x, y in domino} | ship.at(31, 31 + 80 * ship.dx, arrival)
            scene = Pattern.from_cells(cells, "B2ae/S")
            assert fly(scene, 170, lambda: stride)[0] == by_hashlife(scene, 170)


def test_a_ship_that_sticks_out_of_the_core_is_hit():
    """A block makes its leaf core. A large ship starts there, and a glider hits its other end."""
    chance = random.Random(4)
    large = [ship for ship in traffic.ships_of("Life") if 10 < ship.size < 20]
    glider = traffic.ships_of("gliders")[2]
    for _ in range(300):
        x, y = chance.randint(20, 38), chance.randint(30, 38)
        cells = {(0, 0), (0, 1), (1, 0), (1, 1)} | chance.choice(large).at(x, y, 0)
        cells |= glider.at(x + chance.randint(-6, 6), y + 9, chance.randrange(8))
        scene = Pattern.from_cells(cells)
        assert fly(scene, 24, lambda: 2)[0] == by_hashlife(scene, 24)


@pytest.mark.parametrize("fleet", ["Life", "Morley", "B0, diagonal"])
def test_ships_that_meet_after_a_vast_time(fleet):
    chance = random.Random(fleet)
    wait = 4 * 10**12
    by_velocity = {
        (ship.dx / ship.period, ship.dy / ship.period): ship for ship in traffic.ships_of(fleet)
    }
    for _ in range(10):
        cells = set()
        for ship in chance.sample(list(by_velocity.values()), 3):
            cells |= ship.at(chance.randint(-9, 9), chance.randint(-9, 9), wait)
        scene = Pattern.from_cells(cells, traffic.rule_of(fleet))
        assert on("streams", scene, wait + 300) == on("hashlife", scene, wait + 300)


def test_against_the_plain_stepper(kernel):
    chance = random.Random(1)
    for _ in range(4):
        scene = traffic.junction("gliders", chance)
        cells, _ = fly(scene, 601, lambda: 16)
        assert set(cells) == reference.run(scene, 601)


def test_a_collision_runs_back_up_two_streams():
    chance = random.Random(2)
    ship, _, opposite, *_ = traffic.ships_of("gliders")
    for distance in range(-4, 5):
        cells = traffic.stream(ship, (0, 0), 100, 150, chance)
        cells |= traffic.stream(opposite, (distance, 0), 100, 150, chance)
        scene = Pattern.from_cells(cells)
        assert on("streams", scene, 20_001) == on("hashlife", scene, 20_001)


@pytest.mark.parametrize("fleet", traffic.FLEETS)
def test_a_run_may_start_anywhere_and_at_any_generation(fleet):
    chance = random.Random(fleet)
    for _ in range(6):
        scene = traffic.junction(fleet, chance).translate(10**30, -chance.randrange(99))
        scene = scene[chance.randrange(1, 100)]
        count = chance.randrange(1, 2500)
        assert on("streams", scene, count) == on("hashlife", scene, count)


@pytest.mark.parametrize("fleet", ["Life", "isotropic", "B0, diagonal"])
def test_a_run_in_pieces(fleet):
    chance = random.Random(fleet)
    for _ in range(5):
        start = later = traffic.junction(fleet, chance)
        hashlife.configure(engine="streams")
        for _ in range(12):
            later = later[chance.randrange(1, 300)]
        assert later == on("hashlife", start, later.generation)


def test_a_flight_goes_on_only_from_its_own_cells_and_rule():
    scene = traffic.junction("gliders", random.Random(8))
    for change in (
        lambda cells: cells,
        lambda cells: cells.translate(1, 0),
        lambda cells: cells.with_rule("B36/S23"),
        lambda cells: cells | hashlife.load("block").translate(300, 300),
    ):
        changed = change(on("streams", scene, 100))
        first, second = changed[2000], changed[2000]
        assert first == second == on("hashlife", changed, 2000)


def test_a_flight_is_kept_no_longer_than_its_cells_or_another_run():
    glider = hashlife.load("glider")
    later = on("streams", glider, 100)
    assert streams.is_in_flight(configuration_of(later))
    on("hashlife", glider, 1)
    assert not streams.is_in_flight(configuration_of(later))
    on("streams", glider, 100)
    assert not streams._kept


def test_more_velocities_than_there_are_layers():
    ships = traffic.ships_of("Life")
    cells = set().union(*(ship.at(60 * n, 7 * n, 0) for n, ship in enumerate(ships)))
    assert check(Pattern.from_cells(cells), 3000, random.Random(3))


@pytest.mark.parametrize("name", ["glider", "lwss"])
@pytest.mark.parametrize("turn", range(4))
def test_free_flight_costs_no_lookups(name, turn):
    ship = traffic.ships_of("Life")[8 * ["glider", "lwss"].index(name) + turn]
    out, back = traffic.two_way_tape(300, turn, ship)
    dx, dy = 10**6 * ship.dx, 10**6 * ship.dy
    _, lookups_before, *_ = _native.statistics()
    later = on("streams", out | back, 10**6 * ship.period)
    assert _native.statistics()[1] == lookups_before
    assert later == out.translate(dx, dy) | back.translate(-dx, -dy)


def test_auto_hands_passing_streams_over():
    out, back = traffic.two_way_tape(8000, 4)
    meter = Meter()
    later = on("auto", out | back, 4 * 10**6)
    assert meter.read().engines["streams"] > 0
    assert later == out.translate(10**6, 10**6) | back.translate(-(10**6), -(10**6))


def test_auto_leaves_one_stream_to_hashlife():
    out, _ = traffic.two_way_tape(8000, 4)
    meter = Meter()
    assert on("auto", out, 4 * 10**6) == out.translate(10**6, 10**6)
    assert "streams" not in meter.read().engines


@pytest.mark.parametrize("threads", [1, 3])
def test_threads_and_collecting_under_a_small_memory_cap(threads):
    out, back = traffic.two_way_tape(400, 5)
    scene = out | back | hashlife.soup(250, seed=6).translate(20, 20)
    meter = Meter()
    later = on("streams", scene, 12_000, memory="4M", threads=threads)
    assert meter.read().collections > 2
    assert later == on("hashlife", scene, 12_000, threads=1)


def test_too_many_ships_for_the_memory_go_back_to_hashlife():
    scene = hashlife.load("gosper-glider-gun")[10**6]
    meter = Meter()
    later = on("streams", scene, 10**5, memory="2M")
    assert meter.read().engines["hashlife"] > 0
    assert later == on("hashlife", scene, 10**5)


@pytest.mark.parametrize(
    ("name", "before"), [("glider", 0), ("gosper-glider-gun", 0), ("gosper-glider-gun", 2**70)]
)
def test_what_is_vast_falls_back_on_hashlife(name, before):
    scene = hashlife.load(name)[before]
    assert on("streams", scene, 2**100) == on("hashlife", scene, 2**100)


def test_no_cells():
    assert on("streams", Pattern.from_cells([]), 1000).population == 0


def test_a_board():
    scene = traffic.junction("gliders", random.Random(7)).with_rule("B3/S23:T100000,100000")
    assert on("streams", scene, 300_000) == on("hashlife", scene, 300_000)


def test_stats(cli):
    result = cli("advance", "acorn", 777, "--engine=streams", "--stats", "--json")
    assert json.loads(result.stdout)["stats"]["engines"] == {"streams": 777}
