import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hashlife
from hashlife.rules.parsing import parse_rule, runnable_rule

SPELLINGS = {
    "345/2/4": ["B2/S345/4", "b2/s345/c4", "B2/S345/G4", "S345/B2/4", " 345 / 2 / 4 ", "543/2/04"],
    "/2/3": ["B2/S/3", "/B2/C3"],
    "//256": [],
    "12-a/2ik3/5": ["B2ki3/S12-a/5"],
    "13/2/6V": ["B2/S13/6v", "B2/S13V/6"],
    "34/2/3H:T30,20": ["B2/S34/C3H:t30,20"],
    "B3/S23": ["23/3/2"],
    "LifeHistory": ["lifehistory", "B3/S23History", "23/3history", "Life History"],
    "LifeSuper:P9,9": ["b3s23super:p9"],
    "B36/S23Super": ["HighLifeSuper"],
    "B2/S34HHistory": ["34/2HHistory"],
    "B2/SHistory": ["/2History", "SeedsHistory"],
    "B2/SSuper": ["B2Super"],
    "B0123478/S01234678History": [],
    "MAPB1e8NGhgAwAkKqjq1Kqigg/3": ["MAPB1e8NGhgAwAkKqjq1Kqigg==/3"],
    "MAPB1e8NGhgAwAkKqjq1KqiggSuper": [],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_spellings(canonical):
    for text in [canonical, *SPELLINGS[canonical]]:
        assert str(runnable_rule(text)) == canonical
        assert runnable_rule(text) == runnable_rule(canonical)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("23/3/1", "from 2 to 256 states"),
        ("23/3/257", "from 2 to 256 states"),
        ("238/03/3", "cannot have B0"),
        ("23/39/3", "8 neighbours, not 9"),
        ("5/2/3V", "4 neighbours, not 5"),
        ("23/3/", "unexpected '/'"),
        ("B03/S23History", "background blinks"),
        ("/2/3History", "is a Generations rule"),
        ("LifeHistorySuper", "is a History rule"),
        ("UnheardOfHistory", "UnheardOfHistory.rule"),
        ("JvN29", "von Neumann"),
        ("Nobili32", "von Neumann"),
        ("Hutton32", "von Neumann"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(hashlife.RuleError, match=reason):
        runnable_rule(text)


PIECES = ["B", "S", "/", "/", "2", "34", "9", "256", "-a", "C", "H", " ", "MAP", "Life", ":T9"]


@given(st.lists(st.sampled_from(PIECES), max_size=5), st.sampled_from(["/3", "History", "Super"]))
def test_any_text_is_refused_or_keeps_its_meaning(pieces, ending):
    try:
        rule = parse_rule("".join(pieces) + ending)
    except hashlife.RuleError:
        return
    assert parse_rule(str(rule)) == rule


@pytest.mark.parametrize(
    ("text", "family", "states"),
    [("/2/3", "Generations", 3), ("LifeHistory", "History", 7), ("LifeSuper", "Super", 26)],
)
def test_what_a_rule_says_of_itself(text, family, states):
    rule = parse_rule(text)
    assert (rule.family, rule.states, len(set(rule.colours))) == (family, states, states)
    assert pickle.loads(pickle.dumps(rule)) == rule
    with pytest.raises(hashlife.RuleError, match=f"is a {family} rule"):
        rule.compiled(0)
