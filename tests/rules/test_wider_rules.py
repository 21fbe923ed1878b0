"""How MAP, Wolfram and Larger than Life rules are spelled, named and refused."""

import pickle
import random

import pytest

import hashlife
from hashlife import Pattern
from hashlife.rules.parsing import parse_rule, runnable_rule
from tests.support import bgolly, needs_golly

BUGS = "R5,C0,M1,S34..58,B34..45,NM"

SPELLINGS = {
    BUGS: ["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "R5, C1, M1, S34..58, B34..45, NM",
           "Bugs", "bosco's rule"],
    BUGS + ":T40,30": ["Bugs:T40,30", "5,34,45,34,58:t40,30"],
    "R10,C255,M1,S2..3,B3..3,NM": ["Modern Art"],
    "R1,C2,S2-3,B3": ["R1,C0,S2,3,B3", "R1,C2,S3,2-3,B3-3,NM", "R1,C2,S2-3,B3,"],
    "R3,C2,S0,7-12,27,B8,12,20-27,N2": [],
    "R2,C3,S,B4,N+": [],
    "R2,C2,S4,B,NN": ["R2,C2,S4,BNN"],
    "R2,C2,S,B": [],
    "R2,C2,S2-3,B3,N@89189A": ["r2,c0,s2-3,b3,n@89189a"],
    "R2,C2,S2-3,B3,N@891891H": [],
    "R1,C4,S4-8,B5-6,NW0810080A850A081008,012A": [],
    "R3,C0,M0,S24..31,B24..28,NG": [],
    "MAPQxSgIA": ["MAPQxSgIA==", "MAPQxSgIB", " MAPQxSgIA "],
    "MAPJURRQkWTIJEm8pAF8YjOZg:K10*,8": [],
    "MAPQxSgIA/3:T9,9": ["MAPQxSgIA==/C3:T9"],
    "MAPQxSgIAHistory": ["MAPQxSgIA==history"],
    "W30Super": [],
    "W30": ["w30", "W030", "Rule 30"],
    "W110:T20,0": [],
}  # fmt: skip


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_spellings(canonical):
    for text in [canonical, *SPELLINGS[canonical]]:
        assert str(runnable_rule(text)) == canonical


@pytest.mark.parametrize("rule", SPELLINGS)
@pytest.mark.filterwarnings("ignore:Golly refuses a macrocell")
def test_files_and_pickles_keep_the_rule(rule):
    pattern = Pattern.from_cells([(0, 0), (1, 1)], rule)
    for format in ("rle", "plaintext", "macrocell", "life105", "life106"):
        assert hashlife.loads(pattern.dumps(format), markings=True).rule == rule
    assert pickle.loads(pickle.dumps(pattern)) == pattern


def test_notations_that_mean_the_same_are_equal():
    assert parse_rule(BUGS) == parse_rule("R5,C2,S33-57,B34-45")
    assert parse_rule(BUGS) == parse_rule("R5,C0,M0,S33..57,B34..45,NM")
    assert parse_rule(BUGS) != parse_rule("R5,C0,M0,S34..58,B34..45,NM")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("R0,C2,S1,B1", "radius must be from 1 to 500"),
        ("R501,C2,S1,B1", "radius must be from 1 to 500"),
        ("R51,C2,S1,B1,NG", "at most 50"),
        ("R1,C257,S1,B1", "at most 256 states"),
        ("R1,C2,M2,S1..2,B1..2,NM", "M must be"),
        ("R1,C2,S9,B3", "at most 8, not 9"),
        ("R1,C2,M1,S2..10,B3..3,NM", "at most 9, not 10"),
        ("R1,C2,S3-2,B3", "wrong way round"),
        ("R1,C2,S2,B3,NQ", "no neighbourhood NQ"),
        ("R1,C2,S2,B3,N@F", "takes 2 hex digits, not 1"),
        ("R1,C2,S2,B3,NW1111", "takes 9 or 18 hex digits"),
        ("R1,C3,S2,B3,NW111101111,01", "3 states, and weights for 2"),
        ("R1,C2,M1,S2..3,B3..3", "expected ','"),
        ("R1,C2,B3,S23", "found 'B'"),
        ("MAPQxSgIAA", "but this has 7"),
        ("MAPQxSg=A", "letters, digits"),
        (BUGS + "History", "is a Larger than Life rule, and History needs"),
        ("MAP/////w/3", "cannot have B0"),
        ("W256", "from 0 to 255"),
    ],
)
def test_bad_rules(text, reason):
    with pytest.raises(hashlife.RuleError, match=reason):
        parse_rule(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("W31", "odd number"),
        ("R2,C2,S2-3,B3,NL", "triangular"),
        ("R2,C2,S2-3,B3,N@891891L", "triangular"),
        ("R2,C3,S2-3,B0,3", "B0"),
        ("R1,C2,S2,B8,NW111101111,12", "bring the empty plane to life"),
        (BUGS + ":T9,30", "at least 10 cells each way"),
    ],
)
def test_what_cannot_be_run_is_carried_and_refused_by_name(text, reason):
    pattern = hashlife.loads(f"x = 3, y = 1, rule = {text}\n3o!")
    assert hashlife.loads(pattern.dumps()).rule == text
    with pytest.raises(hashlife.RuleError, match=reason):
        pattern.advance(1)


