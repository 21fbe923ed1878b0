"""The neighbourhoods of Larger than Life, each as a few parallelograms of cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from math import isqrt, prod
from typing import NamedTuple

from hashlife.cells.box import Cell, moved
from hashlife.support.errors import RuleError

_EAST = (1, 0)
_SOUTH = (0, 1)
_SOUTH_EAST = (1, 1)
_SOUTH_WEST = (-1, 1)

_LARGEST_GAUSSIAN = 50


class Side(NamedTuple):
    step: Cell
    """It goes down the page, or else east."""
    length: int


class Block(NamedTuple):
    """The cells that are reached from a corner by fewer steps along each side than its length."""

    corner: Cell
    sides: tuple[Side, ...] = ()
    weight: int = 1
    """What a cell counts for, each time that it is reached."""

    def unrolled(self, side: Side) -> Iterator[Block]:
        """The same cells as blocks that lack one of the sides."""
        others = list(self.sides)
        others.remove(side)
        for steps in range(side.length):
            yield Block(moved(self.corner, side.step, steps), tuple(others), self.weight)


class Neighbourhood(NamedTuple):
    """A cell's *total* is the sum over these blocks, which are placed around it."""

    blocks: tuple[Block, ...]
    surplus: int = 0
    """What a live cell adds to its own total, beyond what the notation counts with M0."""
    least: int = 0
    """The sum of the negative weights, which only a weighted neighbourhood has."""

    @property
    def full(self) -> int:
        """The total when every cell is live."""
        sizes = (block.weight * prod(side.length for side in block.sides) for block in self.blocks)
        return sum(sizes)

    @property
    def most(self) -> int:
        return self.full - self.least

    def weights(self) -> dict[Cell, int]:
        """The weight of each cell that has one."""
        weights: Counter[Cell] = Counter()
        blocks = list(self.blocks)
        while blocks:
            block = blocks.pop()
            if block.sides:
                blocks += block.unrolled(block.sides[0])
            else:
                weights[block.corner] += block.weight
        return {cell: weight for cell, weight in weights.items() if weight}


def _block(x: int, y: int, *sides: tuple[Cell, int], weight: int = 1) -> Block:
    return Block((x, y), tuple(Side(*side) for side in sides), weight)


def _line(radius: int, step: Cell, through: Cell = (0, 0)) -> Block:
    return _block(*moved(through, step, -radius), (step, 2 * radius + 1))


def _lines(radius: int, *steps: Cell) -> Neighbourhood:
    return Neighbourhood(tuple(_line(radius, step) for step in steps), surplus=len(steps))


def _square(radius: int) -> Neighbourhood:
    side = 2 * radius + 1
    return Neighbourhood((_block(-radius, -radius, (_EAST, side), (_SOUTH, side)),), surplus=1)


def _diamond(radius: int) -> Neighbourhood:
    """On a chessboard, a diamond is one slanted square of black cells and one of white."""
    blocks = (
        _block(0, -size, (_SOUTH_EAST, size + 1), (_SOUTH_WEST, size + 1))
        for size in (radius, radius - 1)
    )
    return Neighbourhood(tuple(blocks), surplus=1)


def _disc(radius: int, most_squared: int) -> Neighbourhood:
    blocks = []
    for half, rows in groupby(range(-radius, radius + 1), lambda y: isqrt(most_squared - y * y)):
        top, *others = rows
        blocks.append(_block(-half, top, (_EAST, 2 * half + 1), (_SOUTH, len(others) + 1)))
    return Neighbourhood(tuple(blocks), surplus=1)


def _chessboard(radius: int, *, has_middle: bool) -> Neighbourhood:
    """The cells of the middle's own colour, or else those of the other colour."""
    indents = [(0, 0), (1, 1)] if has_middle else [(1, 0), (0, 1)]
    blocks = (
        _block(x - radius, y - radius, ((2, 0), radius + 1 - x), ((0, 2), radius + 1 - y))
        for x, y in indents
    )
    return Neighbourhood(tuple(blocks), surplus=int(has_middle))


def _hash(radius: int) -> Neighbourhood:
    rows = [_line(radius, _EAST, (0, y)) for y in (-1, 1)]
    columns = [_line(radius, _SOUTH, (x, 0)) for x in (-1, 1)]
    crossings = [_block(x, y, weight=-1) for x in (-1, 1) for y in (-1, 1)]
    return Neighbourhood((*rows, *columns, *crossings))


