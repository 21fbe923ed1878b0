"""Random soups that are the same on every machine and in every release.

Stored seeds depend on every detail of `soup_cells`, so none of it may change.
"""

from __future__ import annotations

import os
from functools import lru_cache
from hashlib import shake_128
from numbers import Real
from typing import TYPE_CHECKING, SupportsIndex

from hashlife import _native, limits
from hashlife.count import whole
from hashlife.errors import ArgumentError, LimitError
from hashlife.pattern import Notes, Pattern
from hashlife.plane import Plane
from hashlife.rule import LIFE, runnable_rule
from hashlife.text import brief, digits

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Size = SupportsIndex | tuple[SupportsIndex, SupportsIndex]

# Each image swaps x and y if it has "t", and then mirrors the coordinates that it names.
SYMMETRIES = {
    "C1": (),
    "C2": ("xy",),
    "C4": ("xy", "tx", "ty"),
    "D2_+": ("x",),
    "D2_x": ("t",),
    "D4_+": ("x", "y", "xy"),
    "D4_x": ("t", "xy", "txy"),
    "D8": ("x", "y", "xy", "t", "tx", "ty", "txy"),
}

_DENSITY_BITS = 24


def soup(
    size: Size,
    density: float = 0.5,
    *,
    seed: SupportsIndex | None = None,
    index: SupportsIndex = 0,
    rule: str = str(LIFE),
    symmetry: str = "C1",
) -> Pattern:
    """Random cells in a square, or in a (width, height). Each is live with chance `density`.

    Each seed has an endless series of unrelated soups, and `index` picks one. Without a seed a new
    one is drawn; the pattern's comment records it. The top-left cell is (0, 0), unless the rule has
    a board, on which the soup is centred. `symmetry` is one of C1 (none), C2, C4, D2_+, D2_x, D4_+,
    D4_x and D8.
    """
    width, height = as_size(size)
    if width * height > limits.SOUP_CELLS or max(width, height) > limits.SOUP_SIDE:
        raise LimitError(
            f"a soup may have at most {limits.SOUP_CELLS:,} cells and {limits.SOUP_SIDE:,} a side, "
            f"not {brief(width)} x {brief(height)}"
        )
    if not isinstance(density, Real) or not 0 <= density <= 1:
        raise ArgumentError("a density must be a number from 0 to 1")
    seed = new_seed() if seed is None else whole(seed, "a seed")
    index = whole(index, "an index")
    if seed < 0 or index < 0:
        raise ArgumentError("a seed or an index cannot be negative")
    _check_symmetry(symmetry, width, height)
    law = runnable_rule(rule)
    cells = soup_cells(width, height, float(density), seed, index, symmetry)
    if law.board:
        cells = cells.translate(-(width // 2), -(height // 2))
    recipe = f"Soup of {width}x{height} at density {float(density)}, seed {digits(seed)}"
    if index:
        recipe += f", index {digits(index)}"
    if SYMMETRIES[symmetry]:
        recipe += f", symmetry {symmetry}"
    return Pattern(cells, law, 0, Notes(comments=(recipe,)))


def on_board(rule: str, width: int, height: int) -> str:
    """The rule on a board with dead edges."""
    return Pattern.from_cells([], rule).on_board(width, height).rule


def new_seed() -> int:
    """Short enough to type, and exact in any reader of JSON."""
    return int.from_bytes(os.urandom(5))


def as_size(size: Size) -> tuple[int, int]:
    """A width and a height, given as a pair or as the side of a square."""
    sides = size if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2:
        raise ArgumentError("a size must be one number, or a pair (width, height)")
    width, height = whole(sides[0], "a size"), whole(sides[1], "a size")
    if width < 1 or height < 1:
        raise ArgumentError("a size must be at least 1 by 1")
    return width, height


def _check_symmetry(symmetry: str, width: int, height: int) -> None:
    if not isinstance(symmetry, str) or symmetry not in SYMMETRIES:
        raise ArgumentError(f"the symmetry must be one of {', '.join(SYMMETRIES)}")
    images = SYMMETRIES[symmetry]
    if width != height and any("t" in image for image in images):
        raise ArgumentError(f"a soup with symmetry {symmetry} must be square")
    if images and width * height > limits.SYMMETRIC_SOUP_CELLS:
        raise LimitError(f"a symmetric soup may have at most {limits.SYMMETRIC_SOUP_CELLS:,} cells")


def soup_cells(
    width: int, height: int, density: float, seed: int, index: int, symmetry: str = "C1"
) -> Plane:
    """The cells alone, from arguments that are known to be good.

    Each cell has a random binary fraction, and is live if that is under the density. Each binary
    place is one SHAKE-128 stream, with a bit a cell, so all cells are compared at once; and places
    past the density's last 1 cannot matter, so a density of one half needs only the first.
    """
    stride = (width + 7) // 8
    length = stride * height
    everywhere = int.from_bytes(((1 << width) - 1).to_bytes(stride, "little") * height, "little")
    threshold = round(density * 2**_DENSITY_BITS)
    under = everywhere if threshold >> _DENSITY_BITS else 0
    last_place = _DENSITY_BITS + 1 - (threshold & -threshold).bit_length() if threshold else 0
    for place in range(last_place, 0, -1):
        stream = shake_128(f"hashlife soup {seed:x} {index:x} {place:x}".encode())
        zeros = int.from_bytes(stream.digest(length), "little")  # where that place is 0
        under = under | zeros if threshold >> _DENSITY_BITS - place & 1 else under & zeros
    bitmap = (under & everywhere).to_bytes(length, "little")
    if SYMMETRIES[symmetry]:
        bitmap = _symmetric(bitmap, width, height, symmetry)
    return Plane(_native.from_bitmap(bitmap, stride))


def _symmetric(bitmap: bytes, width: int, height: int, symmetry: str) -> bytes:
    """Each cell takes the state of its first image in reading order."""
    import numpy as np

    rows = np.frombuffer(bitmap, np.uint8).reshape(height, -1)
    cells = np.unpackbits(rows, axis=1, count=width, bitorder="little")
    copied = cells.take(_first_images(width, height, symmetry))
    return np.packbits(copied, axis=1, bitorder="little").tobytes()


@lru_cache(maxsize=1)
def _first_images(width: int, height: int, symmetry: str) -> NDArray[np.int32]:
    import numpy as np

    first = numbers = np.arange(width * height, dtype=np.int32).reshape(height, width)
    for image in SYMMETRIES[symmetry]:
        axes = tuple(axis for axis, name in enumerate("yx") if name in image)
        first = np.minimum(first, np.flip(numbers.T if "t" in image else numbers, axes))
    return first
