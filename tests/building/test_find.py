"""`find` and `replace`, against a plain search that tries every place."""

import random
from itertools import islice, product

import pytest

import hashlife
from hashlife import Match, Pattern, find, load, replace
from hashlife.building import finding, reading_order
from tests.building.plain import check_against_the_plain_search, plain_find, states_of
from tests.support import needs_golly_files, reference
from tests.support.external import GOLLY

EATER = load("eater-1")


@pytest.mark.parametrize(
    ("name", "period"),
    [("block", 1), ("eater-1", 1), ("bi-block", 1), ("blinker", 2), ("glider", 4), ("lwss", 4)],
)
def test_an_object_is_found_in_every_orientation_and_phase(name, period):
    rng = random.Random(name)
    wanted = load(name).translate(-7, 40)
    assert check_against_the_plain_search(rng, wanted, period, side=70, copies=120) > 20


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H", "B2/S013V", "B2-a/S12"])
def test_random_shapes(rule):
    rng = random.Random(rule)
    total = 0
    for _ in range(8):
        cells = reference.soup(rng.randint(1, 6), rng.randint(1, 6), rng.random()) | {(0, 0)}
        count = rng.randint(1, 3)
        wanted = Pattern.from_cells(cells, rule)
        total += check_against_the_plain_search(rng, wanted, count, 40, 25, phases=count)
    assert total > 50


@pytest.mark.parametrize("few_places", [0, 1000], ids=["piece by piece", "place by place"])
@pytest.mark.parametrize("size", [(30, 30), (31, 3), (3, 33), (90, 70)])
def test_shapes_of_about_a_leaf_and_larger(size, few_places, monkeypatch):
    monkeypatch.setattr(finding, "_FEW_PLACES", few_places)
    rng = random.Random(str(size))
    width, height = size
    cells = reference.soup(width, height, 1, density=15 / (width * height))
    wanted = Pattern.from_cells(cells | {(0, 0), (width - 1, height - 1)})
    assert check_against_the_plain_search(rng, wanted, 1, 200, 20, phases=1) > 5


def test_an_object_of_two_vastly_distant_parts():
    pair = load("block") | load("boat").translate(2**80, 5)
    pattern = pair.translate(3, 100) | pair.transpose() | load("block").translate(50, 50)
    assert list(find(pattern, pair)) == [Match(0, 0, "transpose", 0), Match(3, 100, "identity", 0)]


def test_a_ships_orientation_tells_its_direction():
    for time in range(4):
        (match,) = find(load("glider")[time].rotate(180), load("glider"))
        assert (match.orientation, match.phase) == ("rotate_180", time)


def test_an_object_that_is_not_periodic_is_found_only_as_it_is():
    pentomino = load("r-pentomino")
    assert not find(pentomino[3], pentomino)
    assert [match.phase for match in find(pentomino[3], pentomino, phases=10)] == [3]


def test_a_long_period_and_a_large_object():
    wanted = load("karels-p177")
    (match,) = find(wanted[100] | load("block").translate(99, 0), wanted)
    assert (match.x, match.y, match.phase) == (*wanted[100].bounding_box[:2], 100)


def test_the_object_runs_under_the_patterns_rule():
    replicator = hashlife.loads("2b3o$bo2bo$o3bo$o2bo$3o!")
    pattern = replicator.with_rule("HighLife")[9]
    assert pattern.with_rule("Life") != replicator[9]
    assert [match.phase for match in find(pattern, replicator, phases=10)][-1] == 9


def test_under_a_blinking_background_only_phases_of_the_same_parity_match():
    start = Pattern.from_cells(reference.soup(5, 5, 3), "B013468/S02")
    lookalike = Pattern.from_cells(start[1], start.rule)
    assert 1 in [match.phase for match in find(start[1], start, phases=2)]
    assert not find(lookalike, start, phases=2)
    assert list(find(start[1], start, phases=1)) == list(find(start[1], start, phases=2))


@pytest.mark.parametrize("times", list(product([0, 1], repeat=3)))
def test_under_a_blinking_background_a_ship_replaces_itself_at_either_parity(times):
    ship = Pattern.from_cells([(2, 0), (0, 1), (0, 2), (2, 3)], "B01578/S01")
    pattern, wanted, new = (ship[time] for time in times)
    result = replace(pattern, wanted, new)
    assert result.generation == pattern.generation
    same_parity = range(result.generation, 20, 2)
    assert result.canonical() in [ship[time].canonical() for time in same_parity]
    assert hashlife.identify(result).kind == "spaceship"


def test_more_copies_than_could_be_listed():
    gliders = 2**100 // 30
    stream = load("gosper-glider-gun")[30 * gliders]
    matches = find(stream, load("glider"))
    assert matches.count == gliders
    assert matches[:2] == list(find(load("gosper-glider-gun")[60], load("glider")))
    assert matches.replace(Pattern.from_cells([])) == load("gosper-glider-gun")
    with pytest.raises(hashlife.LimitError, match=r"use \.count"):
        len(matches)


