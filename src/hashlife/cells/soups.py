"""Random soups that are the same on every machine and in every release.

Stored seeds depend on every detail of `Soups.bitmaps`, so none of it may change.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import lru_cache
from hashlib import shake_128
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.support import limits
from hashlife.support.arguments import Size, as_size
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief, digits

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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


class Soups(NamedTuple):
    """An endless series of unrelated soups, each of which has an index."""

    width: int
    height: int
    density: float
    seed: int
    symmetry: str

    @staticmethod
    def checked(size: Size, density: float, seed: SupportsIndex | None, symmetry: str) -> Soups:
        """The series that a user's arguments ask for. Without a seed, a new one is drawn."""
        width, height = as_size(size)
        if width * height > limits.SOUP_CELLS or max(width, height) > limits.SOUP_SIDE:
            raise LimitError(
                f"a soup may have at most {limits.SOUP_CELLS:,} cells and "
                f"{limits.SOUP_SIDE:,} a side, not {brief(width)} x {brief(height)}"
            )
        if not isinstance(density, (float, Real)) or not 0 <= density <= 1:
            raise ArgumentError("a density must be a number from 0 to 1")
        seed = new_seed() if seed is None else as_seed_or_index(seed, "a seed")
        _check_symmetry(symmetry, width, height)
        return Soups(width, height, float(density), seed, symmetry)

    def cells(self, index: int) -> Plane:
        """The soup of that index, with its top-left cell at (0, 0)."""
        return Plane(_native.from_bitmap(self.bitmap(index), self.stride))

    @property
    def stride(self) -> int:
        """The bytes in each row of a bitmap."""
        return (self.width + 7) // 8

    def bitmap(self, index: int) -> bytes:
        """The soup of that index row by row, with the leftmost cell of each byte lowest."""
        return self.bitmaps([index])

    def bitmaps(self, indexes: Sequence[int]) -> bytes:
        """The bitmaps of those soups, one after another.

        Each cell has a random binary fraction, and is live if that is under the density. Each
        binary place is one SHAKE-128 stream, with a bit for each cell, so all cells are compared
        at once. Places past the density's last 1 cannot matter, so one half needs only the first.
        """
        stride = self.stride
        length = stride * self.height
        full_row = ((1 << self.width) - 1).to_bytes(stride, "little")
        everywhere = int.from_bytes(full_row * self.height * len(indexes), "little")
        threshold = round(self.density * 2**_DENSITY_BITS)
        under = everywhere if threshold >> _DENSITY_BITS else 0
        last_place = _DENSITY_BITS + 1 - (threshold & -threshold).bit_length() if threshold else 0
        for place in range(last_place, 0, -1):
            name = f"hashlife soup {self.seed:x} %x {place:x}".encode()
            streams = b"".join([shake_128(name % index).digest(length) for index in indexes])
            zeros = int.from_bytes(streams, "little")  # where that place is 0
            if threshold >> (_DENSITY_BITS - place) & 1:
                under |= zeros
            else:
                under &= zeros
        bitmaps = (under & everywhere).to_bytes(length * len(indexes), "little")
        if SYMMETRIES[self.symmetry]:
            bitmaps = _symmetric(bitmaps, self.width, self.height, self.symmetry)
        return bitmaps

    def centred_cells(self, index: int) -> Plane:
        """The soup of that index, placed as a board of its size would be."""
        return self.cells(index).translate(-(self.width // 2), -(self.height // 2))

    def describe(self, index: int) -> str:
        """A comment from which that soup can be made again."""
        text = f"Soup of {self.width}x{self.height} at density {self.density}"
        text += f", seed {digits(self.seed)}"
        if index:
            text += f", index {digits(index)}"
        if SYMMETRIES[self.symmetry]:
            text += f", symmetry {self.symmetry}"
        return text


def new_seed() -> int:
    """A random seed that is short enough to type, and exact in any reader of JSON."""
    return int.from_bytes(os.urandom(5))


def as_seed_or_index(value: SupportsIndex, what: str) -> int:
    number = whole(value, what)
    if number < 0:
        raise ArgumentError("a seed or an index cannot be negative")
    return number


def _check_symmetry(symmetry: str, width: int, height: int) -> None:
    images = SYMMETRIES[symmetry]
    if width != height and any("t" in image for image in images):
        raise ArgumentError(f"a soup with symmetry {symmetry} must be square")
    if images and width * height > limits.SYMMETRIC_SOUP_CELLS:
        raise LimitError(f"a symmetric soup may have at most {limits.SYMMETRIC_SOUP_CELLS:,} cells")


def _symmetric(bitmaps: bytes, width: int, height: int, symmetry: str) -> bytes:
    """Each cell takes the state of its first image in reading order."""
    import numpy as np

    rows = np.frombuffer(bitmaps, np.uint8).reshape(-1, height, (width + 7) // 8)
    cells = np.unpackbits(rows, axis=2, count=width, bitorder="little").reshape(-1, height * width)
    copied = cells.take(_first_images(width, height, symmetry), axis=1)
    return np.packbits(copied, axis=2, bitorder="little").tobytes()


@lru_cache(maxsize=1)
def _first_images(width: int, height: int, symmetry: str) -> NDArray[np.int32]:
    import numpy as np

    first = numbers = np.arange(width * height, dtype=np.int32).reshape(height, width)
    for image in SYMMETRIES[symmetry]:
        axes = tuple(axis for axis, name in enumerate("yx") if name in image)
        first = np.minimum(first, np.flip(numbers.T if "t" in image else numbers, axes))
    return first
