"""Splits periodic cells into objects that need nothing from each other, and names them."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from hashlife.cells.cycle import Cycle
from hashlife.configuration import Configuration
from hashlife.engine.watching import Shape, cycle_within, independent_parts, shape_cells
from hashlife.formats import apgcode
from hashlife.rules.protocol import Rule
from hashlife.support import limits
from hashlife.support.control import check_job

LONGEST_REMEMBERED_SHAPE = 1000  # characters
REMEMBERED_SHAPES = 1 << 15


class Object(NamedTuple):
    """A still life, an oscillator or a spaceship, as a census counts it."""

    code: str
    """Its apgcode. One too large for that gets "ov_" and its kind, as in Catagolue: ov_p30."""
    cycle: Cycle


def objects_of(start: Configuration, cycle: Cycle) -> list[Object]:
    """The objects in cells that have that cycle.

    A bi-block is two blocks, but a pulsar or an aircraft carrier is one object.
    """
    check_job()
    if start.cells.population * cycle.period > limits.APGCODE_CELLS:
        return [_named(start, cycle)]
    objects = []
    for shape in independent_parts(start, cycle.period):
        name = _remembered_part if len(shape) <= LONGEST_REMEMBERED_SHAPE else _part
        objects.append(name(shape, start.rule, start.parity, cycle))
    return objects


def _part(shape: Shape, rule: Rule, parity: int, cycle_of_whole: Cycle) -> Object:
    part = Configuration(shape_cells(shape), rule, parity)
    return _named(part, cycle_within(part, cycle_of_whole.period) or cycle_of_whole)


_remembered_part = lru_cache(maxsize=REMEMBERED_SHAPES)(_part)


def _named(start: Configuration, cycle: Cycle) -> Object:
    code = apgcode.canonical(start, cycle)
    return Object(code or f"ov_{apgcode.prefix(start.cells.population, cycle)}", cycle)
