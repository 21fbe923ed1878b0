from itertools import product

import pytest

import hashlife
from hashlife.rules.parsing import parse_rule, runnable_rule
from tests.support import bgolly, needs_golly

SPELLINGS = {
    "B3/S23": ["b3/s23", "23/3", "S23/B3", "B3S23", "S23B3", "B3/23", "23/B3", "S23/3", "3/S23",
               "B33/S32", " B3 / S23 ", "Life", "LIFE", "conway's life", "B3/S23:T0,0",
               "B3aceijknqry/S23"],
    "B36/S23": ["23/36", "HighLife", "high life"],
    "B6/S16": ["16/6"],
    "B2/S": ["/2", "B2", "Seeds"],
    "B/S": ["/", "B/S", "BS"],
    "B234/S": ["B234"],
    "B3678/S34678": ["Day & Night", "DayAndNight", "day-and-night"],
    "B36/S125": ["2x2"],
    "B34/S34": ["34 Life", "34Life"],
    "B2/S34H": ["b2s34h", "34/2H"],
    "B13/S012V": ["B13/S012v"],
    "B2-a/S12": ["B2-a_S12", "b2ceikns12", "12/2-a"],
    "B2ac/S": ["B2a2c", "B2ca"],
    "B3-ac/S23": ["B3-a3-c/S23", "B3-a3-ac/S23", "B33-a3-c/S23"],
    "B3-c/S23": ["B3-ac3a/S23", "B3-c3/S23"],
    "B3a/S23": ["B3a3/S23", "B3a3-c/S23", "B3ac3-c/S23"],
    "B2ei3ac/S123": ["b2ei3acs123"],
    "B3/S23:T30,20": ["b3/s23:t30,20", "Life:T30,20", "B3/S23:T30+60,20"],
    "B3/S23:P30,30": ["B3/S23:P30"],
    "B3/S23:T30-5,20": ["B3/S23:T30-35,20"],
    "B3/S23:T0,20": [],
    "B3/S23:K30,20*": ["B3/S23:K30,20"],
    "B3/S23:K30*+1,20": [],
    "B3/S23:C30,20": [],
    "B3/S23:S30": ["B3/S23:S30,30"],
}  # fmt: skip


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_spellings(canonical):
    for text in [canonical, *SPELLINGS[canonical]]:
        assert str(runnable_rule(text)) == canonical


@needs_golly
@pytest.mark.parametrize("template", ["B{}/S23", "B2/S{}"])
def test_a_repeated_count_runs_as_in_golly(tmp_path, template):
    """Golly's own name for such a rule can differ from what it runs, so cells are compared."""
    body = hashlife.soup(40, 0.35, seed=1).dumps().split("B3/S23\n")[1]
    for items in product(["3", "3a", "3ac", "3-a", "3-c"], repeat=2):
        rule = template.format("".join(items))
        (tmp_path / "a.rle").write_text(f"x = 40, y = 40, rule = {rule}\n{body}")
        bgolly("-a", "HashLife", "-m", 1, "-o", tmp_path / "b.mc", tmp_path / "a.rle")
        assert set(hashlife.load(tmp_path / "a.rle")[1]) == set(hashlife.load(tmp_path / "b.mc"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "expected"),
        ("23", "found nothing more"),
        ("B39/S23", "8 neighbours, not 9"),
        ("B7/S2H", "6 neighbours, not 7"),
        ("B5/S2V", "4 neighbours, not 5"),
        ("B1a/S", "no arrangement 1a"),
        ("B2a/S2H", "cannot be combined"),
        ("B3/B3", "found 'B'"),
        ("B3/S23:Q5", "found 'Q'"),
        ("B3/S23:T5+1,5+1", "only one side"),
        ("B3/S23:T0,5+1", "only a finite torus"),
        ("B3/S23:K0,5", "side of 0"),
        ("B3/S23:K6*,6+1", "its twisted side"),
        ("B3/S23:K4*,4*", "on one of its sides"),
        ("B3/S23:S4,5", "square"),
        ("B3/S23\n#C", "control character"),
        ("B" + "3" * 2000, "over 1000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_rules(text, reason):
    with pytest.raises(hashlife.RuleError, match=reason):
        parse_rule(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("No-Such-Table", "found no rule table"),
        ("JvN29", "von Neumann"),
        ("HihgLife", "Did you mean HighLife"),
    ],
)
def test_unknown_names_are_carried_but_refused(text, reason):
    pattern = hashlife.loads(f"x = 3, y = 1, rule = {text}\n3o!")
    for format in ("rle", "plaintext", "macrocell", "life105", "life106"):
        assert hashlife.loads(pattern.dumps(format)).rule == text
    with pytest.raises(hashlife.RuleError, match=reason):
        pattern.advance(1)
    with pytest.raises(hashlife.RuleError, match=reason):
        hashlife.load("glider", rule=text)
