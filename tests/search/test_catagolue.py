"""Text seeds give Catagolue's soups. The soups in catagolue-soups.tsv are from lifelib."""

import pytest

import hashlife
from hashlife import ArgumentError, LimitError, search_soups, soup
from hashlife.cells.catagolue import SYMMETRIES, CatagolueSoups
from tests.support import records, table

SOUPS = table("catagolue-soups.tsv")


def shape(pattern):
    x, y, _, _ = pattern.bounding_box
    return pattern.translate(-x, -y)


@pytest.mark.parametrize("row", SOUPS, ids=lambda row: f"{row['seed']}-{row['symmetry']}")
def test_a_soup_equals_lifelibs(row):
    ours = soup(seed=row["seed"], index=int(row["index"]), symmetry=row["symmetry"])
    assert shape(ours) == shape(hashlife.loads(row["rle"]))


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_every_symmetry_has_a_gpu_name_and_can_be_inflated(symmetry):
    plain = set(soup(seed="k_life", symmetry=symmetry))
    name = symmetry.replace("C", "G").replace("D", "H")
    for inflations in range(4):
        side = range(2**inflations)
        cells = {
            (x * len(side) + i, y * len(side) + j) for x, y in plain for i in side for j in side
        }
        assert set(soup(seed="k_life", symmetry="i" * inflations + name)) == cells


def test_the_command_takes_every_spelling(cli):
    cli("soup", "--seed", "k_wildsoup", "--index", 41, "--symmetry", "G1", "-o", "soup.rle")
    written = hashlife.load("soup.rle")
    assert (written.population, written.advance(100).population) == (126, 54)
    assert cli("soup", "--symmetry", "G3").exit_code == 2


def test_every_symmetry_has_a_sample():
    assert {row["symmetry"] for row in SOUPS} >= set(SYMMETRIES)


@pytest.mark.parametrize("symmetry", [*SYMMETRIES, "iG1", "iiD2_+1_gO1s1", "iH8_1"])
def test_the_soups_fill_their_size_and_match_their_bitmaps(symmetry):
    soups = CatagolueSoups("k_life", symmetry)
    seen = set()
    for index in range(20):
        bitmap = soups.bitmap(index)
        assert len(bitmap) == soups.stride * soups.height
        cells = {
            (x, y)
            for y in range(soups.height)
            for x in range(8 * soups.stride)
            if bitmap[y * soups.stride + x // 8] >> x % 8 & 1
        }
        assert cells == set(soups.cells(index))
        seen |= cells
    assert hashlife.Pattern.from_cells(seen).bounding_box == (0, 0, soups.width, soups.height)


def test_the_census_of_twenty_thousand_soups():
    truth = {row["apgcode"]: int(row["count"]) for row in table("census.tsv")}
    assert search_soups(20_000, seed="k_life").census == truth


@pytest.mark.parametrize(
    ("symmetry", "size"), [("C2_2", (32, 31)), ("8x32", (32, 8)), ("iG1", (32, 32))]
)
def test_a_search_names_its_soups_and_they_can_be_made_again(symmetry, size):
    found = search_soups(20, seed="k_life", symmetry=symmetry, limit=500, workers=1)
    assert (found.seed, found.size, found.density) == ("k_life", size, 0.5)
    assert found.longest
    assert found.unsettled
    for one in (*found.longest, *found.rare, *found.unsettled):
        assert one.soup_id == f"k_life{one.index}"
        again = soup(found.size, seed=found.seed, index=one.index, symmetry=found.symmetry)
        assert shape(hashlife.loads(one.rle)) == shape(again)


@pytest.mark.parametrize(("text", "number"), [("007", 7), ("1e3", 1000), (" 2^10-1", 1023)])
def test_text_that_is_a_count_is_that_number(cli, text, number):
    assert soup(seed=text) == soup(16, seed=number)
    (record,) = records(cli("soup", "--seed", text, "--json"))
    assert (record["seed"], record["soup_id"]) == (number, None)


@pytest.mark.parametrize("seed", ["e3", "0x10", "7a", "٣"])
def test_anything_else_is_text(cli, seed):
    (record,) = records(cli("soup", "--seed", seed, "--index", 5, "--json"))
    assert (record["seed"], record["soup_id"]) == (seed, f"{seed}5")


def test_the_name_is_in_the_file_and_in_the_table(cli):
    written = cli("soup", "--seed", "k_life", "--index", 7, "--symmetry", "D8_1", "-o", "-").stdout
    assert hashlife.loads(written).comments == ("Catagolue's soup k_life7, symmetry D8_1",)
    assert "generations: soup k_life0\n" in cli("search", "--soups", 1, "--seed", "k_life").stdout


def test_a_soup_is_centred_on_a_board():
    on_board = soup(seed="k_life", symmetry="8x32", rule="B3/S23:T32,8")
    assert set(on_board) == set(soup(seed="k_life", symmetry="8x32").translate(-16, -4))


def test_a_symmetry_of_catagolue_draws_a_text_seed(tmp_path):
    options = {"symmetry": "D8_1", "checkpoint": tmp_path / "search.json", "workers": 1}
    first = search_soups(2, **options)
    assert isinstance(first.seed, str)
    assert search_soups(4, **options) == search_soups(4, seed=first.seed, symmetry="D8_1")


@pytest.mark.parametrize("function", [soup, lambda **options: search_soups(1, **options)])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": ""}, "empty"),
        ({"seed": "-1"}, "cannot be negative"),
        ({"seed": "1.5"}, "not a count"),
        ({"seed": "k\nlife"}, "cannot be printed"),
        ({"seed": "\x1b[2J"}, "cannot be printed"),
        ({"seed": "k\udcff"}, "cannot be printed"),
        ({"seed": "k" * 201}, "at most 200 characters"),
        ({"seed": b"k_life"}, "must be an integer"),
        ({"seed": "k_life", "size": 20}, "always 16x16"),
        ({"seed": "k_life", "size": 32, "symmetry": "D8_1"}, "always 31x31"),
        ({"seed": "k_life", "density": 0.4}, "density 0.5"),
        ({"seed": "k_life", "symmetry": "D8"}, "D8 must be D8_1 or D8_4"),
        ({"seed": "k_life", "symmetry": "C3"}, "'C3' is not a symmetry.* C1, C2_1"),
        ({"seed": "k_life", "symmetry": "ii"}, "not a symmetry"),
        ({"seed": "k_life", "symmetry": "i" * 9 + "C1"}, "at most 16,777,216 cells"),
        ({"seed": 1, "symmetry": "iC1"}, "need a text seed"),
        ({"seed": 1, "symmetry": "D8_1"}, "need a text seed"),
    ],
)
def test_bad_arguments(function, options, message):
    with pytest.raises((ArgumentError, LimitError), match=message) as raised:
        function(**options)
    assert str(raised.value).isprintable()
