"""The tables that a notebook shows, and the functions that list and name patterns."""

from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import hashlife
from hashlife import load
from tests.render.decoding import at_origin
from tests.support import records, reference

MARKUP = '<script>alert("&")</script>'


def tables_of(result):
    """The rows of each table by its caption. A cell is its text, or its image if it has one."""
    root = ElementTree.fromstring(result._repr_html_().replace('middle">', 'middle"/>'))
    assert "tex2jax_ignore" in root.get("class")
    return {
        table.findtext("caption"): [list(map(content, row)) for row in table.iter("tr")]
        for table in root
    }


def content(cell):
    image = cell.find("img")
    if image is None:
        return "\n".join(cell.itertext())
    return Image.open(BytesIO(b64decode(image.get("src").partition(",")[2])))


def cells_in_thumbnail(image, scale=6):
    rows, columns = np.nonzero(np.asarray(image.getchannel("A"))[::scale, ::scale])
    return set(zip(columns.tolist(), rows.tolist(), strict=True))


def test_a_lifespan_has_the_published_census():
    tables = tables_of(hashlife.lifespan(load("r-pentomino")))
    assert dict(tables["Lifespan"])["lifespan"] == "1,103"
    census = {name: (picture, count) for picture, name, _, count in tables["Census"][1:]}
    counts = {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1}
    assert {name: int(count) for name, (_, count) in census.items()} == counts
    assert cells_in_thumbnail(census["block"][0]) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    glider = cells_in_thumbnail(census["glider"][0])
    assert reference.run(glider, 4) != at_origin(reference.run(glider, 4)) == glider
    assert sum(int(row[-1]) for row in tables["Escaping"][1:]) == 6


def test_an_identity_shows_only_what_applies():
    ship = tables_of(hashlife.identify(load("lwss")))
    assert ship.keys() == {"Identity", "Known as"}
    assert dict(ship["Identity"]) == {
        "kind": "spaceship",
        "period": "4",
        "displacement": "(-2, 0)",
        "apgcode": "xq4_6frc",
        "speed": "c/2 orthogonal",
    }
    _, (picture, *names) = ship["Known as"]
    assert names == ["lightweight spaceship", "xq4_6frc"]
    assert cells_in_thumbnail(picture) == at_origin(set(load("xq4_6frc")))
    assert tables_of(hashlife.Identity("empty")) == {"Identity": [["kind", "empty"]]}


def test_what_a_gun_emits_and_what_a_methuselah_becomes():
    gun = load("gosper-glider-gun")
    assert tables_of(hashlife.identify(gun))["Emits"][1][1:] == ["glider", "xq4_153"]
    assert dict(tables_of(hashlife.lifespan(gun))["Lifespan"])["regular from"] == "0"
    row_of_ten = tables_of(hashlife.identify(hashlife.loads("10o!")))
    assert dict(row_of_ten["Identity"])["becomes"] == "oscillator of period 15"


def test_the_details_of_the_pulsar():
    pulsar = hashlife.identify(load("pulsar"), details=True)
    assert round(pulsar.heat, 2) == 42.67
    details = dict(tables_of(pulsar)["Details"])
    assert (details["heat"], details["volatility"], details["rotor"]) == ("42.7", "0.73", "64")


def test_each_match_is_shown_as_it_lies():
    settled = load("r-pentomino").advance(1200)
    _, *rows = tables_of(hashlife.find(settled, load("glider")))["6 matches"]
    assert len(rows) == 6
    for picture, x, y, _, _ in rows:
        assert cells_in_thumbnail(picture) == at_origin(set(settled.crop(int(x), int(y), 3, 3)))
    assert "no matches" in hashlife.find(settled, load("pulsar"))._repr_html_()


def test_only_the_first_of_endless_matches_are_shown():
    stream = load("gosper-glider-gun").advance(30 * 2**40)
    (rows,) = tables_of(hashlife.find(stream, load("glider"))).values()
    assert rows[-1] == [f"and {2**40 - 20:,} more"]


def test_findings_show_their_soups_and_keep_the_seed_as_text():
    found = hashlife.search_soups(5, seed=1, top=2, workers=1)
    tables = tables_of(replace(found, seed=MARKUP))
    assert dict(tables["Search"])["seed"] == MARKUP
    picture, index, lifespan = tables["Longest-lived"][1]
    soup = hashlife.soup(seed=1, index=int(index))
    assert cells_in_thumbnail(picture, 4) == at_origin(set(soup))
    assert lifespan == f"{hashlife.lifespan(soup).lifespan:,}"


def test_a_long_census_of_odd_objects():
    census = {MARKUP: 10**5000, "ov_p30": 2, "xs4_y": 2} | {f"xs1_{n}": 1 for n in range(100)}
    _, first, *others, last = tables_of(hashlife.Lifespan("settles", census=census))["Census"]
    assert first[:3] == ["", "", MARKUP]
    assert first[3].endswith("(5,001 digits)")
    assert (len(others), last) == (19, ["and 83 more"])


@pytest.mark.parametrize(("query", "kind"), [(None, None), ("gosper", None), ("", "Guns")])
def test_patterns_lists_what_the_command_does(cli, query, kind):
    arguments = [*([query] if query else []), *(["--kind", kind] if kind else [])]
    names = [record["name"] for record in records(cli("patterns", *arguments, "--json"))]
    assert [entry.name for entry in hashlife.patterns(query, kind)] == names != []


def test_the_library_as_a_table():
    _, (picture, names, about), *_ = tables_of(hashlife.patterns("kok's galaxy"))["Patterns"]
    assert names == "Kok's galaxy\nkoks-galaxy"
    assert about.startswith("oscillator, B3/S23\n")
    assert picture.size == (96, 72)
    assert "No pattern" in hashlife.patterns("unheard-of")._repr_html_()


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("xs4_33", "block"),
        ("xq4_456", "glider"),
        ("xp2_111", "blinker"),
        ("xs4_f", None),
        ("xs4_y", None),
        ("xp99999999999_7", None),
        ("block", None),
        ("", None),
    ],
)
def test_name_of(code, name):
    assert hashlife.name_of(code) == name


@pytest.mark.parametrize("slug", ["copperhead", "koks-galaxy", "weekender", "tumbler"])
def test_a_well_known_object_has_its_name_in_the_library(slug):
    pattern = load(slug)
    assert hashlife.name_of(hashlife.identify(pattern).apgcode).lower() == pattern.name.lower()


@pytest.mark.parametrize(
    "call",
    [
        lambda: hashlife.name_of(5),
        lambda: hashlife.patterns(5),
        lambda: hashlife.patterns(kind="x"),
    ],
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(hashlife.ArgumentError):
        call()
