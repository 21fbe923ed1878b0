"""Splits periodic cells into objects that need nothing from each other, and names them."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from hashlife import limits
from hashlife.engine.clock import Cycle
from hashlife.engine.law import Law, shape_cells
from hashlife.formats import apgcode
from hashlife.plane import Plane

LONGEST_REMEMBERED_SHAPE = 1000  # characters
REMEMBERED_SHAPES = 1 << 15


class Object(NamedTuple):
    code: str
    """Its apgcode. One too large for that gets "ov_" and its kind, as in Catagolue: ov_p30."""
    cycle: Cycle


def objects_of(cells: Plane, law: Law, cycle: Cycle) -> list[Object]:
    """So a bi-block is two blocks, but a pulsar or an aircraft carrier is one object."""
    if cells.population * cycle.period > limits.APGCODE_CELLS:
        return [_named(cells, law, cycle)]
    return [
        (_remembered_part if len(shape) <= LONGEST_REMEMBERED_SHAPE else _part)(shape, law, cycle)
        for shape in law.objects(cells, cycle.period)
    ]


def _part(shape: str, law: Law, whole: Cycle) -> Object:
    cells = shape_cells(shape)
    return _named(cells, law, law.cycle_within(cells, whole.period) or whole)


_remembered_part = lru_cache(maxsize=REMEMBERED_SHAPES)(_part)


def _named(cells: Plane, law: Law, cycle: Cycle) -> Object:
    code = apgcode.canonical(cells, law, cycle)
    return Object(code or f"ov_{apgcode.prefix(cells.population, cycle)}", cycle)
