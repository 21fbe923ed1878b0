"""Seeded random rules of every family, on every kind of board."""

import random

import pytest

import hashlife
from hashlife import Pattern
from hashlife.engine.algorithms import dense
from tests.support import bgolly, needs_golly, reference
from tests.support.random_rules import BOARDS, FAMILIES

pytestmark = needs_golly


@pytest.mark.parametrize("board", ["", *BOARDS])
@pytest.mark.parametrize("family", FAMILIES)
def test_random_rules(tmp_path, monkeypatch, family, board):
    rng = random.Random(family + board)
    for kernel in hashlife._native.kernels():
        monkeypatch.setenv("HASHLIFE_KERNEL", kernel)
        rule = FAMILIES[family](rng) + board
        soup = Pattern.from_cells(reference.soup(18, 18, rng.random(), -9, -9), rule)
        start, count = soup.advance(rng.randrange(2)), rng.randrange(1, 60)
        start.save(tmp_path / "start.rle")
        # Only Golly's HashLife writes positions, and only its QuickLife runs B0.
        placed = not rule.startswith("B0")
        end = tmp_path / ("end.mc" if placed else "end.rle")
        options = ["-a", "HashLife" if placed else "QuickLife", "-i", 1, "-o", end]
        bgolly(*options, "-m", start.generation + count, tmp_path / "start.rle")
        theirs = hashlife.load(end, rule="Life")

        ours = start.advance(count)
        if ours and not placed:
            theirs = theirs.translate(*ours.bounding_box[:2])
        assert set(ours) == set(theirs), rule
        with monkeypatch.context() as patch:
            patch.setattr(dense, "fits", lambda *_: False)
            assert start.advance(count) == ours, rule
