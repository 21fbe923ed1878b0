import pytest

import hashlife
from hashlife import Lifespan, Pattern, Ships, lifespan
from hashlife.reports.objects import COMMON_NAMES
from hashlife.support import limits
from tests.support import reference, table

GLIDER = hashlife.loads("bo$2bo$3o!")  # heads south-east
BLOCK = hashlife.loads("2o$2o!")
GUN = hashlife.load("gosper-glider-gun")
EATER = hashlife.loads("2o$obo$2bo$2b2o!")
NUMBERS = ("lifespan", "final_population", "ships", "peak_population", "peak_generation")
REGULAR_FROM = {"Gosper glider gun": 0, "one-row infinite growth": 1483, "ark1": 736692}


@pytest.mark.parametrize(
    "row", table("methuselahs.tsv") + table("traps.tsv"), ids=lambda row: row["name"]
)
def test_published_lifespans_and_traps(row):
    result = lifespan(hashlife.loads(row["rle"]))
    if row["lifespan"] == "none":
        assert result == Lifespan("grows", proved=True, regular_from=result.regular_from)
        if row["name"] in REGULAR_FROM:
            assert result.regular_from == REGULAR_FROM[row["name"]]
        return
    assert result.proved
    assert result.outcome == ("dies" if row["final_population"] == "0" else "settles")
    for key in row.keys() & NUMBERS:
        assert getattr(result, key) == int(row[key]), key


def test_the_r_pentominos_ash():
    result = lifespan(hashlife.load("r-pentomino"))
    assert {COMMON_NAMES[code]: count for code, count in result.census.items()} == {
        "block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1
    }  # fmt: skip
    assert list(result.census.values()) == sorted(result.census.values(), reverse=True)


def test_ships_are_listed_with_their_directions():
    lwss = hashlife.loads("bo2bo$o$o3bo$4o!")
    fleet = GLIDER | GLIDER.translate(0, 20) | lwss.translate(-30, 0)
    assert lifespan(fleet).escaping == (
        Ships("xq4_153", "c/4 diagonal", "SE", 2),
        Ships("xq4_6frc", "c/2 orthogonal", "W", 1),
    )


@pytest.mark.parametrize(
    ("rle", "census"),
    [
        ("2ob2o$2ob2o!", {"xs4_33": 2}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"xp2_7": 4}),
        ("2o$o2bo$2b2o!", {"xs6_39c": 1}),
        ("2o$o$3bo$2b2o!", {"xp2_318c": 1}),
        ("o2bo$4o2$4o$o2bo!", {"xs12_raar": 1}),
    ],
)
def test_objects_are_split_only_where_they_need_nothing_from_each_other(rle, census):
    assert lifespan(hashlife.loads(rle)).census == census


def test_a_faster_ship_catches_a_slower_one_much_later():
    lwss, loafer = hashlife.loads("bo2bo$o$o3bo$4o!"), hashlife.load("loafer")
    near = loafer | lwss.translate(60, 2)
    # Every 28 generations the gap closes by 10 cells.
    far = loafer | lwss.translate(60 + 10 * 10**9, 2)
    assert hashlife.identify(loafer).displacement == (-1, 0)
    assert lifespan(near).lifespan > 100
    assert lifespan(far).lifespan == lifespan(near).lifespan + 28 * 10**9
    assert lifespan(far).census == lifespan(near).census


@pytest.mark.parametrize(("phase", "lane"), [(0, -11), (5, 6)])
def test_a_collision_that_leaves_no_trace_still_counts(phase, lane):
    """A ship's spark brushes the pentadecathlon's, and both go on as if it had not."""
    parts = hashlife.load("pentadecathlon")[phase], hashlife.load("mwss").translate(20, lane)
    whole = parts[0] | parts[1]
    [brush] = [time for time in range(200) if whole[time] != parts[0][time] | parts[1][time]]
    assert lifespan(whole).lifespan == brush + 1


