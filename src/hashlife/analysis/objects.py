"""Splits periodic cells into objects that need nothing from each other, and names them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hashlife import limits
from hashlife.engine.clock import Cycle
from hashlife.engine.law import Law
from hashlife.formats import apgcode
from hashlife.plane import Cell, Plane

# Each cell of a neighbourhood, with its bit in an index into Rule.transitions.
_AROUND = [
    (dx, dy, 1 << bit)
    for bit, (dx, dy) in enumerate(
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, 0)]
    )
]

Event = tuple[int, int, int]
"""A live cell in one phase: phase, x, y."""


class Object(NamedTuple):
    code: str
    """Its apgcode. One too large for that gets "ov_" and its kind, as in Catagolue: ov_p30."""
    cycle: Cycle


def objects_of(cells: Plane, law: Law, cycle: Cycle) -> list[Object]:
    """So a bi-block is two blocks, but a pulsar or an aircraft carrier is one object."""
    if cells.population * cycle.period > limits.APGCODE_CELLS:
        return [_named(cells, law, cycle)]
    parts = _split(cells, law, cycle)
    if len(parts) == 1:
        return [_named(cells, law, cycle)]
    planes = map(Plane.of, parts)
    return [_named(part, law, law.cycle_within(part, cycle.period) or cycle) for part in planes]


def _named(cells: Plane, law: Law, cycle: Cycle) -> Object:
    code = apgcode.canonical(cells, law, cycle)
    return Object(code or f"ov_{apgcode.prefix(cells.population, cycle)}", cycle)


class _Groups:
    """Disjoint sets of events."""

    def __init__(self) -> None:
        self._parents: dict[Event, Event] = {}

    def leader(self, event: Event) -> Event:
        parents = self._parents
        while (parent := parents.get(event, event)) != event:
            parents[event] = parents.get(parent, parent)
            event = parent
        return event

    def unite(self, events: list[Event]) -> None:
        first, *others = {self.leader(event) for event in events}
        self._parents.update(dict.fromkeys(others, first))


def _split(cells: Plane, law: Law, cycle: Cycle) -> list[list[Cell]]:
    """A live cell belongs with all that were around it a generation before. Beyond that, groups
    belong together only where one of them alone would bring to life a cell that stays dead.
    """
    phases = [list(phase) for phase in law.phases(cells, cycle.period)]
    groups = _Groups()
    crowded = []  # dead outcomes with enough around them to have two groups there
    for table, around, outcome in _neighbourhoods(phases, law, cycle):
        if table[sum(around.values())]:
            groups.unite([*around, outcome])
        elif len(around) > 1:
            crowded.append((table, around))

    united = True
    while united:
        united = False
        for table, around in crowded:
            alone: dict[Event, int] = defaultdict(int)
            for event, bit in around.items():
                alone[groups.leader(event)] |= bit
            if any(table[index] for index in alone.values()):
                groups.unite(list(alone))
                united = True

    parts = defaultdict(list)
    for x, y in phases[0]:
        parts[groups.leader((0, x, y))].append((x, y))
    return list(parts.values())


def _neighbourhoods(
    phases: list[list[Cell]], law: Law, cycle: Cycle
) -> Iterator[tuple[bytes, dict[Event, int], Event]]:
    """For each cell with anything around it: the rule, those events, and the one they may cause."""
    for phase, cells in enumerate(phases):
        seen: dict[Cell, dict[Event, int]] = defaultdict(dict)
        for x, y in cells:
            for dx, dy, bit in _AROUND:
                seen[x - dx, y - dy][phase, x, y] = bit
        table = law.rule.transitions[law.later(phase).parity]
        laps, following = divmod(phase + 1, cycle.period)
        for (x, y), around in seen.items():
            yield table, around, (following, x - laps * cycle.dx, y - laps * cycle.dy)
