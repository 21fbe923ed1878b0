"""Planes to and from NumPy arrays. Importing NumPy is slow, so this is imported only when used."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hashlife import _native
from hashlife.cells.box import Box
from hashlife.cells.plane import Plane, level_for
from hashlife.cells.states import MOST_STATES, States
from hashlife.support import limits
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief

_NUMBERS = "biuf"
"""NumPy's kinds of type that can be cells."""


def to_plane(array: ArrayLike) -> Plane:
    """The plane whose cell (x, y) is live where `array[y, x]` is not zero."""
    packed = np.packbits(as_grid(array) != 0, axis=1, bitorder="little")
    return Plane(_native.from_bitmap(packed.tobytes(), packed.shape[1]))


def to_states(array: ArrayLike) -> States:
    """The cells in which (x, y) has the state `array[y, x]`."""
    states = as_bytes(as_grid(array), MOST_STATES)
    less_one = states - (states != 0)
    count = int(less_one.max(initial=0)).bit_length()
    bits = tuple(to_plane(less_one & (1 << index)) for index in range(count))
    return States(to_plane(states), bits)


def from_plane(cells: Plane, box: Box | None = None) -> NDArray[np.bool_]:
    """A box of cells, indexed [y, x] from its corner. By default it is the bounding box."""
    x, y, width, height = box or cells.box or (0, 0, 0, 0)
    if max(width * height, width, height) > limits.GRID_CELLS:
        raise LimitError(
            f"a box of {brief(width)} by {brief(height)} is too large for an array; crop it first"
        )
    framed = cells.crop(box).reframe(x, y, level_for(max(width, height))) if box else cells.snug
    stride = (width + 7) // 8
    packed = np.frombuffer(_native.to_bitmap(framed.tree, stride, height), np.uint8)
    bits = np.unpackbits(packed.reshape(height, stride), axis=1, count=width, bitorder="little")
    return bits.view(np.bool_)


def from_states(states: States, box: Box | None = None) -> NDArray[np.uint8]:
    """The states in a box, indexed [y, x] from its corner. By default it is the bounding box."""
    grid = from_plane(states.cells, box).view(np.uint8)
    for index, bit in enumerate(states.bits):
        digits = from_plane(bit, box or states.cells.box).view(np.uint8)
        digits *= np.uint8(1 << index)
        grid += digits
    return grid


def as_bytes(array: NDArray[Any], states: int) -> NDArray[np.uint8]:
    """The cells' states, a byte each. If there are only two, any byte but 0 stands for state 1."""
    if states == 2:
        return (array if array.itemsize == 1 else array != 0).view(np.uint8)
    with np.errstate(invalid="ignore"):
        cells = array.astype(np.uint8, copy=False)
    is_exact = cells is array or np.array_equal(cells, array)
    if not is_exact or int(cells.max(initial=0)) >= states:
        raise ArgumentError(f"a state must be a whole number from 0 to {states - 1}")
    return cells


def as_grid(array: ArrayLike) -> NDArray[Any]:
    """The array, once it is known to be rows of numbers."""
    grid = _as_array(array)
    if grid.ndim != 2 or grid.dtype.kind not in _NUMBERS:
        raise ArgumentError("a pattern needs a two-dimensional array of numbers or booleans")
    return grid


def as_stack(array: ArrayLike) -> NDArray[Any]:
    """The array, once it is known to be any number of grids."""
    stack = _as_array(array)
    if stack.ndim < 2 or stack.dtype.kind not in _NUMBERS:
        raise ArgumentError(
            "boards must be an array of numbers or booleans, shaped (..., height, width)"
        )
    return stack


def _as_array(array: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(array)
    except ValueError:
        raise ArgumentError("the rows of an array must all be the same length") from None
