import gzip
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hashlife
from hashlife import Pattern
from hashlife.support import limits
from tests.support import reference
from tests.support.systems import needs_links, needs_modes

# test_misreading.py covers these warnings.
pytestmark = pytest.mark.filterwarnings("ignore:Golly ")

FORMATS = ["rle", "plaintext", "macrocell", "life105", "life106"]

EXPECTED = {
    "rle": "#CXRLE Pos=1,1 Gen=4\n#N N\n#O A\n#C C\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
    "plaintext": "!Name: N\n!Author: A\n!C\n!Rule: B36/S23\n!Generation: 4\n!Position: 1,1\n"
    ".O.\n..O\nOOO\n",
    "macrocell": "[M2] (hashlife)\n#R B36/S23\n#G 4\n#N N\n#O A\n#C C\n"
    "..*$...*$.***$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3\n",
    "life105": "#Life 1.05\n#D Name: N\n#D Author: A\n#D C\n#D Generation: 4\n#R 23/36\n"
    "#P 1 1\n.*.\n..*\n***\n",
    "life106": "#Life 1.06\n#D Name: N\n#D Author: A\n#D C\n#D Generation: \U0001d7fa\n"
    "#R 23/36\n2 1\n3 2\n1 3\n2 3\n3 3\n",
}


@pytest.mark.parametrize("format", FORMATS)
def test_the_text_of_each_format(format):
    glider = hashlife.load("glider", rule="HighLife")[4].with_notes(
        name="N", author="A", comments="C"
    )
    assert glider.dumps(format) == EXPECTED[format]
    assert hashlife.loads(EXPECTED[format]).population == 5


