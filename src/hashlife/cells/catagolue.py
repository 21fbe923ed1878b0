"""The soups of Catagolue, the shared census of Life, which are named by text.

The 256 bits of a name's SHA-256 digest are read row by row as a block of cells. A symmetry puts a
form of that block in some corners of the soup. The block's first cell always lies towards the
middle, and where two copies overlap, a cell is live if it is live in either.

A search on a GPU writes G for C and H for D, and has the same soups. Each "i" before a symmetry
inflates the soup, so that every cell becomes a square of four.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, reduce
from hashlib import sha256
from operator import getitem, itemgetter, or_
from typing import NamedTuple

from hashlife import _native
from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.support import limits
from hashlife.support.errors import LimitError
from hashlife.support.text import digits, quoted

SIDE = 16
"""The side of the block, unless the soup is a strip."""
DENSITY = 0.5

_DIGEST_BITS = 256

_Form = Callable[[int, int], list[Cell]]
"""Given a column and a row of the block, a form lists the cells that copy that bit."""


def _absent(column: int, row: int) -> list[Cell]:
    return []


def _plain(column: int, row: int) -> list[Cell]:
    return [(column, row)]


def _transposed(column: int, row: int) -> list[Cell]:
    return [(row, column)]


def _reversed(column: int, row: int) -> list[Cell]:
    return [(SIDE - 1 - column, row)]


def _upper_half_mirrored(column: int, row: int) -> list[Cell]:
    return [(column, row), (row, column)] if column >= row else []


def _lower_half_mirrored(column: int, row: int) -> list[Cell]:
    return [(column, row), (row, column)] if column <= row else []


class _Layout(NamedTuple):
    """The size of a soup, and the form of the block in each of its corners."""

    width: int
    height: int
    sw: _Form = _plain
    nw: _Form = _absent
    ne: _Form = _absent
    se: _Form = _absent


def _four_corners(width: int, height: int, sw_and_ne: _Form, nw_and_se: _Form) -> _Layout:
    return _Layout(width, height, sw=sw_and_ne, nw=nw_and_se, ne=sw_and_ne, se=nw_and_se)


_LAYOUTS = {
    "C1": _Layout(16, 16),
    "C2_1": _Layout(31, 31, ne=_plain),
    "C2_2": _Layout(32, 31, sw=_transposed, ne=_transposed),
    "C2_4": _Layout(32, 32, ne=_plain),
    "C4_1": _four_corners(31, 31, _plain, _transposed),
    "C4_4": _four_corners(32, 32, _plain, _transposed),
    "D2_+1": _Layout(16, 31, nw=_plain),
    "D2_+2": _Layout(16, 32, nw=_plain),
    "D2_+1_gO1s0": _Layout(16, 33, nw=_plain),
    "D2_+1_gO1s1": _Layout(17, 33, ne=_reversed),
    "D2_+1_gO1s2": _Layout(18, 33, ne=_reversed),
    "D2_x": _Layout(16, 16, sw=_upper_half_mirrored),
    "D2_xo": _Layout(16, 16, sw=_absent, nw=_upper_half_mirrored),
    "D4_+1": _four_corners(31, 31, _plain, _plain),
    "D4_+2": _four_corners(32, 31, _plain, _plain),
    "D4_+4": _four_corners(32, 32, _plain, _plain),
    "D4_x1": _four_corners(31, 31, _upper_half_mirrored, _lower_half_mirrored),
    "D4_x4": _four_corners(32, 32, _upper_half_mirrored, _lower_half_mirrored),
    "D8_1": _four_corners(31, 31, _upper_half_mirrored, _upper_half_mirrored),
    "D8_4": _four_corners(32, 32, _upper_half_mirrored, _upper_half_mirrored),
    "8x32": _Layout(32, 8),
    "4x64": _Layout(64, 4),
    "2x128": _Layout(128, 2),
    "1x256": _Layout(256, 1),
}

SYMMETRIES = tuple(_LAYOUTS)
"""The symmetries, each in its plain spelling."""

OTHER_SPELLINGS = "G may stand for C and H for D, and an i in front doubles the size"

_GPU_LETTERS = {"G": "C", "H": "D"}

_UNTRANSPOSED_C2_2 = _Layout(32, 31, ne=_plain)
"""One series of apgsearch, whose seeds begin with "l_", left the block of C2_2 as it is."""


def plain_spelling(symmetry: str) -> str:
    """A symmetry's name without its inflations, and as a search without a GPU spells it."""
    name = symmetry.lstrip("i")
    return _GPU_LETTERS.get(name[:1], name[:1]) + name[1:]


def is_symmetry(name: str) -> bool:
    return plain_spelling(name) in _LAYOUTS


