import gzip
import zipfile
from pathlib import Path

import pytest

import hashlife

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["Gosper glider gun", "gosper-glider-gun", "GOSPER_GLIDER_GUN"])
def test_library_names(name):
    assert hashlife.load(name).name == "Gosper glider gun"


def test_a_file_comes_before_a_library_name_but_a_folder_does_not():
    Path("glider").write_text("3o!")
    Path("acorn").mkdir()
    assert (hashlife.load("glider").population, hashlife.load("acorn").population) == (3, 7)


@pytest.mark.parametrize(
    "text", ["bo$2bo$3o!", "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", "xq4_456"]
)
def test_inline_patterns(text):
    assert set(hashlife.load(text)) == GLIDER


def test_the_content_decides_the_format_and_the_compression():
    Path("misnamed.mc").write_bytes(gzip.compress(b".O\n..O\nOOO\n"))
    assert set(hashlife.load("misnamed.mc")) == GLIDER


@pytest.mark.parametrize("members", [[], ["glider.rle"]])
def test_a_zip_is_known_by_its_content(members):
    with zipfile.ZipFile("patterns.dat", "w") as archive:
        for name in members:
            archive.writestr(name, "3o!")
    if members:
        assert hashlife.load("patterns.dat").population == 3
    else:
        with pytest.raises(hashlife.FileError, match="this is a zip archive with no pattern"):
            hashlife.load("patterns.dat")


@pytest.mark.parametrize(
    ("note", "encoding"),
    [
        ("生命游戏 café", "utf-8"),
        ("生命游戏 café", "utf-8-sig"),
        ("生命游戏 café", "utf-16"),
        ("Ångström ½", "latin-1"),
        ("é", "latin-1"),
    ],
)
@pytest.mark.parametrize("rows", [1, 6_000_000])
def test_text_is_decoded_however_late_it_stops_being_ascii(note, encoding, rows):
    Path("late.rle").write_text(f"{'o$' * rows}!\n{note}", encoding=encoding)
    pattern = hashlife.load("late.rle")
    assert (pattern.population, pattern.comments) == (rows, (note,))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("glider.rle", "glider.rle: no such file$"),
        ("some/glider", "no such file$"),
        (Path("glider"), "cannot read: No such file"),
        ("gosper gun", "Did you mean gosper-glider-gun"),
        ("acron", "Did you mean acorn"),
        ("bo$2bo$3o", "must end in '!'"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds no cells"),
        (".", "a folder"),
        ("x" * 5000, "no such file"),
        ("", "no such file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_found(source, message):
    with pytest.raises(hashlife.FileError, match=message):
        hashlife.load(source)