@pytest.mark.parametrize("format", FORMATS)
@given(st.integers(0, 90), st.integers(0, 90), st.floats(0, 1), st.integers(-(10**17), 10**17))
def test_round_trips(format, width, height, density, position):
    cells = reference.soup(width, height, 1, position, -position // 3, density)
    pattern = Pattern.from_cells(cells, "B2-a/S12")
    back = hashlife.loads(pattern.dumps(format))
    assert (set(back), back.rule) == (cells, "B2-a/S12")


@pytest.mark.parametrize("format", ["rle", "macrocell", "plaintext", "life105"])
def test_positions_and_generations_of_any_size_survive(format):
    far = hashlife.load("glider")[10**5000]
    back = hashlife.loads(far.dumps(format))
    assert (back, back.generation) == (far, 10**5000)


@pytest.mark.parametrize(
    ("rle", "text"),
    [("bo$2bo$3o!", "0,1,0\n0,0,1\n1,1,1\n"), ("2o$bo!", "1,1,0\n0,1,0\n"), ("b!", "0\n")],
)
def test_the_text_of_a_grid(tmp_path, rle, text):
    hashlife.load(rle).with_notes(name="N").save(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == text


@given(st.integers(0, 12), st.integers(0, 12), st.floats(0, 1), st.integers(0, 99))
def test_a_grid_is_read_back(width, height, density, seed):
    pattern = Pattern.from_cells(reference.soup(width, height, seed, density=density))
    x, y, _, _ = pattern.bounding_box or (0, 0, 0, 0)
    assert hashlife.loads(pattern.dumps("grid")).translate(x, y) == pattern


RUN_LENGTHS = st.integers(1, 12) | st.sampled_from([31, 32, 33, 64, 100, 1000])


@given(st.lists(st.lists(RUN_LENGTHS, min_size=1, max_size=40), min_size=1, max_size=40), st.data())
def test_rle_has_the_longest_runs_and_is_read_however_it_is_wrapped(rows, data):
    cells, items = set(), []
    for y, lengths in enumerate(rows):
        x = 0
        for index, length in enumerate([*lengths, 1] if len(lengths) % 2 == y % 2 else lengths):
            live = index % 2 == y % 2
            cells.update((x + i, y) for i in range(length * live))
            items.append(f"{length if length > 1 else ''}{'bo'[live]}")
            x += length
        items.append("$")
    text = "".join(items[:-1]) + "!"
    assert Pattern.from_cells(cells).dumps().split("B3/S23\n")[1].replace("\n", "") == text
    width = data.draw(st.integers(1, 80))
    lines = [text[at : at + width] for at in range(0, len(text), width)]
    assert set(hashlife.loads("x = 0, y = 0\n" + "\n".join(lines))) == cells


def test_rle_lines_are_short_and_break_between_items():
    body = Pattern.from_cells(reference.soup(900, 40, 1, density=0.1)).dumps().split("B3/S23\n")[1]
    assert all(60 < len(line) <= 70 and line[-1] in "bo$" for line in body.splitlines()[:-1])


@pytest.mark.parametrize("format", FORMATS)
def test_notes_cannot_become_anything_else(format):
    comments = ["Rule: B2/S", "Name: fake", "Generation: 3", "XRLE Pos=9,9", "", "  indented"]
    attack = "x\nx = 1, y = 1, rule = B2/S\r5o!\u2028OO\x85\x1b[2J\x9b\ud800"
    blinker = Pattern.from_cells([(0, 0), (1, 0), (2, 0)])
    text = blinker.with_notes(author=attack, comments=[*comments, attack]).dumps(format)
    back = hashlife.loads(text)
    assert (back, back.generation, back.name) == (blinker, 0, None)
    assert list(back.comments[: len(comments)]) == comments
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize("format", ["rle", "plaintext", "life105", "life106", "grid"])
@pytest.mark.parametrize("exponent", [40, 100])
def test_what_is_too_large_is_refused_and_points_to_macrocell(format, exponent):
    with pytest.raises(hashlife.LimitError, match=r"too large.*\.mc"):
        hashlife.load("gosper-glider-gun")[2**exponent].dumps(format)


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.mc", "a.lif", "A.RLE.GZ", "a.mc.gz"])
def test_saving(tmp_path, name):
    acorn = hashlife.load("acorn")
    acorn.save(tmp_path / name)
    assert hashlife.load(tmp_path / name) == acorn
    assert ((tmp_path / name).read_bytes()[:2] == b"\x1f\x8b") == name.lower().endswith(".gz")
    assert os.listdir(tmp_path) == [name]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def write_half(*_):
        yield b"OO"
        raise OSError(28, "No space left on device")

    (tmp_path / "a.rle").write_text("3o!")
    monkeypatch.setattr("hashlife.formats.shared.writing.Content.pieces", write_half)
    with pytest.raises(hashlife.FileError, match="No space left"):
        hashlife.load("acorn").save(tmp_path / "a.rle")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["3o!"]


@needs_links
@needs_modes
def test_saving_keeps_links_and_permissions(tmp_path):
    (tmp_path / "a.rle").touch(0o600)
    (tmp_path / "link.rle").symlink_to("a.rle")
    hashlife.load("acorn").save(tmp_path / "link.rle")
    assert hashlife.load(tmp_path / "a.rle").population == 7
    assert (tmp_path / "a.rle").stat().st_mode & 0o777 == 0o600


def test_the_file_size_limit_holds_in_every_direction(tmp_path, monkeypatch):
    soup = Pattern.from_cells(reference.soup(100, 100, 1))
    soup.save(tmp_path / "large.rle")
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(b"o" * 100_000))
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    for name in ("large.rle", "bomb.gz"):
        with pytest.raises(hashlife.LimitError, match="may be at most"):
            hashlife.load(tmp_path / name)
    for format in FORMATS:
        with pytest.raises(hashlife.LimitError, match="would be over"):
            soup.dumps(format)


@pytest.mark.parametrize(
    "data",
    [gzip.compress(b"3o!")[:-6], b"\x1f\x8bnonsense", bytes(range(256))],
    # Named, since gzip's bytes hold the time and parallel workers must agree on a test's name.
    ids=["cut short", "bad header", "not text"],
)
def test_damaged_files(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(hashlife.FileError):
        hashlife.load(tmp_path / "file")
