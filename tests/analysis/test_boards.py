"""Fates on boards that are too large to watch generation by generation."""

import math
import random

import pytest

import hashlife
from hashlife import Pattern
from hashlife.analysis.periods import boards
from hashlife.analysis.periods.primes import prime_factors
from tests.support import reference

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def plain_fate(cells, rule):
    """The first generation that comes back, the period, and the populations until then."""
    seen = {}
    state = frozenset(cells)
    while state not in seen:
        seen[state] = len(seen)
        state = frozenset(reference.run_rule(state, 1, rule))
    return seen[state], len(seen) - seen[state], [len(earlier) for earlier in seen]


@pytest.mark.parametrize("board", [":P13,11", ":T12,10", ":T12+5,9", ":K12*,9", ":C11,9", ":S11"])
@pytest.mark.parametrize("seed", range(3))
def test_looking_now_and_then_finds_what_the_plain_stepper_does(monkeypatch, board, seed):
    monkeypatch.setattr(boards, "_suits_bitmap", lambda start: False)
    rule = "B3/S23" + board
    cells = reference.soup(7, 7, seed, -3, -3) if seed else GLIDER
    lifespan, period, populations = plain_fate(cells, rule)
    start = Pattern.from_cells(cells, rule)
    found = hashlife.lifespan(start)
    assert (found.lifespan, found.final_population) == (lifespan, populations[lifespan])
    assert found.peak_population == max(populations)
    assert found.peak_generation == populations.index(max(populations))
    if start[lifespan]:
        assert hashlife.identify(start[lifespan]).period == period


@pytest.mark.parametrize(
    ("board", "period"),
    [
        ("T1000000000000000003", 4 * 1000000000000000003),
        ("T1000000007,1000000009", 4 * 1000000007 * 1000000009),
        ("T6000000,4000000", 4 * 12000000),
        ("K1000000000000000003", 8 * 1000000000000000003),
    ],
)
def test_the_period_of_a_glider_on_a_vast_board(board, period):
    found = hashlife.identify(Pattern.from_cells(GLIDER, f"B3/S23:{board}"), limit=2**100)
    assert (found.kind, found.period) == ("oscillator", period)


def test_evenly_spaced_gliders_come_back_before_they_have_gone_round():
    side = 3 * 10**12
    cells = {(x + shift, y + shift) for x, y in GLIDER for shift in (-side // 3, 0, side // 3)}
    assert hashlife.identify(Pattern.from_cells(cells, f"B3/S23:T{side}")).period == 4 * side // 3


def test_a_period_that_is_too_hard_to_factor_is_unknown(monkeypatch):
    monkeypatch.setattr("hashlife.analysis.periods.primes._MOST_WORK", 2**12)
    rule = f"B3/S23:T{(2**61 - 1) * (2**89 - 1)}"
    assert hashlife.identify(Pattern.from_cells(GLIDER, rule)).kind == "unknown"


@pytest.mark.parametrize("side", [100, 5700, 6000, 10**9])
def test_an_oscillator_is_known_on_a_board_of_any_size(side):
    pulsar = hashlife.load("pulsar").on_board(side, side)
    assert hashlife.identify(pulsar).period == 3
    assert hashlife.lifespan(pulsar).peak_population == 72


def test_a_glider_crosses_a_vast_board():
    small = hashlife.lifespan(Pattern.from_cells(GLIDER, "B3/S23:P40")).lifespan
    vast = Pattern.from_cells(GLIDER, f"B3/S23:P{40 + 2 * 10**12}")
    assert hashlife.lifespan(vast, limit=2**50).lifespan == small + 4 * 10**12
    assert hashlife.lifespan(vast, limit=10**12).outcome == "unknown"


def test_prime_factors():
    rng = random.Random(1)
    primes = [2, 3, 997, 1009, 65537, 1000003, 2**31 - 1]
    for _ in range(50):
        factors = sorted([*rng.choices(primes, k=rng.randrange(6)), 2**89 - 1])
        assert prime_factors(math.prod(factors)) == factors
    assert prime_factors(1) == []
    assert prime_factors(3825123056546413051) == [149491, 747451, 34233211]  # a strong pseudoprime
