"""Plans how a Larger than Life rule's totals are taken from tables of running sums.

In a table of running sums along some step, each entry is a cell's value plus the entry one step
back. Any line of cells along that step is then the difference of two entries, however long it is.
A parallelogram is four entries of a table that was summed along one side and then along the other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hashlife.cells.box import Cell, moved
from hashlife.rules.families.larger_than_life.neighbourhoods import Block

Steps = tuple[Cell, ...]
"""A table, named by the steps along which it was summed. With none, it holds the cells."""

_LONGEST_UNROLLED = 3
"""A side of up to this length is added cell by cell, which is quicker than making a table."""
_LEAST_SLIDING_RADIUS = 64
"""From here up the tables of a square outgrow the cache: see native/families/range/stepper.hpp."""


class Plan(NamedTuple):
    margin: int
    """How far from a cell its terms may lie."""
    slides: bool
    """Whether the totals slide down the rows of a square, with no tables."""
    passes: list[tuple[int, int, int, int]]
    """What makes the tables, as (source, target, dx, dy)."""
    terms: list[tuple[int, int, int, int]]
    """The entries that add up to a total, as (table, dx, dy, weight)."""


def plan(blocks: Iterable[Block], radius: int, *, is_square: bool) -> Plan:
    """How to count the cells in a neighbourhood's blocks."""
    weights: Counter[tuple[Steps, Cell]] = Counter()
    for block in _without_short_sides(blocks):
        steps = tuple(side.step for side in block.sides)
        for place, weight in _entries(block):
            weights[steps, place] += weight
    margin = max((abs(offset) for _, place in weights for offset in place), default=0)
    slides = is_square and radius >= _LEAST_SLIDING_RADIUS
    if slides:
        margin = radius + 1  # A row's total begins one entry before its first cell.
    numbers, passes = _plan_tables({steps for steps, _ in weights})
    terms = [(numbers[steps], *place, weight) for (steps, place), weight in weights.items()]
    return Plan(margin, slides, passes, [term for term in terms if term[-1]])


def _without_short_sides(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        short = [side for side in block.sides if side.length <= _LONGEST_UNROLLED]
        if short:
            yield from _without_short_sides(block.unrolled(short[0]))
        else:
            yield block


def _entries(block: Block) -> list[tuple[Cell, int]]:
    """The places in its table that add up to a block, each with its weight."""
    entries = [(block.corner, block.weight)]
    for step, length in block.sides:
        ends = [(moved(place, step, length - 1), weight) for place, weight in entries]
        before_starts = [(moved(place, step, -1), -weight) for place, weight in entries]
        entries = ends + before_starts
    return entries


def _plan_tables(wanted: set[Steps]) -> tuple[dict[Steps, int], list[tuple[int, int, int, int]]]:
    """A number for each table, and the passes that make them."""
    numbers: dict[Steps, int] = {(): 0}
    passes = []
    on_the_way = sorted({steps[:count] for steps in wanted for count in range(1, len(steps) + 1)})
    for index, steps in enumerate(on_the_way):
        source = steps[:-1]
        is_needed_later = any(later[:-1] == source for later in on_the_way[index + 1 :])
        if source in wanted or is_needed_later:
            numbers[steps] = max(numbers.values()) + 1
        else:
            numbers[steps] = numbers[source]  # so it is summed in place
        passes.append((numbers[source], numbers[steps], *steps[-1]))
    return numbers, passes
