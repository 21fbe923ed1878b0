"""The pickles and the checkpoint that version 0.1.0 wrote still open, and still work."""

import dataclasses
import pickle
import shutil

import pytest
from PIL import Image

import hashlife
from tests.support import DATA, reference, saved_soups
from tests.support.released import ERROR_CLASSES, OTHERS, PICTURES, VALUES

RELEASED = DATA / "released"


def stored(name):
    return pickle.loads((RELEASED / f"{name}.pickle").read_bytes())


def test_every_sample_is_tested():
    tested = {f"{name}.pickle" for name in VALUES | PICTURES | OTHERS} | {"checkpoint.json"}
    assert {path.name for path in RELEASED.iterdir()} == tested


@pytest.mark.parametrize("name", VALUES)
def test_a_value_equals_a_fresh_one(name):
    old = stored(name)
    fresh = VALUES[name]()
    assert type(old) is type(fresh)
    if name == "identity":
        fresh = dataclasses.replace(fresh, emits=None)  # that release did not find it
    assert old == fresh
    assert repr(old) == repr(fresh)
    assert pickle.loads(pickle.dumps(old)) == fresh


@pytest.mark.parametrize(
    ("name", "generation", "title", "author"),
    [
        ("board", 9, "Acorn", "Charles Corderman"),
        ("far", 2**90, "Gosper glider gun", "Bill Gosper, 1970"),
    ],
)
def test_a_pattern_keeps_what_equality_ignores_and_runs_on(name, generation, title, author):
    old = stored(name)
    fresh = VALUES[name]()
    assert (old.generation, old.name, old.author) == (generation, title, author)
    assert old.comments == fresh.comments
    assert hash(old) == hash(fresh)
    assert old.advance(100) == fresh.advance(100)


@pytest.mark.parametrize("name", ["ant", "ants"])
def test_an_ant_walks_on(name):
    old = stored(name)
    fresh = VALUES[name]()
    assert (old.steps, old.highway) == (fresh.steps, fresh.highway)
    assert old.advance(1000) == fresh.advance(1000)


def test_the_small_values_keep_their_fields():
    box = stored("box")
    assert (box.x, box.y, box.width, box.height) == (-(2**70), 5, 3, 3)
    position = stored("position")
    assert (position.x, position.y, position.heading) == (-1, 1, "S")
    assert stored("highway") == hashlife.Highway(onset=9977, period=104, displacement=(-2, 2))
    assert stored("ships") == hashlife.Ships("xq4_153", "c/4 diagonal", "SE", 1)
    assert stored("findings-unsettled").unsettled[0].limit == "generations"


def test_a_plot_can_be_drawn():
    old = stored("plot")
    fresh = VALUES["plot"]()
    assert old.csv() == fresh.csv()
    assert old.svg() == fresh.svg()


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_can_be_drawn(name):
    old = stored(name)
    fresh = PICTURES[name]()
    assert isinstance(old, hashlife.Picture)
    assert (old.size, old.region) == (fresh.size, fresh.region)
    assert old.png() == fresh.png()
    assert old.svg() == fresh.svg()
    assert old.text() == fresh.text()


def test_ages_run_on():
    old = stored("ages")
    assert (old.cap, old.pattern) == (7, hashlife.load("beacon"))
    assert dict(old.advance(20)) == dict(OTHERS["ages"]().advance(20))
    assert set(old.advance(3)) == reference.run(old.pattern, 3)


def test_an_animation_can_be_saved(tmp_path):
    old = stored("animation")
    fresh = OTHERS["animation"]()
    assert (old.size, old.generations) == (fresh.size, (0, 1))
    old.save(tmp_path / "old.gif")
    with Image.open(tmp_path / "old.gif") as gif:
        assert (gif.size, gif.n_frames) == (fresh.size, 2)


def test_errors_keep_their_classes_and_messages():
    for error, name in zip(stored("errors"), ERROR_CLASSES, strict=True):
        assert type(error) is getattr(hashlife, name)
        assert str(error) == "the message"


def test_a_parse_error_keeps_its_place():
    old = stored("parse-error")
    assert type(old) is hashlife.ParseError
    assert (old.line, old.column) == (2, 1)
    assert str(old) == f"{old.source}:2:1: {old.reason}"


def test_the_status_of_a_search():
    old = stored("status")
    fresh = OTHERS["status"]()
    assert type(old) is type(fresh)
    assert (old.soups, old.best, old.unsettled) == (20, 2634, 0)
    assert old.rate > 0


def test_the_checkpoint_holds_its_search_and_resumes(tmp_path):
    file = shutil.copy(RELEASED / "checkpoint.json", tmp_path / "checkpoint.json")
    seen = []
    kept = hashlife.search_soups(200, top=3, checkpoint=file, progress=seen.append)
    assert seen == []  # No soup was run again.
    assert kept == hashlife.search_soups(200, seed=12, top=3)

    extended = hashlife.search_soups(260, top=3, checkpoint=file)
    assert extended == hashlife.search_soups(260, seed=12, top=3)
    assert saved_soups(file) == 260
