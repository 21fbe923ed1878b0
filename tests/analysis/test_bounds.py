"""The limits on generations and memory bind every phase, and mere distance is no limit."""

import pytest

import hashlife
from hashlife import Pattern
from hashlife.analysis.ash import encounters
from hashlife.support import limits
from tests.support import reference

BLOCK = hashlife.load("block")
GLIDER = Pattern.from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])


def field_of_blocks(count):
    return hashlife.loads((("2o3b" * count + "$") * 2 + "3$") * count + "!")


@pytest.mark.parametrize(
    ("analyse", "distance"), [(hashlife.lifespan, 10**6), (hashlife.identify, 10**12)]
)
def test_an_explosion_beyond_the_limit_is_not_run(analyse, distance):
    fuse = hashlife.loads(f"o{distance}bo$obo$3o!", rule="B2/S0")
    hashlife.configure(memory="1G")
    result = analyse(fuse, limit=10_000)
    assert "unknown" in vars(result).values()


def test_growth_is_still_recognised_within_a_small_limit():
    assert hashlife.identify(hashlife.load("gosper-glider-gun"), limit=2048).kind == "gun"


def test_more_objects_than_memory_can_list():
    hashlife.configure(memory="100M")
    field = field_of_blocks(1000) | GLIDER.rotate(180).translate(-9, -9)
    with pytest.raises(hashlife.MemoryLimitError, match="100 MiB"):
        hashlife.identify(field)
    fate = hashlife.lifespan(field)
    assert (fate.outcome, fate.limit, fate.initial_population) == ("unknown", "memory", 4_000_005)


def test_a_pattern_that_repeats_as_a_whole_is_not_split():
    hashlife.configure(memory="100M")
    field = field_of_blocks(600)
    assert hashlife.identify(field).kind == "still life"
    fate = hashlife.lifespan(field)
    assert (fate.outcome, fate.lifespan, fate.census) == ("settles", 0, None)


def test_fewer_objects_are_counted_within_the_same_memory():
    hashlife.configure(memory="100M")
    assert hashlife.lifespan(field_of_blocks(100)).census == {"xs4_33": 10_000}


def test_the_next_encounter_is_found_without_listing_them_all(monkeypatch):
    """Each of 300 gliders is on course for each of 300 blocks."""
    cells = set()
    for index in range(300):
        cells |= set(GLIDER.translate(-20 * index - 10**6, -20 * index - 10**6))
        cells |= set(BLOCK.translate(20 * index, 20 * index))
    calls = []
    contact = encounters.contact

    def counted(*arguments, **options):
        calls.append(arguments)
        return contact(*arguments, **options)

    monkeypatch.setattr(encounters, "contact", counted)
    assert hashlife.lifespan(Pattern.from_cells(cells), limit=1000).outcome == "unknown"
    assert 0 < len(calls) < 1000


@pytest.mark.parametrize("place", [(2**60, 0), (-3, 2**61 + 5), (10**40, -(10**40)), (2**5000, 9)])
def test_far_parts_have_the_fates_that_they_have_alone(place):
    both = hashlife.load("r-pentomino") | hashlife.load("pulsar").translate(*place).translate(
        0, 999
    )
    found = hashlife.lifespan(both)
    alone = hashlife.lifespan(hashlife.load("r-pentomino"))
    assert found.lifespan == 1103
    assert found.census == alone.census | {hashlife.identify(hashlife.load("pulsar")).apgcode: 1}


def test_two_far_blocks_are_a_still_life():
    assert hashlife.identify(BLOCK | BLOCK.translate(2**60, 0)).kind == "still life"


def test_a_glider_reaches_a_block_that_is_vastly_far_away():
    def fate(distance):
        return hashlife.lifespan(GLIDER | BLOCK.translate(distance, distance))

    near, far = fate(20), fate(20 + 10**25)
    assert (far.lifespan, far.census) == (near.lifespan + 4 * 10**25, near.census)


def test_populations_of_far_parts_are_exact():
    cells = set()
    for index, place in enumerate([(0, 0), (2**44, 3), (2**44 + 9, 0), (2**70, 0), (0, -(2**90))]):
        cells |= reference.soup(8, 8, index, *place)
    plot = hashlife.plot(Pattern.from_cells(cells), 40)
    assert list(plot.populations) == [len(reference.run(cells, time)) for time in range(41)]


def test_too_many_far_parts_are_unknown(monkeypatch):
    monkeypatch.setattr(limits, "STUDIED_FAR_PARTS", 3)
    blocks = Pattern.from_cells((x + (k << 70), y) for x, y in BLOCK for k in range(4))
    assert hashlife.lifespan(blocks | GLIDER.translate(9, 9)).outcome == "unknown"


def test_a_ship_in_the_empty_part_of_a_long_piece_costs_no_steps(monkeypatch):
    """Each step of the pair would cost as much as the piece is long."""
    monkeypatch.setattr(
        "hashlife.analysis.ash.ash.Ash._act_as_alone", lambda *_: pytest.fail("a step")
    )
    barge = [(i + side, i + 1 - side) for i in range(3000) for side in (0, 1)]
    ship = hashlife.load("glider").translate(500, 1000)
    found = hashlife.lifespan(hashlife.Pattern.from_cells(barge) | ship)
    assert (found.lifespan, found.ships) == (0, 1)
