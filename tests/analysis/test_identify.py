import pytest

import hashlife
from hashlife import Identity, Pattern, identify
from hashlife.analysis.fate import populations, run
from hashlife.reports.objects import COMMON_NAMES
from hashlife.support import limits
from tests.support import table

OBJECTS = [row for row in table("objects.tsv") if row["class"] != "replicator"]


@pytest.mark.parametrize("row", OBJECTS, ids=lambda row: row["name"])
def test_known_objects(row):
    found = identify(hashlife.loads(row["rle"], rule=row["rule"]))
    if row["name"] in ("breeder 1", "spacefiller"):
        assert found == Identity("growing", growth_order=2)
    else:
        assert (found.kind, found.period) == (row["class"], int(row["period"]))
        assert found.displacement == (int(row["dx"]), int(row["dy"]))
        assert found.apgcode == (row["apgcode"] or None)


def test_a_sawtooth_is_not_said_to_grow(monkeypatch):
    """The replicator's mean population rises, but it is back to 24 cells again and again."""
    monkeypatch.setattr(populations, "_LONG_ENOUGH", 2**14)
    monkeypatch.setattr(run, "_WATCHED_WORK", 20_000)
    assert identify(hashlife.load("highlife-replicator"), limit=2**16) == Identity("unknown")


@pytest.mark.parametrize(
    "row", [row for row in OBJECTS if row["apgcode"]], ids=lambda row: row["name"]
)
def test_an_apgcode_is_the_same_from_any_phase_and_side(row):
    turned = hashlife.loads(row["rle"])[3].rotate(90).flip("x")
    assert turned.dumps("apgcode") == row["apgcode"] + "\n"
    assert hashlife.load(row["apgcode"]).dumps("apgcode") == row["apgcode"] + "\n"


@pytest.mark.parametrize("gap", [1, 2, 3, 4, 38, 39, 40, 41, 42, 43, 78, 200])
def test_gaps_of_any_width_survive_an_apgcode(gap):
    blocks = hashlife.loads(f"2o{gap}b2o$2o{gap}b2o{gap + 2}$2o$2o!")
    again = hashlife.load(blocks.dumps("apgcode").strip())
    assert (again.population, sorted(again.bounding_box[2:])) == (
        12,
        sorted(blocks.bounding_box[2:]),
    )


@pytest.mark.parametrize("code", COMMON_NAMES)
def test_named_codes_are_canonical(code):
    assert identify(hashlife.load(code)).apgcode == code


@pytest.mark.parametrize(
    ("name", "speed"),
    [
        ("glider", "c/4 diagonal"),
        ("lwss", "c/2 orthogonal"),
        ("sir-robin", "(2,1)c/6"),
        ("weekender", "2c/7 orthogonal"),
    ],
)
def test_speeds(name, speed):
    assert identify(hashlife.load(name)).speed == speed


def test_the_rest(monkeypatch):
    monkeypatch.setattr(limits, "STUDIED_POPULATION", 1_000_000)
    glider, acorn = hashlife.load("glider"), hashlife.load("acorn")
    assert identify(Pattern.from_cells([])) == Identity("empty")
    assert identify(acorn) == Identity("methuselah", lifespan=5206, final_population=633)
    assert identify(acorn, limit=5000) == Identity("unknown")
    assert identify(glider | glider.rotate(180).translate(-9, -9)) == Identity("unknown")
    assert identify(hashlife.loads("2o!", rule="B12/S")).kind == "growing"


def test_on_a_board_the_whole_board_is_the_object():
    glider = hashlife.load("glider")
    assert identify(glider.with_rule("B3/S23:T10,15")) == Identity("oscillator", 120, (0, 0))
    assert identify(hashlife.load("block").on_board(9, 9)) == Identity("still life", 1, (0, 0))
    assert identify(glider.on_board(9, 9)).kind == "methuselah"


def test_only_what_comes_back_has_an_apgcode():
    with pytest.raises(hashlife.ArgumentError, match="does not come back"):
        hashlife.load("acorn").dumps("apgcode")


def test_the_shuttles_are_those_of_catagolue():
    assert hashlife.name_of("xp30_w33z8kqrqk8zzzw33") == "cis-queen bee shuttle"
    assert hashlife.name_of("xp30_w33z8kqrqk8zzzx33") == "trans-queen bee shuttle"
    assert hashlife.name_of("xp46_033y133zzzckgsxsgkczz0cc") == "twin bees shuttle"
