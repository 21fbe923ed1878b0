"""MAP and Wolfram rules, which have no symmetry for an engine or an analysis to lean on."""

import random
from collections import Counter
from functools import partial
from itertools import combinations

import pytest

import hashlife
from hashlife import Pattern
from hashlife.engine.algorithms import dense
from hashlife.rules.parsing import parse_rule
from hashlife.rules.symmetries import HEXAGONAL_SYMMETRIES, SQUARE_SYMMETRIES
from tests.engine import traffic
from tests.engine.extended.cases import listed, pattern_of
from tests.engine.test_against_plain import VAST_BOARDS, filled, in_the_corners
from tests.support import bgolly, extended_reference, needs_golly, reference, table
from tests.support.random_rules import BOARDS
from tests.support.reference_maps import (
    ORDERS,
    map_from,
    random_map,
    read_map,
    run_map,
    wolfram_as_map,
)

ENGINES = ["auto", "hashlife", "tiles", "streams"]

KINDS = {
    "Moore": lambda rng: random_map(rng),
    "hexagonal": lambda rng: random_map(rng, 7),
    "von Neumann": lambda rng: random_map(rng, 5, density=0.5),
    "B0": lambda rng: random_map(rng, rng.choice([5, 7, 9]), b0=True),
    "Wolfram": lambda rng: f"W{2 * rng.randrange(1, 128)}",
}


def life(live):
    count = len(live - {"C"})
    return count == 3 or (count == 2 and "C" in live)


def lopsided_life(rng):
    """Life without two kinds of birth, which no glider needs and which share no symmetry."""
    forks = [{"NW", "NE", "S"}, {"NE", "SE", "W"}, {"SE", "SW", "N"}, {"SW", "NW", "E"}]
    corners = [set(cells) for cells in combinations(["NW", "NE", "SE", "SW"], 3)]
    lost = [rng.choice(forks), rng.choice(corners)]
    return map_from(lambda live: life(live) and live not in lost)


@pytest.mark.parametrize(
    "row",
    [row for row in table("wider-rules.tsv") if row["rule"].startswith(("MAP", "W"))],
    ids=lambda row: row["rule"][:12],
)
def test_known_results(row):
    later = hashlife.loads(row["start"], rule=row["rule"]).advance(int(row["generations"]))
    expected = hashlife.loads(row["end"], rule=row["rule"])
    assert later.population == int(row["population"])
    assert set(later) == set(expected.translate(*later.bounding_box[:2]))


@pytest.mark.parametrize("kind", KINDS)
def test_random_rules_on_every_engine(kernel, kind):
    rng = random.Random(kind)
    rule = KINDS[kind](rng)
    # The soup is too wide for a patch, and lies across the corners of leaves and tiles.
    cells = reference.soup(70, 5, rng.random(), -35, -2)
    expected = run_map(cells, 9, rule)
    assert expected
    for engine in ENGINES:
        hashlife.configure(engine=engine)
        start = Pattern.from_cells(cells, rule)
        assert set(start.advance(9)) == expected
        assert set(start.advance(3).advance(6)) == expected


@pytest.mark.parametrize("board", ["", *BOARDS, *VAST_BOARDS])
def test_random_rules_on_every_board(monkeypatch, board):
    rng = random.Random(board)
    cells = in_the_corners(board, rng) if board in VAST_BOARDS else filled(board, rng)
    for kind in ["Moore", rng.choice(list(KINDS)[1:])]:
        rule = KINDS[kind](rng) + board
        expected = run_map(cells, 5, rule)
        start = Pattern.from_cells(cells, rule)
        assert set(start.advance(5)) == expected, rule
        with monkeypatch.context() as patch:
            patch.setattr(dense, "fits", lambda *_: False)
            assert set(start.advance(5)) == expected, rule


@needs_golly
@pytest.mark.parametrize("board", ["", *BOARDS])
def test_random_rules_against_golly(tmp_path, board):
    rng = random.Random(board)
    for kind, make in KINDS.items():
        rule = make(rng) + board
        start = Pattern.from_cells(reference.soup(18, 18, rng.random(), -9, -9), rule)
        start.save(tmp_path / "start.rle")
        # Only Golly's HashLife writes positions, and only its QuickLife runs B0 and Wolfram rules.
        placed = kind not in ("B0", "Wolfram")
        end = tmp_path / ("end.mc" if placed else "end.rle")
        options = ["-a", "HashLife" if placed else "QuickLife", "-i", 1, "-o", end]
        bgolly(*options, "-m", 41, tmp_path / "start.rle")
        theirs = hashlife.load(end, rule="Life")
        ours = start.advance(41)
        if ours and not placed:
            theirs = theirs.translate(*ours.bounding_box[:2])
        assert set(ours) == set(theirs), rule


@pytest.mark.parametrize("kind", ["Moore", "hexagonal", "von Neumann", "Wolfram"])
@pytest.mark.parametrize("board", ["", ":T23,18", ":P23,18", ":K23*,18", ":S19"])
def test_more_states_on_top_of_random_rules(monkeypatch, kind, board):
    rng = random.Random(kind + board)
    text = KINDS[kind](rng)
    monkeypatch.setitem(ORDERS, 22, "NW N W C E S SE")  # as it is when states are added
    base = read_map(wolfram_as_map(int(text[1:])) if kind == "Wolfram" else text)
    marked = partial(extended_reference.next_in_super, base)
    fading = partial(extended_reference.next_in_generations, base, 5)
    endings = [("History", 7, marked), ("Super", 26, marked), ("/5", 5, fading)]
    for ending, states, next_state in endings[: 2 if kind == "Wolfram" else 3]:
        monkeypatch.setattr(extended_reference, "read_rule", lambda _, f=next_state: (base, f))
        places = extended_reference.rectangle(18, 18, -9, -9)
        cells = extended_reference.scatter(places, [0, 1] * 6 + [*range(states)], rng.random())
        rule = text + ending + board
        expected = extended_reference.run(cells, 4, rule)
        for engine in ("hashlife", "tiles"):
            hashlife.configure(engine=engine)
            assert listed(pattern_of(cells, rule).advance(4)) == expected, rule


