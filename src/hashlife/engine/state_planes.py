"""States as the engines of Generations, History and Super rules take them: in binary planes."""

from __future__ import annotations

from collections.abc import Iterable

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.support import settings


def native_rule(start: Configuration) -> _native.StateRule:
    """The rule as the kernels run it on these cells."""
    return start.rule.state_kernel(start.states)


def packed_rule(start: Configuration, *, walled: bool) -> _native.PackedRule:
    return _native.packed_state_rule(native_rule(start), walled, settings.kernel())


def to_planes(start: Configuration) -> tuple[Plane, ...]:
    return start.states.binary(native_rule(start).planes)


def to_trees(start: Configuration, x: int, y: int, level: int) -> list[_native.Tree]:
    """The planes in trees of one corner and level, which must cover the cells."""
    return [plane.reframe(x, y, level).tree for plane in to_planes(start)]


def from_trees(placed: Iterable[tuple[_native.Tree, int, int]], x: int, y: int) -> States:
    """The states whose planes these are, each with its offset from (x, y)."""
    return States.from_binary(Plane(tree, x + dx, y + dy).trim() for tree, dx, dy in placed)
