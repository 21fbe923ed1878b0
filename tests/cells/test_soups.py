import hashlib
import subprocess
import sys

import pytest

import hashlife
from tests.support import records


def by_the_recipe(width, height, density, seed, index):
    """The soup as docs/reference/search.md describes it, a cell at a time."""
    stride = (width + 7) // 8
    streams = [
        hashlib.shake_128(b"hashlife soup %x %x %x" % (seed, index, place)).digest(stride * height)
        for place in range(1, 25)
    ]

    def number(x, y):
        bits = (stream[y * stride + x // 8] >> x % 8 & 1 for stream in streams)
        return int("".join(str(1 - bit) for bit in bits), 2)

    threshold = round(density * 2**24)
    return {(x, y) for y in range(height) for x in range(width) if number(x, y) < threshold}


@pytest.mark.parametrize("density", [0, 0.01, 0.3, 0.375, 0.5, 0.999, 1])
@pytest.mark.parametrize("size", [(1, 1), (16, 16), (37, 70)])
def test_soups_follow_the_recipe(size, density):
    soup = hashlife.soup(size, density, seed=2**70 + 3, index=41)
    assert set(soup) == by_the_recipe(*size, density, 2**70 + 3, 41)


def test_seeds_keep_their_cells_for_ever():
    square = hashlife.loads("bo2b4o2$o4bobo$b5obo$3o2bobo$2b4o$b5o$o2b2o!")
    assert hashlife.soup(8, seed=1) == square
    assert list(hashlife.soup((11, 3), 0.3, seed=2, index=5)) == [(1, 0), (9, 0), (3, 1), (8, 2)]
    assert hashlife.soup(1000, 0.37, seed=2**64).population == 370_864


def test_a_soup_is_centred_on_a_board():
    soup = hashlife.soup((7, 4), 1, seed=0, rule="B3/S23:T7,4")
    assert (soup.bounding_box, soup.population) == ((-3, -2, 7, 4), 28)


@pytest.mark.parametrize(
    "arguments",
    [
        {"size": 0},
        {"size": (1, 2, 3)},
        {"size": 2.5},
        {"size": 10**6},
        {"size": (1, 10**9)},
        {"size": 8, "density": 1.5},
        {"size": 8, "density": float("nan")},
        {"size": 8, "density": "half"},
        {"size": 8, "seed": -1},
        {"size": 8, "index": 0.5},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(hashlife.HashlifeError):
        hashlife.soup(**arguments)


def test_a_soup_does_not_import_numpy():
    script = "import hashlife, sys; hashlife.soup(16); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_an_unseeded_run_reports_its_seed(cli):
    (record,) = records(cli("soup", "20x10", "--json", "-o", "soup.rle"))
    assert hashlife.load("soup.rle") == hashlife.soup((20, 10), seed=record["seed"])
    piped = cli("soup", 16, "--density", 0.2, "-o", "-")
    seed = piped.stderr.split()[1]
    assert cli("soup", 16, "--density", 0.2, "--seed", seed, "-o", "-").stdout == piped.stdout


def test_the_command_takes_a_rule_a_board_and_an_index(cli):
    text = cli("soup", 8, "--seed=3", "--index=9", "--rule=HighLife", "--board=20", "-o-").stdout
    assert hashlife.loads(text) == hashlife.soup(8, seed=3, index=9, rule="B36/S23:P20,20")
