"""Thousands of other people's files: LifeWiki's collections, and Golly's."""

import re
import warnings
import zipfile
from functools import cache

import pytest

import hashlife
from hashlife.support import limits
from tests.support import needs_corpus, table
from tests.support.external import CORPUS

pytestmark = pytest.mark.filterwarnings("ignore::hashlife.HashlifeWarning")

HAS_STATE_6 = "uniquefatherproblemsolved.rle"
UNLIKE_THEIR_TWINS = {
    "45degreemwsstog",
    "heavyweightvolcano",
    "prepulsarshuttle29v2",
    "totalperiodic",
    "twoglidermess",
}


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    """Loads every file of an archive, once."""

    @cache
    def load(name):
        folder = tmp_path_factory.mktemp("corpus")
        with zipfile.ZipFile(CORPUS / name) as archive, warnings.catch_warnings(action="ignore"):
            archive.extractall(folder)
            return {path.name: hashlife.load(path) for path in folder.iterdir()}

    return load


def without_markings(pattern):
    """The live cells of a History or Super pattern, under the rule that they follow."""
    if not re.search("History|Super", str(pattern.rule)):
        return pattern
    return hashlife.loads(pattern.dumps("rle"), markings=False)


def shape(pattern):
    x, y, _, _ = pattern.bounding_box or (0, 0, 0, 0)
    return pattern.with_rule("Life").translate(-x, -y)


@needs_corpus
def test_populations_are_gollys(collection):
    patterns = collection("lifewiki.zip")
    assert patterns[HAS_STATE_6].layer(6)
    rows = [row for row in table(CORPUS / "populations.tsv") if row["file"] != HAS_STATE_6]
    assert len(rows) > 4900
    for row in rows:
        live = without_markings(patterns[row["file"]])  # The table counts only live cells.
        found = [live[count].population for count in (0, 1, 100)]
        assert found == [int(row[key]) for key in ("pop0", "pop1", "pop100")], row["file"]


@needs_corpus
def test_plaintext_files_have_the_shape_of_their_twins(collection):
    patterns = collection("lifewiki.zip")
    stems = {name.removesuffix(".cells") for name in patterns if name.endswith(".cells")}
    twins = {stem for stem in stems if f"{stem}.rle" in patterns}
    assert len(twins) > 3000
    assert {
        stem for stem in twins if shape(patterns[f"{stem}.cells"]) != shape(patterns[f"{stem}.rle"])
    } == UNLIKE_THEIR_TWINS


@needs_corpus
@pytest.mark.parametrize("archive", ["lifewiki.zip", "life10x.zip"])
@pytest.mark.parametrize(("third", "format"), list(enumerate(["rle", "macrocell", "plaintext"])))
def test_round_trips(collection, archive, third, format):
    """Each format takes a third of the files. Most patterns are in two or three of those."""
    patterns = collection(archive)
    assert len(patterns) > 1300
    for name in sorted(patterns)[third::3]:
        pattern = patterns[name]
        _, _, width, height = pattern.bounding_box or (0, 0, 0, 0)
        fits_plaintext = (width + 1) * height <= limits.GRID_CELLS and name != HAS_STATE_6
        if format == "plaintext" and not fits_plaintext:
            continue
        again = hashlife.loads(pattern.dumps(format))
        if format == "plaintext":
            pattern = without_markings(pattern)
        assert (again.name, again.author) == (pattern.name, pattern.author), name
        assert (again.rule, again.comments) == (pattern.rule, pattern.comments), name
        assert shape(again) == shape(pattern) if format == "plaintext" else again == pattern, name
