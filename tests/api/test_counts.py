import pytest

import hashlife
from hashlife.support.counts import as_count


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0", 0),
        ("1000", 1000),
        ("1,000,000", 10**6),
        ("1_000_000", 10**6),
        ("1e18", 10**18),
        ("1E+30", 10**30),
        ("2.5e6", 2_500_000),
        ("2^100", 2**100),
        ("2**100", 2**100),
        ("2^34-1", 2**34 - 1),
        ("3*10^6", 3_000_000),
        (" 2 ^ (3 + 4) ", 128),
        ("2^3^2", 512),
        ("10-3-2", 5),
        ("1^(10^100)", 1),
    ],
)
def test_counts(text, value):
    assert as_count(text) == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-1",
        "1-2",
        "1,5",
        "1.000",
        "1.25e1",
        "2^",
        "2^(1-2)",
        "ten",
        "__import__('os')",
        "(" * 5000,
    ],
    ids=lambda text: text[:20],
)
def test_bad_counts(text):
    with pytest.raises(hashlife.ArgumentError):
        as_count(text)


@pytest.mark.parametrize(
    "text",
    ["2^200000+1", "2^200001", "9^9^9^9", "1e999999999999", "2^150000*2^150000", "9" * 10**5],
    ids=lambda text: text[:20],
)
def test_counts_past_the_limit_are_refused_without_being_computed(text):
    with pytest.raises(hashlife.LimitError):
        as_count(text)


def test_the_limit_itself_and_long_decimals_are_accepted():
    assert as_count("2^200000") == 2**200000
    assert as_count("1" + "0" * 5000) == 10**5000