@pytest.mark.parametrize("distance", [30_000, 10**12])
def test_a_gun_with_a_distant_eater_is_proved_to_settle(distance):
    result = lifespan(GUN | EATER.translate(1014 + distance, 1000 + distance))
    assert (result.outcome, result.proved) == ("settles", True)
    assert (result.lifespan, result.ships) == (3955 + 4 * distance, 0)


def test_ash_whose_joint_period_is_out_of_sight():
    names = ["60P312", "Karel's p177", "pentadecathlon"]
    parts = [hashlife.load(name) for name in names]
    whole = parts[0] | parts[1].translate(100, 0) | parts[2].translate(200, 0)
    result = lifespan(whole | hashlife.load("diehard").translate(0, 200))
    assert result.lifespan == 130
    assert sorted(code.partition("_")[0] for code in result.census) == ["xp15", "xp177", "xp312"]


@pytest.mark.parametrize("limit", [0, 1, 100, 5000])
def test_the_limit_gives_unknown(limit):
    result = lifespan(hashlife.load("acorn").advance(7), limit=limit)
    assert result == Lifespan("unknown")
    assert (result.limit, result.reached) == ("generations", limit)


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T400,400", "LifeHistory", "23/3/3"])
def test_the_start_and_the_limit_are_told_under_any_rule(rule):
    start = hashlife.soup(64, seed=3).with_rule(rule)
    result = lifespan(start, limit=5)
    assert (result.outcome, result.limit, result.reached) == ("unknown", "generations", 5)
    assert result.initial_population == len(set(start))


def test_a_known_lifespan_has_no_limit():
    result = lifespan(hashlife.load("diehard"))
    assert (result.initial_population, result.limit, result.reached) == (7, None, None)


def test_a_timeout_is_told():
    result = lifespan(hashlife.loads("2o!", rule="B12/S"), timeout=1e-6)
    assert (result.outcome, result.limit, result.initial_population) == ("unknown", "time", 2)
    assert result.reached >= 0


def test_an_explosion_of_states_is_unknown():
    start = hashlife.loads("2o$bo$o2bo!", rule="12/2/3")
    result = lifespan(start)
    assert (result.outcome, result.limit) == ("unknown", "population")
    assert start.advance(result.reached).population > 50_000


def test_a_jump_does_not_pass_a_limit_that_was_asked_for():
    far = GLIDER | BLOCK.translate(249997, 250000)
    assert lifespan(far, limit=10**6).outcome == "unknown"
    assert lifespan(far, limit="2e6") == Lifespan("dies", True, 1000009, 0, 0, {}, escaping=())


def test_an_explosion_is_unknown(monkeypatch):
    monkeypatch.setattr(limits, "STUDIED_POPULATION", 100_000)
    start = hashlife.loads("2o!", rule="B12/S")
    result = lifespan(start)
    assert (result.outcome, result.limit) == ("unknown", "population")
    assert start.advance(result.reached).population > 100_000


def test_nothing_has_already_died():
    assert lifespan(Pattern.from_cells([])) == Lifespan("dies", True, 0, 0, 0, {}, 0, 0, ())


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_on_a_board_it_is_where_the_cycle_begins(seed, wrap):
    cells = start = reference.soup(14, 12, seed, -7, -6)
    seen = {}
    while frozenset(cells) not in seen:
        seen[frozenset(cells)] = len(seen)
        cells = reference.run_board(cells, 1, 14, 12, wrap)
    populations = list(map(len, seen))
    result = lifespan(Pattern.from_cells(start, f"B3/S23:{'T' if wrap else 'P'}14,12"))
    assert (result.lifespan, result.final_population) == (seen[frozenset(cells)], len(cells))
    assert result.peak_population == max(populations)
    assert result.peak_generation == populations.index(max(populations))


def test_a_result_shows_its_numbers_however_long():
    assert "1" + "0" * 5000 in repr(Lifespan("dies", True, 10**5000))


def test_only_patterns_have_lifespans():
    with pytest.raises(hashlife.ArgumentError, match=r"hashlife\.load"):
        lifespan("acorn")
