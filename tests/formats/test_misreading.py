"""Patterns that are past Golly's own limits for a format get a warning, whose advice avoids it."""

import pytest

import hashlife
from hashlife import HashlifeWarning, Pattern

GLIDER = hashlife.load("bo$2bo$3o!")
WIDE = Pattern.from_cells([(0, 0), (19_999, 0)])


@pytest.mark.parametrize(
    ("pattern", "format", "problem", "advice"),
    [
        (WIDE, "plaintext", "wraps rows", "RLE"),
        (GLIDER.translate(2**31 - 2, 0), "rle", "position is beyond 32 bits", "macrocell"),
        (GLIDER.translate(0, -(2**31) - 1), "life106", "position is beyond 32", "macrocell"),
        (Pattern.from_cells([(-(2**30), 0), (2**30 + 1, 0)]), "rle", "count is", "macrocell"),
        (GLIDER.with_rule("B03/S23"), "macrocell", "alternates", "RLE"),
        (hashlife.load("block")[10**9996], "macrocell", "digits for 0", "RLE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_warning_names_a_way_out(pattern, format, problem, advice):
    with pytest.warns(HashlifeWarning, match=f"{problem}.*To avoid that, .*{advice}"):
        pattern.dumps(format)
    # Any warning here would fail the test.
    text = pattern.dumps(advice.lower())
    assert hashlife.loads(text) == pattern


def test_no_way_out_is_offered_where_there_is_none():
    with pytest.warns(HashlifeWarning, match="No other format"):
        GLIDER.with_rule("B03/S23").translate(2**40, 0).dumps("rle")


@pytest.mark.parametrize(
    ("pattern", "format"),
    [
        (GLIDER[4].with_notes(name="Glider", comments="Found in 1969"), "life106"),
        (GLIDER.with_notes(comments="é" * 10_000), "rle"),
        (WIDE, "life105"),
        (GLIDER.with_rule("HighLife"), "grid"),
        (Pattern.from_cells([(0, 0), (19_998, 0)]), "plaintext"),
        (GLIDER.translate(2**31 - 3, -(2**31)), "rle"),
        (GLIDER.with_rule("B0123478/S01234678"), "macrocell"),
        (hashlife.load("block")[10**9986], "macrocell"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_just_fits_gets_no_warning(pattern, format):
    assert hashlife.loads(pattern.dumps(format)) == pattern
