"""Whatever is wrong with what the library is given, the error is a HashlifeError."""

import inspect
import io
import pickle
import sys

import numpy as np
import pytest

import hashlife
from hashlife import Ant, ArgumentError, FileError, HashlifeError, Pattern

GLIDER = hashlife.load("glider")
ANT = Ant().advance(50)
AGES = hashlife.ages(GLIDER, 2)
PICTURE = hashlife.draw(GLIDER)
PLOT = hashlife.plot(GLIDER, 4)

GOOD_CALLS = [
    (hashlife.ages, GLIDER),
    (hashlife.animate, GLIDER, 2),
    (hashlife.configure,),
    (hashlife.draw, GLIDER),
    (hashlife.identify, GLIDER),
    (hashlife.lifespan, GLIDER),
    (hashlife.load, "glider"),
    (hashlife.loads, "3o!"),
    (hashlife.name_of, "xs4_33"),
    (hashlife.patterns,),
    (hashlife.play, GLIDER, 0),
    (hashlife.plot, GLIDER, 3),
    (hashlife.search_soups, 0),
    (hashlife.soup, 4),
    (hashlife.trail, GLIDER),
    (Pattern.from_cells, [(0, 0)]),
    (Pattern.from_numpy, [[1]]),
    (GLIDER.advance, 1),
    (GLIDER.crop, 0, 0, 1, 1),
    (GLIDER.dumps,),
    (GLIDER.flip, "x"),
    (GLIDER.on_board, 9, 9),
    (GLIDER.rotate, 90),
    (GLIDER.save, "a.rle"),
    (GLIDER.translate, 1, 1),
    (GLIDER.with_notes,),
    (GLIDER.with_rule, "Life"),
    (Ant,),
    (ANT.advance, 1),
    (ANT.dumps,),
    (ANT.save, "a.rle"),
    (ANT.to_pattern,),
    (AGES.advance, 1),
    (PICTURE.save, "a.png"),
    (PICTURE.text,),
    (PLOT.save, "a.csv"),
    (PLOT.svg,),
    (PLOT.text,),
    (hashlife.animate(GLIDER, 2).save, "a.gif"),
]

ODD_VALUES = [
    -1,
    -(10**5000),
    float("nan"),
    1j,
    "",
    "x\0.rle",
    "x\0.png",
    "\ud800.rle",
    "\ud800!",
    b"x",
    [],
    [5],
    ("a", "b"),
    {1: 2},
    object(),
    np.zeros((2, 2)),
]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("call", GOOD_CALLS, ids=lambda call: call[0].__qualname__)
@pytest.mark.filterwarnings("ignore:Golly puts cells")
def test_any_argument_may_be_anything(call):
    function, *good = call
    signature = inspect.signature(function)
    keywords = signature.bind(*good).arguments
    function(**keywords)
    refusals = 0
    for name in signature.parameters:
        for value in ODD_VALUES:
            try:
                result = function(**keywords | {name: value})
                if isinstance(result, Pattern):
                    result.dumps()
            except HashlifeError:
                refusals += 1
    assert refusals


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hashlife.load(5), "must be text or a Path, not int"),
        (lambda: GLIDER.save("a\0.rle"), "no file's name can have"),
        (lambda: GLIDER.advance(1, progress=5), "progress must be a function, not int"),
        (lambda: GLIDER.with_notes(name=5), "a name must be text, not int"),
        (lambda: Pattern.from_cells(None), "the cells must be a list"),
    ],
)
def test_the_message_names_the_argument(call, message):
    with pytest.raises(ArgumentError, match=message):
        call()


def closed_stream():
    stream = io.StringIO()
    stream.close()
    return stream


@pytest.mark.parametrize("stream", [None, closed_stream()])
def test_closed_standard_streams(monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", stream)
        patch.setattr(sys, "stdout", stream)
        with pytest.raises(FileError, match="closed"):
            hashlife.load("-")
        with pytest.raises(FileError, match="closed"):
            hashlife.play(GLIDER, 1)


def test_a_standard_output_that_fails(monkeypatch):
    class Full(io.StringIO):
        def write(self, text):
            raise OSError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Full())
        with pytest.raises(FileError, match="the disk is full"):
            hashlife.play(GLIDER, 1)


def test_standard_input_may_be_text_alone(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("3o!"))
    assert hashlife.load("-").population == 3


def test_ages_too_many_for_len():
    far = hashlife.ages(hashlife.load("gosper-glider-gun"), 2**100, cap=1)
    with pytest.raises(hashlife.LimitError, match="population"):
        len(far)


@pytest.mark.parametrize("thing", [GLIDER, ANT, AGES], ids=["pattern", "ant", "ages"])
def test_a_pickle_with_damaged_cells(thing):
    with pytest.raises(HashlifeError, match="this pickle is damaged"):
        pickle.loads(pickle.dumps(thing).replace(b"*$", b"?$", 1))


@pytest.mark.parametrize("thing", [GLIDER, ANT], ids=["pattern", "ant"])
def test_a_pickle_with_a_damaged_or_missing_field(thing):
    restore, fields = thing.__reduce__()
    for index in range(len(fields)):
        with pytest.raises(HashlifeError, match="this pickle is damaged"):
            restore(*fields[:index], 1.5, *fields[index + 1 :])
    with pytest.raises(HashlifeError, match="this pickle is damaged"):
        restore(*fields[:-1])


def test_a_pickled_ant_in_a_state_that_its_rule_lacks():
    restore, (*fields, (steps, _, planes, roads)) = ANT.__reduce__()
    with pytest.raises(HashlifeError, match="this pickle is damaged"):
        restore(*fields, (steps, [(0, 0, 99, None)], planes, roads))


def test_play_into_a_pipe_that_has_lost_its_reader(monkeypatch):
    class BrokenPipe(io.StringIO):
        def write(self, text):
            raise BrokenPipeError(32, "Broken pipe")

    monkeypatch.setattr(sys, "stdout", BrokenPipe())
    with pytest.raises(hashlife.FileError, match="cannot write: Broken pipe"):
        hashlife.play(GLIDER, 2, delay=0)
