"""Cells in any of 256 states, held as a few planes.

One plane holds the cells that are not in state 0. The others hold the bits of each such cell's
state less one. So a pattern with two states is just its one plane, and whatever asks only where the
cells are never needs to know of states.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat, zip_longest
from typing import NamedTuple

from hashlife import _native
from hashlife.cells.box import Box, Cell
from hashlife.cells.plane import Plane
from hashlife.support import limits

MOST_STATES = 256


class States(NamedTuple):
    """The state of every cell on the plane. Two are equal if every cell has the same state."""

    cells: Plane
    """The cells that are not in state 0."""
    bits: tuple[Plane, ...] = ()
    """Plane i holds those in which bit i of (state - 1) is set. The last plane is never empty."""

    @staticmethod
    def from_bits(cells: Plane, bits: Iterable[Plane]) -> States:
        """As the constructor, but the last planes may be empty."""
        planes = list(bits)
        while planes and not planes[-1]:
            planes.pop()
        return States(cells, tuple(planes))

    @staticmethod
    def from_trees(trees: Iterable[_native.Tree], x: int = 0, y: int = 0) -> States:
        """The inverse of `trees`: the cells and then the bits, all with their corner at (x, y)."""
        cells, *bits = (Plane(tree, x, y) for tree in trees)
        return States.from_bits(cells, bits)

    @staticmethod
    def from_nodes(nodes: bytes, x: int, y: int, count: int) -> States:
        """The inverse of `nodes`, given the corner of `cells` and the number of states."""
        trees, _ = _native.decode_macrocell(nodes.decode(), count, limits.TREE_LEVELS)
        return States.from_trees(trees, x, y)

    @staticmethod
    def from_binary(planes: Iterable[Plane]) -> States:
        """The inverse of `binary`: plane i holds the cells in which bit i of the state is set."""
        digits = list(planes)
        cells = _union(digits)
        bits = []
        borrow = cells
        for digit in digits:
            bits.append(_either(digit, borrow))
            borrow = _without(borrow, digit)
        return States.from_bits(cells, bits)

    @staticmethod
    def from_layers(layers: Mapping[int, Plane]) -> States:
        """The inverse of `layers`. No cell may be in two of them, and state 0 is ignored."""
        filled = {state: layer for state, layer in layers.items() if state}
        bits = (
            _union(layer for state, layer in filled.items() if (state - 1) >> index & 1)
            for index in range((max(filled, default=1) - 1).bit_length())
        )
        return States.from_bits(_union(filled.values()), bits)

    @staticmethod
    def of(triples: Iterable[tuple[int, int, int]]) -> States:
        """The cells that are listed as (x, y, state). If one is listed twice, the last counts."""
        latest = {(x, y): state for x, y, state in triples}
        by_state = defaultdict(list)
        for cell, state in latest.items():
            by_state[state].append(cell)
        return States.from_layers({state: Plane.of(cells) for state, cells in by_state.items()})

    def trees(self, x: int, y: int, level: int) -> list[_native.Tree]:
        """The cells and then the bits, in trees of one corner and level that cover them all."""
        return [plane.reframe(x, y, level).tree for plane in (self.cells, *self.bits)]

    def nodes(self) -> bytes:
        """The tree of `cells`, with their states, as the node lines of a macrocell file."""
        if not self.bits:
            return self.cells.nodes()
        trees = self.trees(self.cells.x, self.cells.y, self.cells.tree.level)
        return _native.encode_state_macrocell(trees, 2**62)

    def binary(self, count: int = 0) -> tuple[Plane, ...]:
        """Plane i holds the cells in which bit i of the state is set.

        There are as many planes as the highest state needs, and at least `count`.
        """
        digits = []
        carry = self.cells
        for bit in self.bits:
            digits.append(_either(bit, carry))
            carry = _both(bit, carry)
        if carry:
            digits.append(carry)
        return (*digits, *repeat(Plane.of([]), count - len(digits)))

    def layer(self, state: int) -> Plane:
        """The cells that are in one state, which is not 0."""
        if (state - 1) >> len(self.bits):
            return Plane.of([])
        cells = self.cells
        for index, bit in enumerate(self.bits):
            cells = _both(cells, bit) if (state - 1) >> index & 1 else _without(cells, bit)
        return cells

    def layers(self) -> dict[int, Plane]:
        """The cells of each state that occurs, from the lowest state above 0 to the highest."""
        layers = {1: self.cells} if self.cells else {}
        for index, bit in enumerate(self.bits):
            lower = {state: _without(cells, bit) for state, cells in layers.items()}
            upper = {state + (1 << index): _both(cells, bit) for state, cells in layers.items()}
            layers = {state: cells for state, cells in (lower | upper).items() if cells}
        return layers

    def odd(self) -> Plane:
        """The cells in odd states, which under a History or Super rule are the live ones."""
        return _without(self.cells, self.bits[0]) if self.bits else self.cells

    @property
    def highest(self) -> int:
        """The highest state that occurs."""
        candidates = self.cells
        if not candidates:
            return 0
        state = 1
        for index, bit in reversed(list(enumerate(self.bits))):
            if higher := _both(candidates, bit):
                candidates = higher
                state += 1 << index
        return state

    def count_runs(self) -> int:
        """How many longest runs of one state, other than 0, there are in all the rows."""
        changes = (_either(plane, plane.translate(1, 0)) for plane in (self.cells, *self.bits))
        return _both(self.cells, _union(changes)).population

    def state_at(self, x: int, y: int) -> int:
        if (x, y) not in self.cells:
            return 0
        return 1 + sum(1 << index for index, bit in enumerate(self.bits) if (x, y) in bit)

    def triples(self) -> Iterator[tuple[int, int, int]]:
        """The cells as (x, y, state), in reading order and found a piece at a time."""
        # Each plane of bits is a subset of the cells, so all can be read side by side.
        readers = [iter(bit) for bit in self.bits]
        upcoming = [next(reader, None) for reader in readers]
        for cell in self.cells:
            state = 1
            for index, reader in enumerate(readers):
                if upcoming[index] == cell:
                    upcoming[index] = next(reader, None)
                    state += 1 << index
            yield *cell, state

    def map(self, change: Callable[[Plane], Plane]) -> States:
        """The same change to every plane. It may move, copy or drop cells, by position alone."""
        if not self.bits:
            return States(change(self.cells))
        return States.from_bits(change(self.cells), map(change, self.bits))

    def translate(self, dx: int, dy: int) -> States:
        return self.map(lambda plane: plane.translate(dx, dy))

    def cornered(self) -> States:
        """The same shape, moved so that the corner of its box is at (0, 0)."""
        x, y, _, _ = self.cells.box or (0, 0, 0, 0)
        return self.translate(-x, -y)

    def centred(self) -> States:
        """The same shape, moved so that the middle of its box is at (0, 0)."""
        x, y, width, height = self.cells.box or (0, 0, 0, 0)
        return self.translate(-x - width // 2, -y - height // 2)

    def orient(
        self, *, transpose: bool = False, flip_x: bool = False, flip_y: bool = False
    ) -> States:
        """Swap x and y, and then negate each, as asked."""
        return self.map(
            lambda plane: plane.orient(transpose=transpose, flip_x=flip_x, flip_y=flip_y)
        )

    def crop(self, box: Box) -> States:
        return self.map(lambda plane: plane.crop(box))

    def within(self, mask: Plane) -> States:
        """Only the cells that are in the mask."""
        return self.map(lambda plane: _both(plane, mask))

    def without(self, mask: Plane) -> States:
        """Only the cells that are not in the mask."""
        return self.map(lambda plane: _without(plane, mask))

    def overlaid(self, top: States) -> States:
        """The cells of both. Where both have one, it has its state in `top`."""
        if not self.bits and not top.bits:
            return States(self.cells | top.cells)
        showing = [_without(bit, top.cells) for bit in self.bits]
        count = max(len(showing), len(top.bits))
        bits = (_union([*showing[i : i + 1], *top.bits[i : i + 1]]) for i in range(count))
        return States.from_bits(_union([self.cells, top.cells]), bits)

    def xor(self, other: States) -> States:
        """Each cell in the state that is the bitwise exclusive or of its two states."""
        pairs = zip_longest(self.binary(), other.binary(), fillvalue=Plane.of([]))
        return States.from_binary(_either(own, others) for own, others in pairs)

    def painted(self, cells: Plane, state: int) -> States:
        """A copy with those cells put in one state, which may be 0."""
        return self.overlaid(States.from_layers({state: cells})) if state else self.without(cells)

    def offset_from(self, other: States) -> Cell | None:
        """How far `other` must be moved to be these cells in these states, if it can be."""
        offset = self.cells.offset_from(other.cells)
        if offset is None or self.bits != tuple(bit.translate(*offset) for bit in other.bits):
            return None
        return offset


# A plane of bits is often empty. It may then lie anywhere, and combining it with another would
# build a tree that reaches both. These set operations avoid that.


def _union(planes: Iterable[Plane]) -> Plane:
    return Plane.union_of(filter(None, planes))


def _both(first: Plane, second: Plane) -> Plane:
    return first and second and first & second


def _without(first: Plane, second: Plane) -> Plane:
    return first - second if first and second else first


def _either(first: Plane, second: Plane) -> Plane:
    return first ^ second if first and second else first or second
