"""Cells in many states, held as planes, against a plain dictionary."""

import random

import numpy as np
import pytest

from hashlife import ArgumentError
from hashlife.cells import arrays
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.rules.parsing import parse_rule

CHOICES = [[1], [1, 2], [2], [3], [5], [1, 2, 3, 4], [1, 129], [255], range(1, 256)]


def scatter(seed, choices, far=0):
    generator = random.Random(seed)
    return {
        (far + generator.randrange(-40, 40), generator.randrange(-9, 9)): generator.choice(choices)
        for _ in range(150)
    }


def states_of(plain):
    return States.of((x, y, state) for (x, y), state in plain.items())


def plain_of(states):
    assert not states.bits or states.bits[-1]
    return {(x, y): state for x, y, state in states.triples()}


@pytest.mark.parametrize("far", [0, 2**70])
@pytest.mark.parametrize("choices", CHOICES)
def test_every_view_agrees_with_the_dictionary(choices, far):
    plain = scatter(1, choices, far)
    states = states_of(plain)
    assert plain_of(states) == plain
    assert states.highest == max(plain.values())
    assert all(states.state_at(*cell) == state for cell, state in plain.items())
    assert states.state_at(far, 100) == 0
    assert set(states.odd()) == {cell for cell, state in plain.items() if state % 2}
    assert list(states.layers()) == sorted(set(plain.values()))
    for state in (1, 2, 3, 5, 129, 255):
        assert set(states.layer(state)) == {cell for cell in plain if plain[cell] == state}
    for index, plane in enumerate(states.binary(8)):
        assert set(plane) == {cell for cell, state in plain.items() if state >> index & 1}
    assert len(states.binary()) == states.highest.bit_length()
    assert States.from_binary(states.binary(8)) == states
    assert States.from_layers(states.layers()) == states
    assert States.from_trees(states.trees(far - 50, -20, 7), far - 50, -20) == states


@pytest.mark.parametrize("choices", CHOICES)
def test_changes_keep_the_states(choices):
    plain, other = scatter(2, choices), scatter(3, [1, 2, 6])
    states, mask = states_of(plain), Plane.of(other)
    assert plain_of(states.overlaid(states_of(other))) == plain | other
    assert plain_of(states.painted(mask, 7)) == plain | dict.fromkeys(other, 7)
    assert plain_of(states.painted(mask, 0)) == {c: s for c, s in plain.items() if c not in other}
    assert plain_of(states.within(mask)) == {c: s for c, s in plain.items() if c in other}
    turned = states.orient(transpose=True, flip_x=True)
    assert plain_of(turned) == {(-y, x): state for (x, y), state in plain.items()}
    assert states.translate(3, -4).offset_from(states) == (3, -4)
    first = next(iter(plain))
    assert states.painted(Plane.of([first]), plain[first] % 255 + 1).offset_from(states) is None


@pytest.mark.parametrize("choices", CHOICES)
def test_arrays(choices):
    plain = scatter(4, choices)
    states = states_of(plain)
    window = arrays.from_states(states, Box(-7, -20, 70, 25))
    assert window.dtype == np.uint8
    assert window.tolist() == [[plain.get((x, y), 0) for x in range(-7, 63)] for y in range(-20, 5)]
    x, y, _, _ = states.cells.box
    assert arrays.to_states(arrays.from_states(states)).translate(x, y) == states


@pytest.mark.parametrize("value", [-1, 256, 1.5, float("nan")])
def test_an_array_must_hold_states(value):
    with pytest.raises(ArgumentError, match="from 0 to 255"):
        arrays.to_states([[1, value]])


def test_no_cells():
    empty = States.of([(1, 2, 0)])
    assert (empty.highest, empty.layers(), empty.binary(), empty.bits) == (0, {}, (), ())
    assert States.from_binary([]) == empty == arrays.to_states(arrays.from_states(empty))


def test_states_off_the_board_are_refused():
    states = States.of([(0, 0, 2), (9, 0, 3)])
    with pytest.raises(ArgumentError, match="They need 19x1"):
        Configuration.of_states(states, parse_rule("B3/S23:T4,4"))
