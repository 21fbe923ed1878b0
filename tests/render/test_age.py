import pytest
from hypothesis import given
from hypothesis import strategies as st

import hashlife
from hashlife import Pattern
from tests.render.decoding import colours_in
from tests.support import reference


def plain_ages(cells, generations, step=reference.step):
    ages = dict.fromkeys(cells, 1)
    for _ in range(generations):
        ages = {cell: ages.get(cell, 0) + 1 for cell in step(set(ages))}
    return ages


@given(st.integers(0, 99), st.integers(0, 40), st.integers(0, 40), st.sampled_from([1, 2, 7, 100]))
def test_ages_are_exact_up_to_the_cap(seed, first, second, cap):
    cells = reference.soup(12, 12, seed, x=-5)
    ages = hashlife.ages(Pattern.from_cells(cells), first, cap=cap).advance(second)
    expected = plain_ages(cells, first + second)
    assert dict(ages) == {cell: min(age, cap) for cell, age in expected.items()}


def test_ages_on_a_torus():
    cells = reference.soup(10, 8, 5, x=-5, y=-4)
    expected = plain_ages(cells, 12, lambda now: reference.run_board(now, 1, 10, 8, True))
    assert dict(hashlife.ages(Pattern.from_cells(cells, "B3/S23:T10,8"), 12)) == expected != {}


def test_ages_after_a_vast_jump():
    gun = hashlife.load("gosper-glider-gun")
    ages = hashlife.ages(gun, 30 * 2**100, cap=50)
    near = {cell: age for cell, age in plain_ages(set(gun), 120).items() if cell[1] < 12}
    assert {cell: ages[cell] for cell in near} == {cell: min(near[cell], 50) for cell in near}
    assert ages.get((-9, -9)) is None


def test_colours_follow_age():
    ages = hashlife.ages(hashlife.load("acorn"), 400)
    picture = hashlife.draw(ages, scale=2)
    colours = colours_in(picture.image(), picture.region)
    assert {cell for cell, colour in colours.items() if colour != (255, 255, 255)} == set(ages)
    by_age = sorted({(age, -sum(colours[cell])) for cell, age in ages.items()})
    assert len(by_age) == len(set(ages.values()))  # one colour for each age
    darkness = [dark for _, dark in by_age]
    assert darkness == sorted(darkness)
    assert len(set(darkness)) > 6


@pytest.mark.parametrize("cap", [0, 1.5, 10**9])
def test_bad_caps_are_refused(cap):
    with pytest.raises(hashlife.HashlifeError):
        hashlife.ages(hashlife.load("block"), 5, cap=cap)
