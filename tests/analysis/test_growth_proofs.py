"""Linear growth: its proof, its onset, and which part of it is the source."""

from dataclasses import replace

import pytest

import hashlife
from hashlife import Identity, identify, lifespan
from hashlife.analysis.growth import geometry
from hashlife.analysis.growth.proof import Prover
from hashlife.api.pattern import configuration_of
from hashlife.engine.running import leap
from tests.support import needs_corpus, needs_golly, reference, table
from tests.support.confirming import is_confirmed
from tests.support.identities import ROWS, differences, pattern_of

OBJECTS = {row["name"]: hashlife.loads(row["rle"]) for row in table("objects.tsv")}
GUN = OBJECTS["Gosper glider gun"]
RAKE = OBJECTS["space rake"]
GLIDERS = ("xq4_153",)


@pytest.mark.parametrize(
    ("name", "kind", "period", "emits"),
    [
        ("Gosper glider gun", "gun", 30, GLIDERS),
        ("space rake", "rake", 20, GLIDERS),
        ("blinker puffer 1", "puffer", 8, None),
        ("10-cell infinite growth", "puffer", 288, None),
    ],
)
@pytest.mark.parametrize(
    ("time", "angle", "place"), [(0, 0, 0), (300, 90, 17), (1001, 180, -(2**70))]
)
def test_a_source_is_the_same_from_any_phase_and_side(
    name, kind, period, emits, time, angle, place
):
    found = identify(OBJECTS[name][time].rotate(angle).flip("x").translate(place, 5))
    assert (found.kind, found.period, found.emits) == (kind, period, emits)


def test_of_unlike_sources_the_same_one_is_chosen_from_any_side():
    both = OBJECTS["blinker puffer 1"] | RAKE.translate(300, 300)
    found = [identify(both.rotate(angle)) for angle in (0, 90, 180)]
    assert {(each.kind, each.period) for each in found} == {("puffer", 8)}


def test_what_stays_with_a_gun_counts_in_its_period():
    assert identify(GUN | OBJECTS["figure-8"].translate(-30, 0)).period == 120


@needs_corpus
@pytest.mark.parametrize(
    "name", ["3enginecordershiprake", "p59glidergungreene", "blocklayingswitchenginepredecessor"]
)
def test_sources_from_lifewiki(name):
    (row,) = (row for row in ROWS if row["file"].endswith(f"/{name}.rle"))
    assert not differences(row, identify(pattern_of(row)[300]))


@needs_corpus
def test_a_narrow_stream_that_drifts_sideways_has_a_source():
    found = identify(pattern_of({"file": "lifewiki.zip/c4enginelessrake.rle"}))
    assert (found.kind, found.period, found.emits) == ("rake", 388, GLIDERS)


@needs_golly
@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("gosper-glider-gun", {"period": 60}),
        ("pulsar", {"period": 6}),
        ("r-pentomino", {"lifespan": 1105}),
    ],
)
def test_bgolly_confirms_an_answer_and_not_a_mistake(name, mistake):
    pattern = hashlife.load(name)
    found = identify(pattern)
    assert is_confirmed(pattern, found)
    assert not is_confirmed(pattern, replace(found, **mistake))


@pytest.mark.parametrize(("name", "onset"), [("diehard", 130), ("r-pentomino", 1103)])
def test_growth_is_regular_once_all_beside_it_has_settled(name, onset):
    found = lifespan(GUN | hashlife.load(name).translate(-3000, 1000))
    assert (found.outcome, found.proved, found.regular_from) == ("grows", True, onset)


def test_a_late_collision_puts_off_the_onset():
    """The gun is regular from the start, and the population stays so for 100,000 generations."""
    late = hashlife.loads("bo$2bo$3o24998$24997b2o$24997b2o!").translate(-5000, 5000)
    assert lifespan(GUN | late).regular_from == 100009


def test_a_puffer_is_regular_once_its_first_ash_is():
    puffer = OBJECTS["puffer 1"]
    onset = lifespan(puffer).regular_from
    cells = set(puffer)
    populations = []
    for _ in range(onset + 3 * 128):
        populations.append(len(cells))
        cells = reference.run(cells, 1)
    rises = [
        later - earlier for earlier, later in zip(populations, populations[128:], strict=False)
    ]
    assert set(rises[onset:]) == {26}
    assert rises[onset - 1] != 26


def test_quadratic_growth_is_not_proved():
    found = lifespan(OBJECTS["spacefiller"])
    assert (found.outcome, found.proved) == ("grows", False)


@pytest.mark.parametrize("delay", range(0, 20, 3))
def test_streams_that_cross_are_proved_only_if_they_miss(delay):
    """Two guns, far from where their streams cross. Only simulation says whether those touch."""
    other = GUN[delay].flip("x").translate(400, 0)
    both = GUN | other
    miss = both[1500] == GUN[1500] | other[1500]
    found = lifespan(both)
    assert found.proved
    assert (found.regular_from == 0) == miss
    if found.outcome == "grows":
        sizes = [both[10**6 + lap * 43200].population for lap in range(3)]
        assert sizes[2] - sizes[1] == sizes[1] - sizes[0] > 0


def test_a_wrong_claim_is_not_proved():
    start = configuration_of(GUN)
    later = leap(start, 120 * 4096)

    def is_proved(period, *steps):
        return Prover(start, period, frozenset(steps), 2**20).layout_of(later) is not None

    assert is_proved(120, (0, 0), (30, 30))
    assert not is_proved(120, (0, 0), (20, 20))
    assert not is_proved(64, (0, 0), (16, 16))


def test_a_crossing_becomes_a_point_with_a_whole_step():
    points = {(0, 0), (4, 4), (0, 3), (6, 0)}
    scale, crossed, lines = geometry.with_crossings(points, [((0, 0), (4, 4)), ((0, 3), (6, 0))])
    assert crossed - {(scale * x, scale * y) for x, y in points} == {(2 * scale, 2 * scale)}
    assert (scale, len(lines)) == (6, 4)


def test_growth_that_ends_is_not_given_an_order():
    eater = hashlife.loads("2o$obo$2bo$2b2o!").translate(1014 + 10**12, 1000 + 10**12)
    assert identify(GUN | eater, limit=2**21) == Identity("unknown")
    assert identify(GUN | eater).becomes.period == 30
