import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hashlife
from hashlife import Pattern
from hashlife.engine.algorithms import dense
from tests.support import reference

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
sizes = st.integers(1, 12) | st.sampled_from([61, 62, 63, 64, 65, 130])


@pytest.fixture(params=["as a bitmap", "in strides"])
def method(request, monkeypatch):
    if request.param == "in strides":
        monkeypatch.setattr(dense, "fits", lambda *_: False)


def full(width, height, seed):
    return reference.soup(width, height, seed, -(width // 2), -(height // 2))


@given(sizes, st.integers(1, 12), st.integers(0, 2**32), st.integers(0, 30), st.booleans())
def test_dead_edges_and_tori_agree_with_the_reference(method, width, height, seed, count, wrap):
    cells = full(width, height, seed)
    rule = f"B3/S23:{'T' if wrap else 'P'}{width},{height}"
    later = Pattern.from_cells(cells, rule).advance(count)
    assert set(later) == reference.run_board(cells, count, width, height, wrap)


@pytest.mark.parametrize("width", [509, 510, 511, 512, 513])
def test_every_kernel_handles_the_end_of_a_vector(kernel, width):
    cells = full(width, 35, width)
    later = Pattern.from_cells(cells, f"B3/S23:T{width},35").advance(3)
    assert set(later) == reference.run_board(cells, 3, width, 35, True)


@pytest.mark.parametrize("board", ["T1000,900", "K1000*,900", "S950"])
def test_threads_change_nothing(board):
    soup = Pattern.from_cells(full(900, 900, 1), f"B3/S23:{board}")
    hashlife.configure(threads=1)
    alone = soup.advance(400)
    hashlife.configure(threads=4)
    assert soup.advance(400) == alone


@pytest.mark.parametrize(
    ("width", "height"), [(20, 30), (64, 64), (10**9, 10**9), (10**30, 10**30)]
)
def test_a_glider_goes_round_a_torus_for_ever(width, height):
    count = 2**200
    later = Pattern.from_cells(GLIDER, f"B3/S23:T{width},{height}").advance(count)
    left, top = width // 2, height // 2
    assert set(later) == {
        ((x + count // 4 + left) % width - left, (y + count // 4 + top) % height - top)
        for x, y in GLIDER
    }


@pytest.mark.parametrize("size", [40, 10**12])
def test_a_glider_becomes_a_block_at_a_dead_edge(size):
    later = Pattern.from_cells(GLIDER, f"B3/S23:P{size},{size}").advance(2**100)
    assert set(later) == set(itertools.product([size // 2 - 2, size // 2 - 1], repeat=2))


@pytest.mark.parametrize("board", ["P0,9", "T0,9", "P0,1000000"])
def test_a_spaceship_flies_along_an_infinite_strip(board):
    ship = hashlife.load("xq4_6frc").rotate(90).translate(0, -2)
    assert set(ship.with_rule(f"B3/S23:{board}").advance(2**100)) == set(ship.advance(2**100))


def test_a_settled_soup_jumps_by_its_period():
    soup = Pattern.from_cells(full(30, 30, 3), "B3/S23:P30,30")
    settled = reference.run_board(set(soup), 2000, 30, 30, False)
    assert reference.run_board(settled, 2, 30, 30, False) == settled
    assert set(soup.advance(2**100)) == settled
    assert set(soup.advance(2**100 + 1)) == reference.run_board(settled, 1, 30, 30, False)


def test_cells_off_the_board_are_refused():
    with pytest.raises(hashlife.ArgumentError, match="They need 11x1"):
        Pattern.from_cells([(0, 0), (5, 0)], "B3/S23:P10,10")
