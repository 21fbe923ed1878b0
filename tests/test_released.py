"""The pickles and checkpoints that each release wrote still open, and still work."""

import copy
import dataclasses
import io
import pickle
import shutil
import subprocess
import sys

import pytest
from PIL import Image

import hashlife
from hashlife.api.stored.pickles import FORMATS
from tests.support import DATA, reference, saved_soups
from tests.support.released import ERROR_CLASSES, OTHERS, PICTURES, VALUES
from tests.support.systems import needs_fork

RELEASED = DATA / "released"
RELEASES = sorted(folder.name for folder in RELEASED.iterdir())
MAKERS = VALUES | PICTURES | OTHERS


def samples(*names):
    """Runs a test on each of these values, as each release that could store it did, and afresh."""
    cases = [
        (release, name)
        for name in names
        for release in [*RELEASES, "today"]
        if release == "today" or (RELEASED / release / f"{name}.pickle").exists()
    ]
    return pytest.mark.parametrize(("release", "name"), cases)


def stored(release, name):
    if release == "today":
        return pickle.loads(pickle.dumps(MAKERS[name]()))
    return pickle.loads((RELEASED / release / f"{name}.pickle").read_bytes())


def formats_in(data):
    """The name and version of each value in a pickle, which may name nothing but our one entry."""
    found = set()

    class Lister(pickle.Unpickler):
        def find_class(self, module, name):
            assert (module, name) == ("hashlife", "_unpickle")
            return lambda name, version, *_: found.add((name, version))

    Lister(io.BytesIO(data)).load()
    return found


def test_every_sample_is_tested():
    assert {path.stem for path in RELEASED.glob("*/*.pickle")} == set(MAKERS)


def test_todays_version_of_every_format_has_a_sample():
    files = RELEASED.glob("named-*/*.pickle")
    sampled = set().union(*(formats_in(file.read_bytes()) for file in files))
    assert sampled >= {(name, format.version) for name, format in FORMATS.items()}


def test_every_public_class_has_a_format():
    classes = {name for name in hashlife.__all__ if isinstance(getattr(hashlife, name), type)}
    assert classes <= set(FORMATS)


@pytest.mark.parametrize("name", MAKERS)
def test_a_new_pickle_names_no_file(name):
    if "error" in name and "tblib.pickling_support" in sys.modules:
        pytest.skip("another test has imported Dask, which pickles all errors in its own way")
    assert formats_in(pickle.dumps(MAKERS[name]()))


@needs_fork
def test_each_class_opens_in_a_program_that_has_not_loaded_it():
    script = """if True:
        import os, sys
        from hashlife.api.stored.pickles import FORMATS, class_named
        for name in set(FORMATS) - {"Ant", "Pattern", "Rule"}:
            if not os.fork():
                assert class_named(name).__name__ == name
                os._exit(0)
            assert os.wait()[1] == 0
    """
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("fields", [("Box", 99, 0, 0, 1, 1), ("Unheard", 1)])
def test_a_pickle_from_a_newer_release_is_refused(fields):
    with pytest.raises(hashlife.HashlifeError, match="from a newer hashlife"):
        hashlife._unpickle(*fields)


@samples(*VALUES)
def test_a_value_equals_a_fresh_one(release, name):
    old = stored(release, name)
    fresh = VALUES[name]()
    assert type(old) is type(fresh)
    if (release, name) == ("8997371", "identity"):
        fresh = dataclasses.replace(fresh, emits=None)  # that release did not find it
    if name.startswith("fate") and release in ("8997371", "9fa6e2b", "named-1"):
        fresh = dataclasses.replace(fresh, initial_population=None)
    assert old == fresh
    assert repr(old) == repr(fresh)
    assert pickle.loads(pickle.dumps(old)) == fresh
    assert copy.deepcopy(old) == fresh


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(
    ("name", "generation", "title", "author"),
    [
        ("board", 9, "Acorn", "Charles Corderman"),
        ("far", 2**90, "Gosper glider gun", "Bill Gosper, 1970"),
    ],
)
def test_a_pattern_keeps_its_notes_and_runs_on(release, name, generation, title, author):
    old = stored(release, name)
    fresh = VALUES[name]()
    assert (old.generation, old.name, old.author) == (generation, title, author)
    assert old.comments == fresh.comments
    assert hash(old) == hash(fresh)
    assert old.advance(100) == fresh.advance(100)


@samples("ant", "ants")
def test_an_ant_walks_on(release, name):
    old = stored(release, name)
    fresh = VALUES[name]()
    assert (old.steps, old.highway) == (fresh.steps, fresh.highway)
    assert old.advance(1000) == fresh.advance(1000)


