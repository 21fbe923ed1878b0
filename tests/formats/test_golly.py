"""bgolly reads what we write, and we read what it writes."""

import re

import pytest

import hashlife
from hashlife import Pattern
from tests.support import bgolly, needs_golly, reference

pytestmark = needs_golly


@pytest.mark.parametrize("name", ["a.rle", "a.rle.gz", "a.mc", "a.mc.gz", "a.lif"])
@pytest.mark.parametrize("corner", [(0, 0), (-37, 101), (100_000, -100_000)])
def test_positions_rules_and_generations_cross_over(tmp_path, name, corner):
    cells = reference.soup(40, 30, 1, *corner)
    ours = Pattern.from_cells(cells, "B36/S23")[7].with_notes(name="N", author="A", comments="C")
    ours.save(tmp_path / name, "life105" if name == "a.lif" else None)
    start = 0 if name == "a.lif" else 7  # Golly does not read our comment with the generation
    bgolly("-a", "HashLife", "-m", start + 10, "-i", 1, "-o", tmp_path / "b.mc", tmp_path / name)
    theirs = hashlife.load(tmp_path / "b.mc")
    assert set(theirs) == reference.run(cells, 17, (3, 6), (2, 3))
    assert (theirs.rule, theirs.generation) == ("B36/S23", start + 10)


def test_our_macrocell_coordinates_are_gollys(tmp_path):
    """An RLE's position is explicit, so this cannot pass by reading and writing equally wrongly."""
    (tmp_path / "a.rle").write_text("#CXRLE Pos=-5,7\nx = 2, y = 2, rule = B3/S23\n2o$2o!")
    bgolly("-a", "HashLife", "-m", 1, "-o", tmp_path / "b.mc", tmp_path / "a.rle")
    assert set(hashlife.load(tmp_path / "b.mc")) == {(-5, 7), (-4, 7), (-5, 8), (-4, 8)}


def test_plaintext_out_and_rle_back(tmp_path):
    acorn = hashlife.load("acorn")
    acorn.save(tmp_path / "a.cells")
    bgolly("-m", 500, "-i", 500, "-o", tmp_path / "b.rle", tmp_path / "a.cells")
    later = acorn[500]
    assert hashlife.load(tmp_path / "b.rle").translate(*later.bounding_box[:2]) == later


@pytest.mark.filterwarnings("ignore:Golly takes a generation")
@pytest.mark.parametrize("format", ["rle", "macrocell", "plaintext", "life105", "life106"])
def test_long_notes_and_generations_are_not_taken_for_cells(tmp_path, format):
    long = "bob took 2 O.O looks * é. " * 1500
    block = hashlife.load("block")[10**25_000].translate(3, 4)
    block.with_notes(name=long, author=long, comments=long).save(tmp_path / "a", format)
    bgolly("-a", "HashLife", "-m", 0, "-o", tmp_path / "b.rle", tmp_path / "a")
    assert set(hashlife.load(tmp_path / "b.rle")) == {(0, 0), (1, 0), (0, 1), (1, 1)}


def test_the_blocks_of_a_wide_life_105_file(tmp_path):
    wide = Pattern.from_cells([(x, x % 7) for x in range(-30_000, 30_000, 997)])
    wide.save(tmp_path / "a.lif", "life105")
    bgolly("-a", "HashLife", "-m", 0, "-o", tmp_path / "b.mc", tmp_path / "a.lif")
    assert hashlife.load(tmp_path / "b.mc") == wide


def test_a_huge_macrocell(tmp_path):
    far = hashlife.load("gosper-glider-gun")[2**100]
    far.save(tmp_path / "a.mc")
    output = bgolly("-a", "HashLife", "-m", 2**100 + 1, "-o", tmp_path / "b.mc", tmp_path / "a.mc")
    assert f"{far.population:,}" in re.split(r"\s", output)
    assert hashlife.load(tmp_path / "b.mc") == far[1]


@pytest.mark.parametrize(
    "board", ["", "#BOARD 20x10\n#WRAP 1\n", "#BOARD 9x7\n#WRAP 0\n", "#BOARD 8x12\n"]
)
def test_mcell_cells_and_boards_are_gollys(tmp_path, board):
    text = f"#MCell 4.20\n#GAME Life\n#RULE 23/36\n{board}#L $.2A.A$.A..A$\n#L ..2A\n"
    (tmp_path / "a.mcl").write_text(text)
    bgolly("-a", "HashLife", "-m", 0, "-o", tmp_path / "b.mc", tmp_path / "a.mcl")
    assert hashlife.load(tmp_path / "a.mcl") == hashlife.load(tmp_path / "b.mc")


def test_a_timeline_that_golly_wrote(tmp_path):
    glider = hashlife.load("glider")
    glider.save(tmp_path / "a.rle")
    bgolly("-a", "HashLife", "-t", "-m", 16, "-i", 4, "-o", tmp_path / "b.mc", tmp_path / "a.rle")
    assert hashlife.load(f"{tmp_path}/b.mc#1") == glider
    loaded = hashlife.load(f"{tmp_path}/b.mc#5")
    assert (loaded, loaded.generation) == (glider[16], 16)