class CatagolueSoups:
    """The soups whose names are a seed followed by an index. It is used just as `Soups` is."""

    density = DENSITY

    def __init__(self, seed: str, symmetry: str) -> None:
        self.seed = seed
        self.symmetry = symmetry
        # To lifelib, which defines these soups, a leading "@" is a flag and not part of the name.
        self._hashed_seed = seed.removeprefix("@")
        plain = plain_spelling(symmetry)
        layout = _LAYOUTS[plain]
        if plain == "C2_2" and self._hashed_seed.startswith("l_"):
            layout = _UNTRANSPOSED_C2_2
        self._inflations = len(symmetry) - len(plain)
        self.width = layout.width << self._inflations
        self.height = layout.height << self._inflations
        if self.width * self.height > limits.SYMMETRIC_SOUP_CELLS:
            raise LimitError(
                f"an inflated soup may have at most {limits.SYMMETRIC_SOUP_CELLS:,} cells, "
                f"and those of {quoted(symmetry)} have more"
            )
        self.stride = _stride(self.width)
        self._bitmap_of = _arrangement(layout)

    def cells(self, index: int) -> Plane:
        """The soup of that index, with its top-left cell at (0, 0)."""
        return Plane(_native.from_bitmap(self.bitmap(index), self.stride))

    def bitmap(self, index: int) -> bytes:
        """The soup of that index in rows of `stride` bytes, with the leftmost cells lowest."""
        digest = sha256((self._hashed_seed + digits(index)).encode()).digest()
        bitmap = self._bitmap_of(digest)
        for left in range(self._inflations, 0, -1):
            bitmap = _inflated(bitmap, self.width >> left)
        return bitmap

    def bitmaps(self, indexes: Sequence[int]) -> bytes:
        """The bitmaps of those soups, one after another."""
        return b"".join(map(self.bitmap, indexes))

    def centred_cells(self, index: int) -> Plane:
        """The soup of that index, placed as a board of its size would be."""
        return self.cells(index).translate(-(self.width // 2), -(self.height // 2))

    def describe(self, index: int) -> str:
        """A comment from which that soup can be made again."""
        return f"Catagolue's soup {soup_id(self.seed, index)}, symmetry {self.symmetry}"


def soup_id(seed: int | str, index: int) -> str | None:
    """What Catagolue calls a soup. It has no name for those of a numeric seed."""
    return seed + digits(index) if isinstance(seed, str) else None


def _stride(width: int) -> int:
    return (width + 7) // 8


def _inflated(bitmap: bytes, width: int) -> bytes:
    """A bitmap of twice the width and height, with a square of four cells for each cell."""
    widened = b"".join(map(_widened_bytes().__getitem__, bitmap))
    starts = range(0, len(widened), 2 * _stride(width))
    length = _stride(2 * width)
    return b"".join(2 * widened[start : start + length] for start in starts)


@cache
def _widened_bytes() -> list[bytes]:
    """For each byte, the two bytes that hold each of its bits twice."""
    # Read in base 4, binary digits fall on every second bit.
    return [(3 * int(f"{byte:b}", 4)).to_bytes(2, "little") for byte in range(256)]


@cache
def _arrangement(layout: _Layout) -> Callable[[bytes], bytes]:
    """A function that makes a soup's bitmap from its digest. A search calls it for every soup."""
    stride = _stride(layout.width)
    length = stride * layout.height
    if layout == _Layout(layout.width, layout.height):
        # The soup is the plain block alone, so it is enough to reverse the bytes of each row.
        rows = [range(start, start + stride) for start in range(0, length, stride)]
        reordered = itemgetter(*[place for row in rows for place in reversed(row)])
        return lambda digest: bytes(reordered(digest))
    tables = _byte_tables(layout)
    return lambda digest: reduce(or_, map(getitem, tables, digest)).to_bytes(length, "little")


def _byte_tables(layout: _Layout) -> list[list[int]]:
    """For each byte of a digest, and each value that it can have, the cells that it makes live."""
    tables = []
    for first_bit in range(0, _DIGEST_BITS, 8):
        table = [0]
        # A byte's lowest bit is read last. Each higher bit doubles the table.
        for bit in reversed(range(first_bit, first_bit + 8)):
            copies = _copies_of_bit(layout, bit)
            table += [cells | copies for cells in table]
        tables.append(table)
    return tables


def _copies_of_bit(layout: _Layout, bit: int) -> int:
    """The cells that one bit of the digest makes live, as a bitmap in an integer."""
    block_height = min(layout.height, SIDE)
    block_width = _DIGEST_BITS // block_height
    row, column = divmod(bit, block_width)
    westward = range(block_width)[::-1]
    eastward = range(layout.width)[-block_width:]
    northward = range(block_height)[::-1]
    southward = range(layout.height)[-block_height:]
    corners = (
        (layout.sw, westward, southward),
        (layout.nw, westward, northward),
        (layout.ne, eastward, northward),
        (layout.se, eastward, southward),
    )
    cells = 0
    for form, xs, ys in corners:
        for across, down in form(column, row):
            cells |= 1 << (ys[down] * 8 * _stride(layout.width) + xs[across])
    return cells
