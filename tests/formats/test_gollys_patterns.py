"""Every pattern file that comes with Golly has bgolly's cells and states 100 generations on."""

import re
import zipfile
from collections import Counter

import pytest

import hashlife
from hashlife.api.pattern import configuration_of
from hashlife.rules.tables import finding
from hashlife.support.files import read_file
from tests.support import GOLLY, bgolly, needs_golly, needs_golly_files

pytestmark = [
    needs_golly,
    needs_golly_files,
    pytest.mark.filterwarnings("ignore::hashlife.HashlifeWarning"),
]

FOLDER = GOLLY / "Patterns"
FILES = sorted(path for path in FOLDER.rglob("*") if path.is_file())

ALGORITHMS = {
    "Generations": "Generations",
    "History": "RuleLoader",
    "Larger than Life": "Larger than Life",
    "rule table": "RuleLoader",
}


def why_left_out(path):
    """What the refusal of a file must name, or None if the file must run."""
    if path.suffix in (".lua", ".py"):
        return "script"
    text = read_file(path)
    found = re.search(r"(?:rule = |#R )(JvN29|Nobili32|Hutton32)", text)
    return found and found[1]


def short_name(path):
    return str(path.relative_to(FOLDER))


def test_the_collection_is_there():
    assert len(FILES) > 300


@pytest.mark.filterwarnings("ignore:.*passed over")
@pytest.mark.parametrize("path", [path for path in FILES if path.suffix == ".zip"], ids=short_name)
def test_a_zip_gives_what_its_files_do(path, tmp_path):
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path)

    def patterns_in(source):
        errors = []
        patterns = hashlife.load_all(source, on_error=errors.append)
        return Counter(pattern.dumps("macrocell") for pattern in patterns), len(errors)

    zipped = patterns_in(path)
    # A table serves the whole of its zip, but only its own folder.
    with finding.also_in(table.parent for table in tmp_path.rglob("*.rule")):
        unpacked = patterns_in(tmp_path)
    assert zipped == unpacked


@pytest.mark.parametrize("path", [path for path in FILES if path.suffix != ".zip"], ids=short_name)
def test_a_file_runs_as_in_golly_or_is_refused_by_name(path, tmp_path):
    if name := why_left_out(path):
        with pytest.raises(hashlife.HashlifeError) as caught:
            hashlife.load(path).advance(100)
        assert name in str(caught.value).replace(str(path), "")
        return
    start = hashlife.load(f"{path}#1")  # Of several patterns, Golly reads the first.
    assert hashlife.loads(start.dumps("macrocell")) == start
    ours = start.advance(100)

    rule = configuration_of(start).rule
    algorithm = ALGORITHMS.get(rule.family, "QuickLife" if rule.alternates else "HashLife")
    # bgolly writes a position only in a macrocell, which two of its algorithms cannot write.
    is_placed = algorithm not in ("QuickLife", "Larger than Life")
    end = tmp_path / ("end.mc" if is_placed else "end.rle")
    options = ["-q", "-q", "-a", algorithm, "-s", f"{GOLLY}/Rules/", "-o", end]
    bgolly(*options, "-m", ours.generation, path)
    if is_placed:
        assert ours == hashlife.load(end)
    else:
        theirs = hashlife.load(end, rule=str(rule.on(None)))
        x, y, _, _ = ours.bounding_box or (0, 0, 0, 0)
        assert ours.with_rule(theirs.rule) == theirs.translate(x, y)