@pytest.mark.parametrize("release", RELEASES)
def test_the_small_values_keep_their_fields(release):
    box = stored(release, "box")
    assert (box.x, box.y, box.width, box.height) == (-(2**70), 5, 3, 3)
    position = stored(release, "position")
    assert (position.x, position.y, position.heading) == (-1, 1, "S")
    assert stored(release, "highway") == hashlife.Highway(
        onset=9977, period=104, displacement=(-2, 2)
    )
    assert stored(release, "ships") == hashlife.Ships("xq4_153", "c/4 diagonal", "SE", 1)
    assert stored(release, "findings-unsettled").unsettled[0].limit == "generations"


@samples("plot", "plots")
def test_a_plot_can_be_drawn(release, name):
    old = stored(release, name)
    fresh = VALUES[name]()
    assert old.csv() == fresh.csv()
    assert old.svg() == fresh.svg()


@samples(*PICTURES)
def test_a_picture_can_be_drawn(release, name):
    old = stored(release, name)
    fresh = PICTURES[name]()
    assert isinstance(old, hashlife.Picture)
    assert (old.size, old.region) == (fresh.size, fresh.region)
    assert old.png() == fresh.png()
    assert old.svg() == fresh.svg()
    assert old.text() == fresh.text()


@samples("ages-later")
def test_ages_keep_their_past(release, name):
    assert dict(stored(release, name)) == dict(OTHERS[name]())


@samples("trail")
def test_a_trail_keeps_its_past(release, name):
    old = stored(release, name)
    assert (old.length, old.pattern) == (4, hashlife.load("glider").advance(6))
    assert hashlife.draw(old).png() == hashlife.draw(OTHERS[name]()).png()


@samples("matches")
def test_matches_are_listed_as_before(release, name):
    assert list(stored(release, name)) == list(OTHERS[name]()) != []


@samples("callback-error")
def test_an_error_with_no_public_name(release, name):
    assert repr(stored(release, name)) == "CallbackError('the message')"


def test_an_error_keeps_its_notes_and_its_number():
    error = hashlife.FileError(2, "gone", "a.rle")
    error.add_note("while loading")
    opened = pickle.loads(pickle.dumps(error))
    assert (opened.errno, opened.filename, opened.__notes__) == (2, "a.rle", ["while loading"])


@samples("ages")
def test_ages_run_on(release, name):
    old = stored(release, name)
    assert (old.cap, old.pattern) == (7, hashlife.load("beacon"))
    assert dict(old.advance(20)) == dict(OTHERS["ages"]().advance(20))
    assert set(old.advance(3)) == reference.run(old.pattern, 3)


@samples("animation")
def test_an_animation_can_be_saved(release, name, tmp_path):
    old = stored(release, name)
    fresh = OTHERS["animation"]()
    assert (old.size, old.generations) == (fresh.size, (0, 1))
    old.save(tmp_path / "old.gif")
    with Image.open(tmp_path / "old.gif") as gif:
        assert (gif.size, gif.n_frames) == (fresh.size, 2)


@samples("errors")
def test_errors_keep_their_classes_and_messages(release, name):
    for error, class_name in zip(stored(release, name), ERROR_CLASSES, strict=True):
        assert type(error) is getattr(hashlife, class_name)
        assert str(error) == "the message"


@samples("parse-error")
def test_a_parse_error_keeps_its_place(release, name):
    old = stored(release, name)
    assert type(old) is hashlife.ParseError
    assert (old.line, old.column) == (2, 1)
    assert str(old) == f"{old.source}:2:1: {old.reason}"


@samples("status")
def test_the_status_of_a_search(release, name):
    old = stored(release, name)
    fresh = OTHERS["status"]()
    assert type(old) is type(fresh)
    assert (old.soups, old.best, old.unsettled) == (20, 2634, 0)
    assert old.rate > 0


@pytest.mark.parametrize("release", ["8997371", "9fa6e2b"])
def test_the_checkpoint_holds_its_search_and_resumes(release, tmp_path):
    file = shutil.copy(RELEASED / release / "checkpoint.json", tmp_path / "checkpoint.json")
    seen = []
    kept = hashlife.search_soups(200, top=3, checkpoint=file, progress=seen.append)
    assert seen == []  # No soup was run again.
    assert kept == hashlife.search_soups(200, seed=12, top=3)

    extended = hashlife.search_soups(260, top=3, checkpoint=file)
    assert extended == hashlife.search_soups(260, seed=12, top=3)
    assert saved_soups(file) == 260
