"""Runs separate periodic objects backwards.

A pattern has many pasts or none, but a periodic object has one obvious past: its own earlier
phases. So the pattern is split into such objects, and each is set back alone. The split is a guess.
What makes the answer exact is that it is then run forwards, and must give the pattern again.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import NamedTuple

from hashlife.analysis.markings import live_cells, without_markings
from hashlife.analysis.periods.any_rule import CycleFinder
from hashlife.building import joined_edges
from hashlife.building.components import components, unfolded
from hashlife.cells.cycle import Cycle
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration, fits
from hashlife.engine.running import advance, leap
from hashlife.rules.rule import Rule
from hashlife.support import limits
from hashlife.support.control import Control
from hashlife.support.errors import ArgumentError
from hashlife.support.text import brief

_GAPS = (3, 4, 6, 8, 12, 16, 24, 32)
"""Parts that are not periodic alone are tried with what lies this near, times the rule's reach."""
_UNFOLDED_GAPS = (2, 8, 32)
_SMALL_SHIP_PERIOD = 8
_MOST_SPARKS = 2
_MOST_PARTS = 200
"""A ship that all but touches other cells is looked for only within these bounds."""


class _Object(NamedTuple):
    states: States
    cycle: Cycle


def rewind(end: Configuration, count: int, control: Control) -> Configuration:
    """A configuration that becomes `end` in `count` generations."""
    if count == 0:
        return end
    # No generation comes before 0, but under B0 it matters whether it is odd.
    generation = end.generation - count
    if generation < 0:
        generation = generation % 2 if end.rule.alternates else 0

    failure = None
    for states in _unfoldings(end):
        try:
            on_the_plane = _bare(end.on(None).with_states(states))
            earlier = _set_back(on_the_plane, _Splitter(on_the_plane).objects(), count, end.rule)
            return _checked(earlier, generation, end, count, control)
        except ArgumentError as error:
            failure = failure or error
    # Objects that pass a glider between them, or that a board holds together, may still repeat.
    cycle = CycleFinder().cycle_of(end)
    if cycle is None:
        assert failure
        raise failure
    earlier = _set_back(end, [_Object(end.states, cycle)], count, end.rule)
    return _checked(earlier, generation, end, count, control)


def _unfoldings(end: Configuration) -> Iterator[States]:
    """Ways to lay the cells on the plane, which keep ever wider objects whole across an edge."""
    states = _bare(end).states
    latest = None
    for gap in _UNFOLDED_GAPS:
        on_the_plane = unfolded(
            states, end.rule, min(gap * end.rule.reach, limits.COMPONENT_DISTANCE)
        )
        if latest is None or on_the_plane != latest:
            yield on_the_plane
        latest = on_the_plane


def _bare(now: Configuration) -> Configuration:
    """Under a History or Super rule, the live cells alone under the base rule."""
    return without_markings(now.with_cells(live_cells(now))) if now.rule.has_markings else now


def _set_back(end: Configuration, objects: list[_Object], count: int, rule: Rule) -> States:
    """The objects as they were, on the board of that rule."""
    parts = []
    for states, cycle in objects:
        laps, phase = divmod(-count, cycle.period)
        later = _bare(advance(end.with_states(states), phase)).states
        moved = later.translate(laps * cycle.dx, laps * cycle.dy)
        parts.append(moved.map(lambda plane: joined_edges.folded(plane, rule)))
    return _union(parts)


def _checked(
    earlier: States, generation: int, end: Configuration, count: int, control: Control
) -> Configuration:
    """The configuration with those cells, once it is known to become `end`."""
    refusal = f"cannot rewind by {brief(count)}"
    if end.rule.has_markings:
        earlier = end.states.without(live_cells(end)).overlaid(earlier)
    if not fits(earlier.cells, end.rule.board):
        raise ArgumentError(f"{refusal}: some of the objects would be off the board")
    start = end.with_states(earlier)._replace(generation=generation)
    reached = leap(without_markings(start), count, control)
    if without_markings(reached).states != without_markings(end).states:
        raise ArgumentError(f"{refusal}: the objects would have disturbed each other on the way")
    return start


