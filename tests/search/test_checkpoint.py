import json
import shutil

import pytest

from hashlife import ArgumentError, FileError, search_soups
from tests.support import DATA


class StopError(Exception):
    pass


@pytest.fixture
def file(tmp_path):
    """Holds 100 soups of seed 1, with a limit of 2000."""
    return shutil.copy(DATA / "search-v1.json", tmp_path / "search.json")


def test_version_1_is_resumed_and_extended(file):
    assert search_soups(150, limit=2000, checkpoint=file) == search_soups(150, seed=1, limit=2000)
    assert json.loads(file.read_text())["tally"]["soups"] == 150


@pytest.mark.parametrize("soups", [60, 80])
def test_an_older_hexagonal_census_is_merged(tmp_path, soups):
    """The file counts the domino as 128 of xp2_3 and 69 of xp2_12."""
    file = shutil.copy(DATA / "search-v1-hexagonal.json", tmp_path / "search.json")
    options = {"rule": "B2/S34H", "top": 3, "workers": 1}
    resumed = search_soups(soups, checkpoint=file, **options)
    assert resumed == search_soups(soups, seed=1, **options)
    assert "xp2_12" not in resumed.census
    assert resumed.census["xp2_3"] >= 128 + 69


def test_soups_that_are_done_are_not_run_again(file):
    seen = []
    assert search_soups(100, limit=2000, checkpoint=file, progress=seen.append).soups == 100
    assert seen == []


@pytest.mark.parametrize("name", ["new.json", "new.json.gz"])
def test_stopping_saves_all_that_was_reported(tmp_path, name):
    seen = []

    def stop(status):
        seen.append(status.soups)
        if status.soups > 50:
            raise StopError

    with pytest.raises(StopError):
        search_soups(10**30, checkpoint=tmp_path / name, progress=stop)
    found = search_soups(seen[-1], checkpoint=tmp_path / name, progress=stop)
    assert found == search_soups(seen[-1], seed=found.seed)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, "seed 1, not 2"),
        ({"size": (16, 8)}, "height 16, not 8"),
        ({"density": 0.25}, "density 0.5, not 0.25"),
        ({"symmetry": "C2"}, "symmetry C1, not C2"),
        ({"rule": "HighLife"}, "rule B3/S23, not B36/S23"),
        ({"limit": None}, "limit 2000, not default"),
        ({"top": 11}, "top 10, not 11"),
        ({"soups": 99}, "already has 100 soups"),
    ],
)
def test_other_settings_are_refused(file, change, message):
    before = file.read_bytes()
    with pytest.raises(ArgumentError, match=message):
        search_soups(**{"soups": 200, "limit": 2000} | change, checkpoint=file)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: text.replace('"soups": 100', '"soups": 101'), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 4'), "newer"),
        (lambda text: "x = 3, y = 1\n3o!\n", "not a search checkpoint"),
        (lambda text: "[" * 100_000, "not a search checkpoint"),
    ],
)
def test_a_bad_file_is_refused_and_kept(file, spoil, message):
    file.write_text(text := spoil(file.read_text()))
    with pytest.raises(FileError, match=message):
        search_soups(200, limit=2000, checkpoint=file)
    assert file.read_text() == text


def test_a_place_that_cannot_be_written_is_found_at_once(tmp_path):
    with pytest.raises(FileError, match="cannot write"):
        search_soups(10**30, checkpoint=tmp_path / "missing" / "search.json")
