"""Checks proved lifespans with nothing from the analysis: only `advance` and sets of cells."""

from functools import cache

import pytest

from hashlife import Pattern, lifespan
from tests.support import reference

FAR = 2**40
PERIOD = 3360 * 13  # a multiple of every period that these soups leave


def clumps(cells):
    """Groups of cells that are at most four apart."""
    left, near = set(cells), [(dx, dy) for dx in range(-4, 5) for dy in range(-4, 5)]
    while left:
        clump = [left.pop()]
        for x, y in clump:
            found = {(x + dx, y + dy) for dx, dy in near} & left
            left -= found
            clump += found
        yield clump


@cache
def step_of(shape, rule):
    """How far a clump moves in a period, alone."""
    pattern = Pattern.from_cells(shape, rule)
    dx, dy = (
        new - old
        for new, old in zip(pattern[PERIOD].bounding_box[:2], pattern.bounding_box[:2], strict=True)
    )
    assert pattern[PERIOD] == pattern.translate(dx, dy)
    return dx, dy


def pieces_at(far):
    """The ash, and each ship, as patterns with the steps that they take in a period."""
    ships, further = [], far[PERIOD * 10**6]
    for clump in clumps(far - further):
        x, y = min(clump)
        shape = frozenset((i - x, j - y) for i, j in clump)
        ships.append((Pattern.from_cells(clump, far.rule), step_of(shape, far.rule)))
    return [(far & further, (0, 0)), *ships]


def run_apart(pieces, time):
    laps, phase = divmod(time - FAR, PERIOD)
    return {(x + laps * dx, y + laps * dy) for piece, (dx, dy) in pieces for x, y in piece[phase]}


def check(soup):
    result = lifespan(soup)
    assert result.proved
    pieces = pieces_at(soup[FAR])
    assert len(pieces) - 1 <= result.ships <= 3 * (len(pieces) - 1)  # a few may fly in one clump
    later = soup[result.lifespan]
    assert later.population == result.final_population
    for time in (0, 1, 2, 3, 17, 100, 1000, 2 * FAR):
        assert set(later[time]) == run_apart(pieces, result.lifespan + time)
    if result.lifespan:
        assert set(soup[result.lifespan - 1]) != run_apart(pieces, result.lifespan - 1)


@pytest.mark.parametrize("hundred", range(20))
def test_two_thousand_soups(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        check(Pattern.from_cells(reference.soup(16, 16, seed)))


@pytest.mark.parametrize(
    "rule", ["B38/S238", "B36/S125", "B3/S2-i34q", "B2/S34H", "B0123478/S01234678"]
)
def test_soups_of_other_rules(rule):
    for seed in range(12):
        check(Pattern.from_cells(reference.soup(10, 10, seed), rule))


@pytest.mark.parametrize("start", [0, 1])
def test_a_rule_that_alternates(start):
    """Its two halves are Day & Night's, so each soup has the same fate under both."""
    for seed in range(12):
        cells = reference.soup(12, 12, seed)
        plain = Pattern.from_cells(cells, "B3678/S34678")[start]
        strobing = Pattern.from_cells(cells, "B01245/S0125")[start]
        assert set(strobing[9]) == set(plain[9])
        assert lifespan(strobing).lifespan == lifespan(plain).lifespan
