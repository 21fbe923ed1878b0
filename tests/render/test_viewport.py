"""The native core, against counting cells one by one."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hashlife
from hashlife import Pattern, _native
from hashlife.api.pattern import configuration_of
from hashlife.render.camera import Viewport
from tests.support import reference


def cells_of(pattern):
    return configuration_of(pattern).cells


def counted(cells, view):
    shades = np.zeros((view.height, view.width))
    pixels = Counter(((x - view.x) >> view.zoom, (y - view.y) >> view.zoom) for x, y in cells)
    for (column, row), count in pixels.items():
        if 0 <= column < view.width and 0 <= row < view.height:
            shades[row, column] = max(255 + 16 * (math.log2(count) - 2 * view.zoom), 1)
    return shades


def assert_shades(pattern, view):
    found, expected = view.shades(cells_of(pattern)), counted(pattern, view)
    assert np.array_equal(found != 0, expected != 0)
    assert np.abs(found - expected).max() < 1.2  # a shade is rounded down


places = st.integers(-200, 200)
sides = st.integers(1, 90)
densities = st.sampled_from([0.002, 0.3, 1])


@given(places, places, st.integers(0, 4), sides, sides, densities, st.sampled_from([0, -(3**90)]))
def test_small_pixels_are_exact_anywhere(x, y, zoom, width, height, density, far):
    pattern = Pattern.from_cells(reference.soup(140, 75, x, far - 30, far + 7, density))
    assert_shades(pattern, Viewport(far + x, far + y, zoom, width, height))


@given(st.integers(-9, 9), st.integers(-9, 9), st.integers(5, 14), sides, sides)
def test_large_pixels_are_exact_on_the_grid_of_the_tree(column, row, zoom, width, height):
    cells = reference.soup(60, 60, row) | {(37 * i, 29 * i % 1500) for i in range(60)}
    pattern = Pattern.from_cells(cells)
    x, y = cells_of(pattern).x + (column << zoom), cells_of(pattern).y + (row << zoom)
    assert_shades(pattern, Viewport(x, y, zoom, width, height))


@given(st.integers(5, 70), st.integers(0, 2**80), st.integers(0, 2**80), st.booleans())
def test_a_lone_cell_shows_within_a_pixel_of_its_place(zoom, x, y, large_tree):
    cells = [(x, y)] + [(-(2**90), 5)] * large_tree
    view = Viewport(x - (9 << zoom) // 2, y - (13 << zoom) // 3, zoom, 9, 9)
    ((row, column),) = np.argwhere(view.shades(cells_of(Pattern.from_cells(cells))))
    assert abs(column - 4) <= 1
    assert abs(row - 4) <= 1


@pytest.mark.parametrize("exponent", [100, 100_000])
def test_deep_trees(exponent):
    glider = hashlife.load("glider")
    far = glider.translate(2**exponent, 2**exponent)
    cells = cells_of(glider | far)
    whole = Viewport(-(2**exponent) // 8, -(2**exponent) // 8, exponent - 3, 11, 11).shades(cells)
    assert np.count_nonzero(whole) == 2
    close = Viewport(2**exponent - 2, 2**exponent - 1, 0, 9, 9)
    assert np.array_equal(close.shades(cells), counted(far, close))


def test_densities_are_not_kept_past_a_collection():
    for seed in range(4):
        pattern = hashlife.soup(200, 0.1 + seed / 5, seed=seed)
        _native.forget_results()
        assert_shades(pattern, Viewport(0, 0, 6, 4, 4))
