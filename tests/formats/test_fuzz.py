"""Random files. A typed pattern gives its cells or a refusal, and no text gives a traceback."""

import random
import warnings
from contextlib import suppress

import pytest

import hashlife
from hashlife import HashlifeError, ParseError
from hashlife.formats.table import FORMATS
from tests.support import DATA

ROUNDS = 500

NUMBERS = [("0", "1"), ("0.0", "1.0"), ("False", "True"), ('"0"', '"1"')]
MARKS = [(dead, live) for dead in ".-_0" for live in "#X*O@"]
COMMENTS = ["", "", "# A pattern\n", "!Name: A pattern\n", "// A pattern\n"]
SLIPS = [
    *'01 \n\n.#,;-!$obxO*\t[](){}2X_"é\u0663\0',
    *["", "#C x\n", "#R 23/36\n", "5 5\n", "x,y\n", "#P 1 1\n", "#L ", "e9", "//", "rule=", "h@!"],
    *["#FRAME 0 1\n", "#FRAMES 1 0 2^3\n", "#BOARD 5x5\n", "#WRAP 1\n", "9" * 30],
]


def random_rows(rng):
    """Rows of 0 and 1 that have both."""
    width, height = rng.randint(2, 12), rng.randint(1, 12)
    rows = [[int(rng.random() < 0.4) for _ in range(width)] for _ in range(height)]
    row = rng.choice(rows)
    dead, live = rng.sample(range(width), 2)
    row[dead], row[live] = 0, 1
    return rows


def random_size(rng, rows):
    height, width = len(rows), len(rows[0])
    sizes = [f"{height} {width}\n", f"{width}x{height}\n", f"{height}\n{width}\n"]
    return rng.choice(["", "", *sizes])


def as_grid(rng, rows):
    separator = rng.choice(["", " ", ",", ", ", ";", "\t"])
    states = rng.choice(NUMBERS) if separator else NUMBERS[0]
    lines = [separator.join(states[cell] for cell in row) for row in rows]
    return random_size(rng, rows) + "\n".join(lines)


def as_picture(rng, rows):
    separator = rng.choice(["", " "])
    states = rng.choice(MARKS)
    lines = [separator.join(states[cell] for cell in row) for row in rows]
    return random_size(rng, rows) + "\n".join(lines)


def as_coordinates(rng, rows):
    pair = rng.choice(["{} {}", "{},{}", "({}, {})", "{}.0\t{}.0"])
    lines = [pair.format(x, y) for x, y in live_cells(rows)]
    rng.shuffle(lines)
    return rng.choice(["", "x,y\n", f"{len(lines)}\n", "12 12\n"]) + "\n".join(lines)


def live_cells(rows):
    return [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell]


@pytest.mark.parametrize("typed_as", [as_grid, as_picture, as_coordinates])
def test_a_typed_pattern_is_read_right_or_refused(typed_as):
    rng = random.Random(1)
    read = 0
    for _ in range(ROUNDS):
        rows = random_rows(rng)
        text = rng.choice(COMMENTS) + typed_as(rng, rows)
        with suppress(ParseError):
            assert set(hashlife.loads(text)) == set(live_cells(rows)), text
            read += 1
    assert read > 0.7 * ROUNDS


@pytest.mark.parametrize("format", [None, *FORMATS])
def test_a_damaged_file_gives_a_pattern_or_an_error_of_ours(format):
    rng = random.Random(1)
    files = sorted((DATA / "everyday").iterdir())
    samples = [file.read_text("utf-8") for file in files] + ["xq4_153"]
    outcomes = set()
    for _ in range(ROUNDS):
        text = rng.choice(samples)
        for _ in range(rng.randint(0, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(SLIPS) + text[at + rng.choice([0, 0, 1, 5]) :]
        with warnings.catch_warnings(action="ignore"):
            try:
                hashlife.loads(text, format=format)
                outcomes.add("read")
            except HashlifeError:
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}