class _Splitter:
    """Splits cells on the plane into objects that are each periodic when they are alone."""

    def __init__(self, whole: Configuration) -> None:
        self._whole = whole
        self._finder = CycleFinder()
        self._objects: list[_Object] = []
        self._unexplained = whole.states

    def objects(self) -> list[_Object]:
        # Cells that have a neighbour in common nearly always belong together.
        self._regroup([], 2)
        self._take_out_ships()
        self._regroup([], 2)
        for gap in _GAPS:
            # A shuttle needs the blocks beside it, and some ships the ships that escort them.
            self._regroup([], gap)
            self._regroup([each for each in self._objects if not each.cycle.moves], gap)
            self._regroup(self._objects, gap)
        if self._unexplained.cells:
            x, y = map(brief, self._unexplained.cells.first_cell)
            raise ArgumentError(
                f"cannot rewind: the cell ({x}, {y}) was not found to be part of a separate still "
                f"life, oscillator or spaceship of period up to {limits.OBJECT_PERIOD:,}"
            )
        return self._objects

    def _regroup(self, companions: list[_Object], gap: int) -> None:
        """Group the unexplained cells with the companions near them, and keep what is periodic."""
        if not self._unexplained.cells or self._finder.is_exhausted:
            return
        pool = _union([self._unexplained, *(each.states for each in companions)])
        groups = self._components(pool, gap * self._whole.rule.reach)
        if companions:
            groups = [group for group in groups if _meet(group, self._unexplained)]
        self._accept(filter(None, map(self._as_object, groups)))

    def _take_out_ships(self) -> None:
        """A ship may be one cell from its target, in the last generation before they collide."""
        ships: list[_Object] = []
        for group in self._components(self._unexplained, 2 * self._whole.rule.reach):
            parts = self._components(group, 1)
            if 1 < len(parts) <= _MOST_PARTS:
                ships += self._ships_among(parts)
        self._accept(ships)

    def _ships_among(self, parts: list[States]) -> Iterator[_Object]:
        """The ships that are each one of the parts, perhaps with smaller ones as its sparks."""
        smaller = sorted(parts, key=lambda part: part.cells.population)
        while smaller:
            body = smaller.pop()
            assert body.cells.box
            margin = 2 * self._whole.rule.reach
            surroundings = body.cells.box.grown(margin, margin)
            near = [part for part in smaller if part.cells.crop(surroundings)]
            choices = (combinations(near, count) for count in range(_MOST_SPARKS + 1))
            for sparks in chain.from_iterable(choices):
                if self._finder.is_exhausted:
                    return
                ship = self._as_object(_union([body, *sparks]), _SMALL_SHIP_PERIOD)
                if ship and ship.cycle.moves:
                    smaller = [part for part in smaller if part not in sparks]
                    yield ship
                    break

    def _accept(self, found: Iterable[_Object]) -> None:
        """Take new objects in place of the cells that they are made of."""
        new = list(found)
        if not new:
            return
        taken = _union(each.states for each in new).cells
        self._unexplained = self._unexplained.without(taken)
        kept = [each for each in self._objects if each.states.cells.first_cell not in taken]
        self._objects = kept + new

    def _components(self, states: States, distance: int) -> list[States]:
        return components(states, self._whole.rule, min(distance, limits.COMPONENT_DISTANCE))

    def _as_object(self, states: States, longest: int = limits.OBJECT_PERIOD) -> _Object | None:
        cycle = self._finder.cycle_of(self._whole.with_states(states), longest)
        return _Object(states, cycle) if cycle else None


def _meet(small: States, large: States) -> bool:
    assert small.cells.box
    return bool(large.crop(small.cells.box).within(small.cells).cells)


def _union(parts: Iterable[States]) -> States:
    """All their cells. Any that two of them share is in the higher of its states."""
    layers = defaultdict(list)
    for part in parts:
        for state, cells in part.layers().items():
            layers[state].append(cells)
    united = States(Plane.of([]))
    for state in sorted(layers):
        united = united.painted(Plane.union_of(layers[state]), state)
    return united
