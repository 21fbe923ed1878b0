"""Rectangles that lie along any direction, and an index of the things that lie in them.

A `Strip` fits a diagonal highway as a box cannot. A `StripIndex` finds the things that overlap a
strip without looking at all the others.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import gcd
from typing import Generic, NamedTuple, TypeVar

from hashlife.cells.box import Box, Cell

_EAST = (1, 0)
Thing = TypeVar("Thing", bound=Hashable)
_LEAST_SIZE_RATIO = 4  # of a tree to the next smaller one


class Strip(NamedTuple):
    """A rectangle of cells with two of its sides along `direction`.

    A cell is inside if its dot product with the direction is from `back` to `front`, and its dot
    product with the direction's normal is from `left` to `right`. All four ends are included.
    """

    direction: Cell
    back: int
    front: int
    left: int
    right: int

    @staticmethod
    def of_box(box: Box) -> Strip:
        return Strip(_EAST, box.x, box.x + box.width - 1, box.y, box.y + box.height - 1)

    @staticmethod
    def around(cells: Iterable[Cell], step: Cell) -> Strip:
        """The smallest strip that holds the cells and points along the step, or east if it is 0."""
        divisor = gcd(*step)
        dx, dy = (step[0] // divisor, step[1] // divisor) if divisor else _EAST
        along = []
        across = []
        for x, y in cells:
            along.append(x * dx + y * dy)
            across.append(y * dx - x * dy)
        return Strip((dx, dy), min(along), max(along), min(across), max(across))

    def moved(self, offset: Cell) -> Strip:
        along = dot(offset, self.direction)
        across = dot(offset, normal(self.direction))
        return Strip(
            self.direction,
            self.back + along,
            self.front + along,
            self.left + across,
            self.right + across,
        )

    def swept(self, step: Cell, times: int) -> Strip:
        """All that the strip covers as it takes a step, in its own direction, that many times."""
        return self._replace(front=self.front + times * dot(step, self.direction))

    def steps_before(self, distance: int, step: Cell) -> int:
        """How many such steps the strip can take while its front stays short of `distance`."""
        return (distance - 1 - self.front) // dot(step, self.direction)

    def extent(self, axis: Cell) -> tuple[int, int]:
        """Bounds on the dot product of the axis with any cell in the strip."""
        (dx, dy), back, front, left, right = self
        per_along = axis[0] * dx + axis[1] * dy
        per_across = axis[1] * dx - axis[0] * dy
        if per_along < 0:
            back, front = front, back
        if per_across < 0:
            left, right = right, left
        least = back * per_along + left * per_across
        most = front * per_along + right * per_across
        scale = dx * dx + dy * dy
        return -(-least // scale), most // scale

    def gaps(self, other: Strip) -> Iterator[tuple[Cell, int]]:
        """Each axis along which the other strip lies beyond this one, and the room between them."""
        for direction in (self.direction, other.direction):
            for axis in (direction, normal(direction)):
                least, most = self.extent(axis)
                other_least, other_most = other.extent(axis)
                if most < other_least:
                    yield axis, other_least - most - 1
                elif other_most < least:
                    yield (-axis[0], -axis[1]), least - other_most - 1

    def overlaps(self, other: Strip) -> bool:
        """False only if the strips have no cell in common."""
        return next(self.gaps(other), None) is None


def dot(first: Cell, second: Cell) -> int:
    return first[0] * second[0] + first[1] * second[1]


def normal(direction: Cell) -> Cell:
    """The direction after a quarter turn to the right."""
    return -direction[1], direction[0]


class _Node(NamedTuple, Generic[Thing]):
    """A leaf has a thing, and any other node has two children."""

    strip: Strip
    size: int
    thing: Thing | None
    children: tuple[_Node[Thing], ...]


class StripIndex(Generic[Thing]):
    """A set of things, in the order in which they were added, each with a strip that holds it.

    Strips of one direction go into binary trees, in which a node has the strip that holds all those
    below it. A tree never changes. New things make a new tree, which is merged with any that is not
    much larger, so there are only ever a few trees. Things that were removed stay in their tree
    until it is merged, and searches pass over them.
    """

    def __init__(self) -> None:
        self._leaves: dict[Thing, _Node[Thing]] = {}
        self._new: list[_Node[Thing]] = []  # leaves that are not yet in a tree
        self._trees: dict[Cell, tuple[_Node[Thing], ...]] = {}  # by direction, largest first

    def copy(self) -> StripIndex[Thing]:
        index: StripIndex[Thing] = StripIndex()
        index._leaves = self._leaves.copy()
        index._new = self._new.copy()
        index._trees = self._trees.copy()
        return index

    def __iter__(self) -> Iterator[Thing]:
        return iter(self._leaves)

    def __len__(self) -> int:
        return len(self._leaves)

    def __contains__(self, thing: Thing) -> bool:
        return thing in self._leaves

    def add(self, thing: Thing, strip: Strip) -> None:
        """Add a thing, or give it a new strip."""
        leaf = _Node(strip, 1, thing, ())
        self._leaves[thing] = leaf
        self._new.append(leaf)

    def remove(self, thing: Thing) -> None:
        del self._leaves[thing]
        if not self._leaves:
            self._new.clear()
            self._trees.clear()

    def overlapping(self, strip: Strip) -> list[Thing]:
        return [thing for _, thing in self.along(strip)] if self._leaves else []

    def along(self, strip: Strip) -> Iterator[tuple[int, Thing]]:
        """The things whose strips overlap this one, from its back to its front.

        Each comes with the distance at which it begins, measured as `strip.back` is. The search
        goes only as far as the caller reads.
        """
        self._file_new_leaves()
        ahead = strip.direction
        aside = normal(ahead)
        spans = {own: strip.extent(own) + strip.extent(normal(own)) for own in self._trees}
        queue: list[tuple[int, int, _Node[Thing]]] = []
        tie_breakers = count()

        def queue_if_overlapping(node: _Node[Thing]) -> None:
            own = node.strip
            back, front, left, right = spans[own.direction]
            if own.left > right or own.right < left or own.back > front or own.front < back:
                return
            least, most = own.extent(aside)
            if least > strip.right or most < strip.left:
                return
            least, most = own.extent(ahead)
            if least <= strip.front and most >= strip.back:
                heappush(queue, (least, next(tie_breakers), node))

        for trees in self._trees.values():
            for tree in trees:
                queue_if_overlapping(tree)
        while queue:
            distance, _, node = heappop(queue)
            for child in node.children:
                queue_if_overlapping(child)
            if node.thing is not None and self._is_current(node):
                yield distance, node.thing

    def _is_current(self, leaf: _Node[Thing]) -> bool:
        return leaf.thing is not None and self._leaves.get(leaf.thing) is leaf

    def _file_new_leaves(self) -> None:
        by_direction = defaultdict(list)
        for leaf in filter(self._is_current, self._new):
            by_direction[leaf.strip.direction].append(leaf)
        self._new.clear()
        for direction, leaves in by_direction.items():
            trees = list(self._trees.get(direction, ()))
            while trees and trees[-1].size < _LEAST_SIZE_RATIO * len(leaves):
                leaves += filter(self._is_current, _leaves_of(trees.pop()))
            self._trees[direction] = (*trees, _tree_of(leaves))


def _leaves_of(tree: _Node[Thing]) -> Iterator[_Node[Thing]]:
    nodes = [tree]
    while nodes:
        node = nodes.pop()
        if node.children:
            nodes += node.children
        else:
            yield node


def _tree_of(leaves: list[_Node[Thing]]) -> _Node[Thing]:
    """The tree of some leaves of one direction. It reorders the list."""
    if len(leaves) == 1:
        return leaves[0]
    directions, backs, fronts, lefts, rights = zip(*[leaf.strip for leaf in leaves], strict=True)
    whole = Strip(directions[0], min(backs), max(fronts), min(lefts), max(rights))

    # Divide the leaves along the side of which they each fill the smaller share.
    total_length = sum(fronts) - sum(backs) + len(leaves)
    total_width = sum(rights) - sum(lefts) + len(leaves)
    length = whole.front - whole.back + 1
    width = whole.right - whole.left + 1
    if total_length * width < total_width * length:
        leaves.sort(key=lambda leaf: leaf.strip.back + leaf.strip.front)
    else:
        leaves.sort(key=lambda leaf: leaf.strip.left + leaf.strip.right)
    middle = len(leaves) // 2
    children = _tree_of(leaves[:middle]), _tree_of(leaves[middle:])
    return _Node(whole, len(leaves), None, children)