def test_rule_30_draws_its_published_middle_column():
    later = Pattern.from_cells([(0, 0)], "W30").advance(21)
    column = "".join(str(int((0, y) in later)) for y in range(22))
    assert column == "1101110011000101100100"  # OEIS A051023


def test_rule_90_draws_sierpinskis_triangle():
    assert Pattern.from_cells([(0, 0)], "W90").advance(2**60 - 1).population == 3**60


@pytest.mark.parametrize("direction", reference.COMPASS)
def test_cells_that_all_drift_at_the_speed_of_light(direction):
    """Each cell copies one neighbour, so everything is a ship, and no mirror image is alike."""
    dx, dy = reference.COMPASS[direction]
    rule = map_from(lambda live: direction in live)
    soup = Pattern.from_cells(reference.soup(90, 90, 1, density=0.03), rule)
    for engine in ENGINES:
        hashlife.configure(engine=engine)
        assert set(soup.advance(5000)) == set(soup.translate(-5000 * dx, -5000 * dy))
    hashlife.configure()
    found = hashlife.identify(soup)
    assert (found.kind, found.period, found.displacement) == ("spaceship", 1, (-dx, -dy))


def test_the_symmetries_are_those_that_the_rule_keeps():
    def count(next_state, cells=9):
        return len(parse_rule(map_from(next_state, cells)).symmetries)

    assert set(parse_rule(map_from(life)).symmetries) == set(SQUARE_SYMMETRIES)
    assert set(parse_rule(map_from(life, 7)).symmetries) == set(HEXAGONAL_SYMMETRIES)
    assert count(lambda live: life(live) or live == {"N", "S"}) == 4
    assert count(lambda live: life(live) or live == {"N", "NE"}) == 1
    assert count(lambda live: life(live) or live in ({"N"}, {"W"}, {"SE"}), 7) == 6
    assert [len(parse_rule(rule).symmetries) for rule in ("W30", "W90")] == [1, 2]


def test_an_apgcode_keeps_an_orientation_that_works():
    """One of the four boats is no still life in this rule, so the others are different objects."""
    rule = map_from(lambda live: life(live) and live != {"C", "E", "S"})
    codes = set()
    for degrees in (0, 90, 180, 270):
        boat = hashlife.load("boat").rotate(degrees).with_rule(rule)
        if set(boat.advance(1)) == set(boat):
            code = hashlife.identify(boat).apgcode
            again = hashlife.load(code, rule=rule)
            assert set(again.advance(1)) == set(again)
            codes.add(code)
    assert len(codes) == 2  # the rule keeps one reflection, which swaps two of the three


def at_origin(cells):
    left, top, _, _ = reference.box(cells)
    return {(x - left, y - top) for x, y in cells}


@pytest.mark.parametrize("seed", range(2))
def test_a_search_counts_objects_that_work_as_their_codes_draw_them(seed):
    rule = lopsided_life(random.Random(seed))
    assert len(parse_rule(rule).symmetries) == 1
    findings = hashlife.search_soups(10, rule=rule, seed=seed, workers=1)
    census = Counter()
    for index in range(10):
        soup = hashlife.soup(16, seed=seed, index=index).with_rule(rule)
        census.update(hashlife.lifespan(soup).census)
    assert findings.census == census
    assert {"xp2_7", "xs4_33"} <= census.keys()
    for code in census:
        cells = set(hashlife.load(code, rule=rule))
        period = 1 if code.startswith("xs") else int(code[2 : code.index("_")])
        assert at_origin(run_map(cells, period, rule)) == at_origin(cells)


def test_streams_of_ships_in_a_rule_without_symmetry():
    out, back = traffic.two_way_tape(100, 8)
    scene = (out | back | hashlife.soup(40, seed=1)).with_rule(lopsided_life(random.Random(0)))
    hashlife.configure(engine="tiles")
    expected = scene.advance(1500)
    hashlife.configure(engine="streams")
    assert scene.advance(1500) == expected


@pytest.mark.parametrize(
    ("spelling", "is_hexagonal"),
    [
        *[(f"W{number}", False) for number in (0, 30, 60, 192, 252)],
        ("B3/S23", False),
        ("B2/S34H", True),
        ("34/2/4H", True),
        ("B2/S34HHistory", True),
        ("R2,C2,S3-4,B3,NH", True),
        ("R2,C2,S3-4,B3,NN", False),
    ],
)
def test_pictures_and_components_agree_on_which_grids_are_hexagonal(spelling, is_hexagonal):
    assert parse_rule(spelling).is_hexagonal == is_hexagonal
    # On a hexagonal grid, cells that meet at these corners do not touch.
    pair = hashlife.Pattern.from_cells([(0, 1), (1, 0)], rule=spelling)
    assert len(pair.components(distance=1)) == (2 if is_hexagonal else 1)