def test_any_of_a_vast_number_of_matches_is_reached_at_once():
    gliders = 10**19
    matches = find(load("gosper-glider-gun")[30 * gliders], load("glider"))
    near = find(load("gosper-glider-gun")[30 * 20], load("glider"))

    def flown(match, places):
        """Every second glider of the stream is 15 cells further on."""
        return match._replace(x=match.x + 15 * places // 2, y=match.y + 15 * places // 2)

    assert matches[-1] == flown(near[-1], gliders - 20)
    assert matches[-3:] == [flown(match, gliders - 20) for match in near[-3:]]
    assert list(islice(reversed(matches), 3)) == matches[:-4:-1]
    assert matches[10 :: 10**18] == [flown(near[10], step * 10**18) for step in range(10)]


@pytest.mark.parametrize("height", [1, 90])
def test_every_way_of_listing_matches_agrees(monkeypatch, height):
    monkeypatch.setattr(reading_order, "_PAGE", 3)
    cells = reference.soup(9000 // height, height, 1, density=0.1)
    domino = Pattern.from_cells([(0, 0), (1, 0)])
    matches = find(Pattern.from_cells(cells), domino)
    found = plain_find(dict.fromkeys(cells, 1), [states_of(domino)], "B3/S23")
    expected = sorted(found, key=lambda match: (match.y, match.x))
    assert len(expected) > 30
    assert list(matches) == matches[:] == expected == list(reversed(matches))[::-1]
    for index in random.Random(1).sample(range(-len(expected), len(expected)), 30):
        assert matches[index] == expected[index]


def test_a_loop_over_the_indices_lists_each_match_once(monkeypatch):
    matches = find(load("gosper-glider-gun")[30 * 4000], load("glider"))
    listed = []
    entries = reading_order._Band.entries
    monkeypatch.setattr(
        reading_order._Band, "entries", lambda band: listed.append(band.count) or entries(band)
    )
    assert len({matches[index] for index in range(4000)}) == sum(listed) == 4000


def test_matches_are_indexed_as_a_list_is():
    matches = find(load("acorn")[5206], load("block"))
    listed = list(matches)
    assert len(matches) == len(listed) == 34
    for index in (0, 5, -1, slice(3, 9, 2), slice(None, None, -3), slice(9, 3), slice(-2, 99)):
        assert matches[index] == listed[index]
    with pytest.raises(IndexError):
        matches[34]


@needs_golly_files
def test_a_metapixel_array():
    """The array is tiled 2^20 times each way, and has exactly as many times the eaters."""
    array = load(GOLLY / "Patterns/HashLife/metapixel-galaxy.mc.gz")
    x, y, _, _ = array.bounding_box
    corner = array.crop(x, y, 700, 700)
    expected = plain_find(states_of(corner), [states_of(EATER)], corner.rule)
    assert sorted(find(corner, EATER)) == sorted(expected) != []

    eaters = find(array, EATER).count
    tiled = array
    for level in range(16, 36):
        tiled |= tiled.translate(2**level, 0)
        tiled |= tiled.translate(0, 2**level)
    matches = find(tiled, EATER)
    assert matches.count == eaters * 4**20
    without = matches.replace(Pattern.from_cells([]))
    assert without.population == tiled.population - 7 * matches.count


def test_replacing_keeps_the_notes_and_the_generation():
    ash = load("acorn")[5206]
    result = replace(ash, load("glider"), Pattern.from_cells([]))
    assert (result.name, result.generation, result.population) == ("Acorn", 5206, 633 - 13 * 5)


def test_a_replacement_that_would_be_off_the_board_is_refused():
    pattern = load("block").on_board(10, 10)
    with pytest.raises(hashlife.ArgumentError, match="do not fit the board"):
        replace(pattern, load("block"), load("block").translate(5, 0))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: find(EATER, Pattern.from_cells([])), "has no cells"),
        (lambda: find(EATER, "block"), r"Use hashlife.load\('block'\)"),
        (lambda: find([(0, 0)], EATER), "Pattern.from_cells"),
        (lambda: find(EATER, EATER, phases=0), "from 1 to 1,024"),
        (lambda: find(EATER, EATER, phases=1.5), "must be an integer"),
        (lambda: replace(EATER, EATER, None), "the replacement must be a Pattern"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(hashlife.ArgumentError, match=message):
        call()


def test_nothing_is_found_in_an_empty_pattern():
    empty = Pattern.from_cells([])
    assert list(find(empty, EATER)) == []
    assert replace(empty, EATER, EATER) == find(empty, EATER).pattern == empty
