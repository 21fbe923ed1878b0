"""The streams engine, which suits long streams of ships that pass each other.

It is HashLife in strides, with the ships in free flight lifted out of the tree. See
native/engines/streams/flight.hpp for why that is exact.

Lifting all the ships of a large pattern takes a while, and a long run often comes in pieces. So the
latest flight is kept, in case the next run starts from the very cells with which it ended.

A long stride leaves more ships in the tree, where HashLife pays for their passing. A short one
spends more on looking for ships. The best length is about where that overhead is a small part of
the whole, and a factor of four either way costs little. Costs are counted in HashLife's lookups.
"""

from __future__ import annotations

import weakref
from time import perf_counter
from typing import NamedTuple

from hashlife import _native
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.protocol import Budget, Stretch
from hashlife.rules.rule import Rule
from hashlife.support.control import UNWATCHED, Control, holding_interrupts, is_error_held

_SECONDS_PER_CALL = 0.1
"""Between native calls, progress is reported and the stride is chosen again."""
_STRIDES_ON_TRIAL = 4
"""A new stride is judged after this many."""
_SECONDS_PER_LIFTING_SECOND = 3
"""A flight lasts at least this many times as long as lifting its ships took."""

_FIRST_STRIDE = 256
_SHORTEST_STRIDE = 64
"""Strides are powers of two, since those keep HashLife's cache useful."""

_COST_OF_STRIDE = 500
_COST_OF_CORE_BLOCK = 10
_COST_OF_SHIP = 16

_LEAST_OVERHEAD = 0.02
_MOST_OVERHEAD = 0.08

_REGULAR_SHIP_COST = 4
"""If the ships cost this many times as much as the rest, they probably repeat."""


class Effort(NamedTuple):
    """What some strides of one length took, in all."""

    strides: int
    lookups: int
    squares: int
    """How many HashLife's kernel worked out."""
    core_blocks: int
    """How many of the blocks that were searched for ships held something else."""
    ships: int
    """How many were found in the tree."""


class _Flight:
    """A native flight, where it is on the plane, and the stride that suits it."""

    def __init__(self, start: Configuration) -> None:
        cells = start.cells
        rule = start.rule.compiled(start.parity)
        self.native = _native.Flight(cells.tree, rule, UNWATCHED.native_run(start.generation))
        self.generations_left = _native.Flight.MOST_GENERATIONS
        self.stride = _FIRST_STRIDE
        self._centre_x = cells.x + cells.side // 2
        self._centre_y = cells.y + cells.side // 2

    def advance(self, most: int, repeats: int, settings: _native.Run) -> tuple[int, Effort]:
        """Make up to `repeats` strides, and return their generations, which are `most` at most."""
        stride = min(self.stride, most)
        repeats = min(repeats, most // stride)
        effort = Effort(*self.native.advance(stride, repeats, _SECONDS_PER_CALL, settings))
        self.generations_left -= effort.strides * stride
        return effort.strides * stride, effort

    def cells(self) -> Plane:
        tree = self.native.cells()
        half = 1 << tree.level - 1
        return Plane(tree, self._centre_x - half, self._centre_y - half).trim()


_kept: dict[tuple[int, Rule, int], tuple[_Flight, weakref.ref[Plane]]] = {}
"""At most one flight, by the `_key` of its end. It is dropped when those cells are."""


def runs(rule: Rule) -> bool:
    return rule.is_plain


def fits(start: Configuration) -> bool:
    return start.cells.tree.level <= _native.Flight.HIGHEST_LEVEL


def is_in_flight(start: Configuration) -> bool:
    """Whether a run from here would find its ships lifted already."""
    return bool(_kept) and _key(start) in _kept


def forget() -> None:
    """Free the memory of the kept flight."""
    _kept.clear()


def run(start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
    """Advance by `count`, or until there are too many ships to keep track of.

    After the budget's seconds, it also stops as soon as another engine looks better.
    """
    began = perf_counter()
    seconds = budget.seconds
    # Taking the flight out means that no other thread has it, and that an exception discards it.
    kept = _kept.pop(_key(start), None)
    forget()
    flight = kept[0] if kept else _Flight(start)
    count = min(count, flight.generations_left)
    done = 0
    if not kept:
        # This stride lifts every ship, so it says nothing about the others.
        done, _ = flight.advance(count, 1, UNWATCHED.native_run(start.generation))
        seconds = max(seconds, _SECONDS_PER_LIFTING_SECOND * (perf_counter() - began))

    repeats = _STRIDES_ON_TRIAL
    with holding_interrupts():
        while done < count and not flight.native.crowded and not is_error_held():
            settings = control.native_run(start.generation + done)
            generations, effort = flight.advance(count - done, repeats, settings)
            done += generations
            control.reached(start.generation + done)
            if done == count:
                # The last stride may have been cut short, so it is no guide for the next run.
                break
            if perf_counter() > began + seconds and is_unsuited(effort, budget.chaos):
                break
            better = adjusted(flight.stride, effort)
            repeats = max(2 * effort.strides if better == flight.stride else 0, _STRIDES_ON_TRIAL)
            flight.stride = better

    end = start.with_cells(flight.cells(), after=done)
    if flight.generations_left and not flight.native.crowded and start.keeps_parity(done):
        _kept[_key(end)] = flight, weakref.ref(end.cells, lambda _: forget())
    return Stretch(end)


def adjusted(stride: int, effort: Effort) -> int:
    """The length for the next strides."""
    overhead = _COST_OF_STRIDE * effort.strides + _COST_OF_CORE_BLOCK * effort.core_blocks
    if overhead > _MOST_OVERHEAD * effort.lookups:
        return 2 * stride
    if overhead < _LEAST_OVERHEAD * effort.lookups:
        return max(stride // 2, _SHORTEST_STRIDE)
    return stride


def is_unsuited(effort: Effort, chaos: float) -> bool:
    """Whether the cells look like a job for another engine.

    The tiles are better in chaos. HashLife is better if ships come in a regular stream, since it
    makes any number of those at once, while this engine pays for each.
    """
    is_chaotic = effort.squares > chaos * effort.lookups
    is_regular = _COST_OF_SHIP * effort.ships > _REGULAR_SHIP_COST * effort.lookups
    return is_chaotic or is_regular


def _key(configuration: Configuration) -> tuple[int, Rule, int]:
    # Comparing the cells themselves would cost more than lifting their ships.
    return id(configuration.cells), configuration.rule, configuration.parity
