"""The spellings that Golly, LifeViewer and Catagolue have beyond the usual ones."""

import random

import pytest

import hashlife
from hashlife import Pattern, Rule, RuleError
from tests.support import reference


@pytest.mark.parametrize(
    ("text", "usual"),
    [
        ("g4b2s345", "345/2/4"),
        ("g3b2s", "/2/3"),
        ("G4B2-aS3i4:T20,20", "3i4/2-a/4:T20,20"),
        ("g5b2s34h", "34/2/5H"),
        ("g3b2os2m34h", "2m34/2o/3H"),
        ("b2os2m34h", "B2o/S2m34H"),
        ("B2omp/S3-pH", "B2/S3omH"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t8s6t11", "R2,C4,M1,S6..11,B7..8,NM"),
        ("r2b0000c0s800031z", "R2,C2,S0-1,5-6,24,B7-8"),
        ("g3r2b0000c0s000000", "R2,C3,S,B7-8"),
        ("345_2-a_4", "345/2-a/4"),
        ("B2-a_S345_C4:T9,9", "345/2-a/4:T9,9"),
        ("_2_3", "/2/3"),
        ("34_2/4H", "34/2/4H"),
        # These are as bgolly writes them back.
        ("B3/S23:K12*+3,9", "B3/S23:K12*+1,9"),
        ("B3/S23:K12*-4,9", "B3/S23:K12*+1,9"),
        ("B3/S23:K12*+12,9", "B3/S23:K12*,9"),
        ("B3/S23:K11*+1,9", "B3/S23:K11*,9"),
    ],
)
def test_a_spelling_means_the_usual_one(text, usual):
    assert str(Rule(text)) == usual
    assert Rule(text) == Rule(usual)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("B2o/S23", "no arrangement 2o"),
        ("B1o/S2H", "no arrangement 1o"),
        ("r2bc0s31", "6 hex digits"),
        ("g300b2s", "2 to 256 states"),
    ],
)
def test_a_mistake_is_named(text, reason):
    with pytest.raises(RuleError, match=reason):
        Rule(text)


@pytest.mark.parametrize("name", ["LifeInvestigator", "B36/S23Investigator", "StateInvestigator"])
def test_an_investigator_rule_is_read_but_refused_by_name(name):
    pattern = hashlife.loads(f"x = 2, y = 1, rule = {name}:T9,9\nAT!\n")
    assert (pattern.rule, pattern.population) == (f"{name}:T9,9", 2)
    with pytest.raises(RuleError, match="an Investigator rule"):
        pattern.advance(1)


HEXAGON = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]
LETTERS_BY_GAPS = {
    (1, 5): "o",
    (2, 4): "m",
    (3, 3): "p",
    (1, 1, 4): "o",
    (1, 2, 3): "m",
    (2, 2, 2): "p",
}


def hexagonal_condition(cells, x, y):
    """Such as "2o", from the gaps between the live neighbours, or for four between the dead."""
    live = [corner for corner, (dx, dy) in enumerate(HEXAGON) if (x + dx, y + dy) in cells]
    marked = sorted(set(range(6)) - set(live)) if len(live) == 4 else live
    gaps = sorted((corner - marked[index - 1]) % 6 for index, corner in enumerate(marked))
    return f"{len(live)}{LETTERS_BY_GAPS.get(tuple(gaps), '')}"


@pytest.mark.parametrize("seed", range(6))
def test_isotropic_hexagonal_rules_against_a_plain_simulation(seed):
    rng = random.Random(seed)
    every = ["1", *(count + letter for count in "234" for letter in "omp"), "5", "6"]
    births, survivals = rng.sample(every[1:], 4), rng.sample(["0", *every], 6)
    cells = set(reference.soup(12, 12, seed))
    pattern = Pattern.from_cells(cells, f"B{''.join(births)}/S{''.join(survivals)}H")
    for _ in range(10):
        near = cells | {(x + dx, y + dy) for x, y in cells for dx, dy in HEXAGON}
        cells = {
            cell
            for cell in near
            if hexagonal_condition(cells, *cell) in (survivals if cell in cells else births)
        }
    assert set(pattern.advance(10)) == cells
    assert Rule(str(pattern.rule)) == pattern.rule