def _hexagon(radius: int) -> Neighbourhood:
    """A hexagon is three rhombi."""
    blocks = (
        _block(0, 0, (_EAST, radius + 1), (_SOUTH, radius + 1)),
        _block(1 - radius, -radius, (_EAST, radius), (_SOUTH_EAST, radius)),
        _block(-radius, -radius, (_SOUTH, radius + 1), (_SOUTH_EAST, radius)),
    )
    return Neighbourhood(blocks, surplus=1)


def _tripod(radius: int) -> Neighbourhood:
    north = _block(0, -radius, (_SOUTH, radius))
    west = _block(-radius, 0, (_EAST, radius))
    south_east = _block(1, 1, (_SOUTH_EAST, radius))
    return Neighbourhood((north, west, south_east))


def _gaussian(radius: int) -> Neighbourhood:
    """Along each axis the weights rise from 1 to radius + 1, and fall again."""
    if radius > _LARGEST_GAUSSIAN:
        raise RuleError(f"the Gaussian neighbourhood has a radius of at most {_LARGEST_GAUSSIAN}")
    sides = [(step, radius + 1) for step in (_EAST, _EAST, _SOUTH, _SOUTH)]
    return Neighbourhood((_block(-radius, -radius, *sides),))


SHAPES: dict[str, Callable[[int], Neighbourhood]] = {
    "M": _square,
    "N": _diamond,
    "C": lambda radius: _disc(radius, radius * radius + radius),
    "2": lambda radius: _disc(radius, radius * radius),
    "B": lambda radius: _chessboard(radius, has_middle=False),
    "D": lambda radius: _chessboard(radius, has_middle=True),
    "+": lambda radius: _lines(radius, _EAST, _SOUTH),
    "X": lambda radius: _lines(radius, _SOUTH_EAST, _SOUTH_WEST),
    "*": lambda radius: _lines(radius, _EAST, _SOUTH, _SOUTH_EAST, _SOUTH_WEST),
    "#": _hash,
    "H": _hexagon,
    "A": lambda radius: _lines(radius, _EAST, _SOUTH, _SOUTH_EAST),
    "3": _tripod,
    "G": _gaussian,
}
"""The neighbourhood of any radius, for each character that may follow the N."""


@lru_cache(maxsize=64)
def neighbourhood_of(code: str, radius: int) -> Neighbourhood:
    """The neighbourhood that a shape's character names, or that "@" or "W" and digits spell."""
    if code in SHAPES:
        return SHAPES[code](radius)
    cells = (2 * radius + 1) ** 2
    if code.startswith("@"):
        return _from_weights(_read_bitmap(code[1:], cells), radius)
    if code.startswith("W"):
        return _from_weights(_read_weights(code[1:], cells), radius)
    raise RuleError(f"there is no neighbourhood N{code}. After N comes one of {''.join(SHAPES)}@W")


def _read_bitmap(digits: str, cells: int) -> list[int]:
    """There is a bit for each cell but the middle one."""
    if len(digits) != cells // 4:
        raise RuleError(f"at this radius N@ takes {cells // 4} hex digits, not {len(digits)}")
    weights = [int(bit) for bit in f"{int(digits, 16):0{cells - 1}b}"]
    weights.insert(cells // 2, 0)
    return weights


def _read_weights(digits: str, cells: int) -> list[int]:
    """Each cell has one digit or two, of which the highest bit is a minus sign."""
    if len(digits) not in (cells, 2 * cells):
        raise RuleError(
            f"at this radius NW takes {cells} or {2 * cells} hex digits, not {len(digits)}"
        )
    width = len(digits) // cells
    sign = 16**width // 2
    numbers = (int(digits[at : at + width], 16) for at in range(0, len(digits), width))
    return [number if number < sign else sign - number for number in numbers]


def _from_weights(weights: list[int], radius: int) -> Neighbourhood:
    """A block for each stretch of equal weights in a row. They are listed in reading order."""
    side = 2 * radius + 1
    blocks = []
    for row in range(side):
        x = -radius
        for weight, stretch in groupby(weights[row * side : (row + 1) * side]):
            length = len(list(stretch))
            if weight:
                blocks.append(_block(x, row - radius, (_EAST, length), weight=weight))
            x += length
    return Neighbourhood(tuple(blocks), least=sum(weight for weight in weights if weight < 0))
