"""The short way to read RLE gives just what the parser does, or leaves the text to it."""

import random

import pytest

import hashlife
from hashlife import library
from hashlife.formats import plain_rle
from hashlife.formats.loading import decoding
from hashlife.rules.parsing import parse_rule

SAMPLES = [
    "bo$2bo$3o!\n",
    "oo!\n",
    "#C Old\nx = 2, y = 1, rule = 23/3\n2o!\n",
    "x = 3, y = 3, rule = B36/S23\nbo$2bo\n$1\n3o!\n",
    "#CXRLE Pos=-5,7 Gen=3\n#N A\n#O B\n#C rule: B2/S\n#C  \nx = 1, y = 1, rule = B0/S2\no!\n",
    "x = 3, y = 2, rule = 345/2/30\nA.2X$\nB!\n",
]
MARKED = "x = 3, y = 2, rule = LifeHistory\nA.2E$B!\n"
SLIPS = [
    *"0129bo.AFGp$!\n\t #NOCR,-/S\x0c\u2028",
    "",
    "",
    "#C ",
    "#N ",
    "#R B2/S\n",
    "Life 1.05",
    "@!",
]


def is_read_the_short_way(text, rule=None, markings=False):
    """If it is, the document is checked against the parser's, which must give no warning."""
    override = rule and parse_rule(rule)
    document = plain_rle.read(text, override, markings)
    if document:
        decoder = decoding.Decoder("<text>", rule=rule, markings=markings)
        assert decoder.parse_only_pattern(text) == (document, "rle", ()), text
    return document is not None


@pytest.mark.parametrize("text", SAMPLES)
def test_samples(text):
    assert is_read_the_short_way(text)
    assert is_read_the_short_way(text, "B2/S/25")
    assert not is_read_the_short_way(text, "B3/S23:T20,20")


def test_markings_that_may_be_dropped_are_left_to_the_parser():
    assert is_read_the_short_way(MARKED, markings=True)
    assert not is_read_the_short_way(MARKED)
    assert not is_read_the_short_way(MARKED, "/2/9", markings=True)


def test_random_rules():
    rng = random.Random(1)
    for _ in range(200):
        births = "".join(rng.choices("12345678", k=rng.randrange(6)))
        survivals = "".join(rng.choices("012345678", k=rng.randrange(6)))
        base = rng.choice(["B{0}/S{1}", "b{0}/s{1}", "{1}/{0}"]).format(births, survivals)
        rule = base + rng.choice(["", "History", "Super", f"/{rng.randint(2, 256)}"])
        assert is_read_the_short_way(f"x = 1, y = 1, rule = {rule}\no!\n", markings=True), rule


def test_what_the_package_writes():
    life_like = [entry for entry in library.entries() if entry.rule.startswith("B")]
    texts = [hashlife.load(entry.slug)[1].dumps() for entry in life_like]
    assert sum(map(is_read_the_short_way, texts)) > 0.9 * len(texts)


def test_samples_with_slips_in_them():
    rng = random.Random(1)
    taken = 0
    for _ in range(6000):
        text = rng.choice([*SAMPLES, MARKED])
        for slip in rng.choices(SLIPS, k=rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + slip + text[at + rng.randrange(2) :]
        taken += is_read_the_short_way(text, markings=True)
    assert 300 < taken < 3000