@pytest.mark.parametrize(
    ("shape", "count"),
    [("M", 8), ("C", 8), ("#", 8), ("G", 8), ("H", 12), ("A", 12), ("3", 6), (f"@{1:020}", 2)],
)
def test_symmetries_of_neighbourhoods(shape, count):
    assert len(parse_rule(f"R4,C2,S1,B1,N{shape}").symmetries) == count


def test_mangled_rules_are_refused_or_run():
    rng = random.Random(1)
    pieces = [*"RCMSBNW@HLG,.-:*#+=/ 0123456789AF", "..", "500", "9" * 30, ",N", "MAP", ":T12"]
    pieces += ["é", "\N{ARABIC-INDIC DIGIT THREE}", "\N{LATIN SMALL LETTER LONG S}"]
    outcomes = {"run": 0, "refused": 0}
    for _ in range(900):
        text = list(rng.choice(list(SPELLINGS)))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.randrange(3)] = rng.sample(pieces, rng.randrange(2))
        try:
            rule = runnable_rule("".join(text))
        except hashlife.RuleError:
            outcomes["refused"] += 1
            continue
        assert parse_rule(str(rule)) == rule
        assert str(parse_rule(str(rule))) == str(rule)
        if rule.reach <= 20:
            later = Pattern.from_cells([(0, 0)], str(rule)).advance(1)
            assert later.population <= (2 * rule.reach + 1) ** 2
            outcomes["run"] += 1
    assert min(outcomes.values()) > 60


def test_only_a_neighbourhood_may_make_a_rule_long():
    rule = "R40,C2,S,B1,N@8" + "0" * 1639
    later = Pattern.from_cells([(0, 0)], rule).advance(2)
    assert set(later) == {(80, 80)}
    assert hashlife.loads(later.dumps()) == later
    with pytest.raises(hashlife.RuleError, match="over 1000 characters"):
        parse_rule(rule + ":T" + "9" * 5000)
    with pytest.raises(hashlife.RuleError, match="over 250,500 digits"):
        parse_rule("R250,C2,S,B1,NW" + "1" * 501**2)


@needs_golly
@pytest.mark.parametrize(
    ("algorithm", "spellings"),
    [
        ("QuickLife", ["Rule 110", "w030:T20", "MAPQxSgIA==", "MAPJURRQkWTIJEm8pAF8YjOZg:k10*,8"]),
        ("Generations", ["Star Wars", "B2/S13V/6", "B2ki3/S12-a/G5:P9", "MAPQxSgIA==/C3"]),
        ("Larger than Life", ["Modern Art", "5,34,45,34,58:t40", "r2,c2,m0,s1..3,b2..2,nc"]),
    ],
)
def test_golly_reads_the_canonical_spelling_and_keeps_it(tmp_path, algorithm, spellings):
    for text in spellings:
        start = Pattern.from_cells([(0, 0), (1, 0), (0, 1)], text)
        start.save(tmp_path / "start.rle")
        bgolly("-a", algorithm, "-m", 1, "-o", tmp_path / "end.rle", tmp_path / "start.rle")
        assert f"rule = {start.rule}\n" in (tmp_path / "end.rle").read_text()
