"""No change to a Pattern loses a cell or a note, and equal patterns have equal futures."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hashlife
from hashlife import ArgumentError, Pattern
from tests.support import reference

GLIDER = hashlife.load("glider")

sides = st.integers(3, 12)
distances = st.integers(-30, 30) | st.integers(-(10**30), 10**30)
seeds = st.integers(0, 1000)


@given(sides, sides, seeds, st.sampled_from("PT"))
def test_an_array_of_its_boards_size_fills_the_board(width, height, seed, topology):
    array = np.random.default_rng(seed).random((height, width)) < 0.5
    rule = f"B3/S23:{topology}{width},{height}"
    cells = {(int(x) - width // 2, int(y) - height // 2) for y, x in np.argwhere(array)}
    pattern = Pattern.from_numpy(array, rule)
    assert set(pattern) == cells
    assert set(pattern[3]) == reference.run_rule(cells, 3, rule)


def test_an_array_is_centred_by_its_own_size_and_not_by_its_cells():
    pattern = Pattern.from_numpy([[2, 0, 0, 0], [0, 0, 0, 0]], "/2/3:T10,10")
    assert list(pattern.cells_with_states()) == [(-2, -1, 2)]


def wrapped(x, y, width, height, shift_across, shift_down):
    """The cell of a torus that a place on the plane stands for."""
    x += width // 2
    y += height // 2
    if shift_down:
        y += x // width * shift_down
    else:
        x += y // height * shift_across
    return x % width - width // 2, y % height - height // 2


@given(sides, sides, seeds, distances, distances, st.sampled_from([(0, 0), (2, 0), (0, -1)]))
def test_moving_on_a_torus_keeps_every_cell_and_the_future(width, height, seed, dx, dy, shifts):
    across, down = (f"{shift:+}" if shift else "" for shift in shifts)
    rule = f"B3/S23:T{width}{across},{height}{down}"

    def moved(cells):
        return {wrapped(x + dx, y + dy, width, height, *shifts) for x, y in cells}

    cells = reference.soup(width, height, seed, -(width // 2), -(height // 2))
    pattern = Pattern.from_cells(cells, rule).translate(dx, dy)
    assert set(pattern) == moved(cells)
    assert set(pattern[2]) == moved(reference.run_rule(cells, 2, rule))


def test_moving_on_a_tube_wraps_one_way_and_keeps_the_states():
    pattern = Pattern.from_cells([(0, 0, 1), (1, 0, 2)], "/2/3:T4,0").translate(5, 100)
    assert list(pattern.cells_with_states()) == [(-2, 100, 2), (1, 100, 1)]


@pytest.mark.parametrize(
    ("change", "needed"),
    [
        (lambda: GLIDER.on_board(2, 9), "They need 3x3[.]"),
        (lambda: GLIDER.on_board(5, 5).translate(2, 0), "7x3 where they lie, or 3x3 if"),
        (lambda: GLIDER.with_rule("B3/S23:T4,4"), "5x5 where they lie, or 3x3 if"),
        (lambda: Pattern.from_cells([(-2, 0)], "B3/S23:T4,4").flip("x"), "5x1 where"),
    ],
)
def test_cells_that_do_not_fit_a_board_are_refused_with_the_size_needed(change, needed):
    with pytest.raises(ArgumentError, match=needed):
        change()


@given(
    st.sampled_from(["B3/S23", "B03/S23", "B01578/S01", "B0123478/S01234678"]),
    seeds,
    st.integers(0, 3),
)
def test_equal_patterns_have_equal_futures(rule, seed, generation):
    later = Pattern.from_cells(reference.soup(5, 5, seed), rule)[generation]
    anew = Pattern.from_cells(later.cells(), rule)
    alternates = rule in ("B03/S23", "B01578/S01")
    assert (later == anew) == (generation % 2 == 0 or not alternates)
    if later == anew:
        assert hash(later) == hash(anew)
        assert set(later[1]) == reference.run_rule(set(anew), 1, rule)


def test_with_notes_keeps_what_is_not_given():
    noted = GLIDER.with_notes(name="N", author="A", comments=["C", "D"])

    def notes(pattern):
        return pattern.name, pattern.author, pattern.comments

    assert notes(noted.with_notes()) == ("N", "A", ("C", "D"))
    assert notes(noted.with_notes(name="M")) == ("M", "A", ("C", "D"))
    assert notes(noted.with_notes(author=None)) == ("N", None, ("C", "D"))
    assert notes(noted.with_notes(comments=None)) == ("N", "A", ())
