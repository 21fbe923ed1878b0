"""The rules that are known by name, the hints for misspelt names, and `hashlife rules`."""

import pytest

import hashlife
from hashlife.rules.names import EVERY_NAME, NAMES
from hashlife.rules.parsing import runnable_rule
from hashlife.support.text import slug
from tests.support import records


def test_every_name_stands_for_a_canonical_spelling():
    assert len(set(map(slug, EVERY_NAME))) == len(EVERY_NAME)
    for name, spelling in EVERY_NAME.items():
        for text in (name, name.upper(), slug(name)):
            assert str(runnable_rule(text)) == spelling
            assert str(runnable_rule(text + ":t90")) == spelling + ":T90,90"


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("Brian's Brain", "/2/3"),
        ("brians-brain", "/2/3"),
        ("StarWars", "345/2/4"),
        ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
        ("Rule 110", "W110"),
        ("Day & Night History", "B3678/S34678History"),
        ("Rule 30 Super", "W30Super"),
    ],
)
def test_a_file_may_name_its_rule_and_is_written_with_the_spelling(name, spelling):
    pattern = hashlife.loads(f"x = 2, y = 1, rule = {name}\n2o!", markings=True)
    assert f"rule = {spelling}\n" in pattern.dumps()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("highlfe", "HighLife"),
        ("conway", "Conway's Life"),
        ("bugz", "Bugs"),
        ("lief", "Life"),
        ("DAYNIGHT", "Day & Night"),
        ("brians brian:T20", "Brian's Brain"),
        ("starwar", "Star Wars"),
        ("wirewrld", "WireWorld"),
        ("LifeHistroy", "LifeHistory"),
        ("highlfeHistory", "HighLifeHistory"),
        ("Rule 54", "W54"),
    ],
)
def test_a_misspelt_name_gets_a_hint_and_is_not_called_a_table(text, meant):
    with pytest.raises(hashlife.RuleError) as caught:
        runnable_rule(text)
    assert str(caught.value).endswith(f"is not a known rule. Did you mean {meant}?")


def test_a_name_that_extends_a_known_one_may_be_a_missing_table():
    with pytest.raises(hashlife.RuleError, match=r"LifeHistory14\.rule.*mean LifeHistory\?"):
        runnable_rule("LifeHistory14")


def test_the_list_of_rules(cli):
    listed = records(cli("rules", "--json"))
    assert [entry["name"] for entry in listed] == [*NAMES, "WireWorld"]
    assert listed[0] == {"name": "Life", "rule": "B3/S23", "family": "Life-like"}
    assert {entry["family"] for entry in listed} == {
        "Life-like", "isotropic", "Wolfram", "Generations", "History", "Super", "Larger than Life",
        "rule table",
    }  # fmt: skip
    assert cli("rules", "waffle").stdout == (
        "Waffle  Larger than Life  R7,C0,M1,S100..200,B75..170,NM\n"
    )


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("day and night", ["Day & Night"]),
        ("23/36", ["HighLife"]),
        ("B2/S345/C4", ["Star Wars"]),
        ("5,34,45,34,58:T20", ["Bosco's Rule", "Bugs"]),
        ("isotropic", ["tlife"]),
        ("b357/", ["Amoeba", "Pseudo Life"]),
    ],
)
def test_searching_the_rules(cli, query, names):
    assert [entry["name"] for entry in records(cli("rules", *query.split(), "--json"))] == names


def test_a_search_that_finds_nothing_suggests_a_name(cli):
    result = cli("rules", "hihglife")
    assert result.exit_code == 1
    assert "Did you mean HighLife?" in result.stderr
