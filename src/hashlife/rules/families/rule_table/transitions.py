"""A @TABLE section as its author wrote it, and the plain transitions that it stands for."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, permutations, product
from math import factorial, prod
from operator import itemgetter
from typing import NamedTuple

from hashlife import _native
from hashlife.rules.families.rule_table.neighbourhoods import CENTRE, Order, plane_symmetries
from hashlife.rules.symmetries import Symmetry


class Binding(NamedTuple):
    """A variable that a transition names more than once, and that so has one state throughout."""

    indices: tuple[int, ...]
    """The entries at which it stands."""
    states: tuple[int, ...]


class Transition(NamedTuple):
    entries: tuple[int, ...]
    """The sets of states for the centre, each neighbour and the result, as `Table` numbers them."""
    bindings: tuple[Binding, ...]
    """The states of the last vary fastest."""

    def count(self, orders: list[Order] | None) -> int:
        """At most how many plain transitions it stands for, when its neighbours take the orders."""
        choices = prod(len(binding.states) for binding in self.bindings)
        if orders is not None:
            return choices * len(orders)
        # Each bound variable counts as unlike any other entry.
        _, *neighbours, _ = self.with_states(range(-len(self.bindings), 0))
        repeats = Counter(neighbours).values()
        return choices * factorial(len(neighbours)) // prod(map(factorial, repeats))

    def with_states(self, states: Iterable[int]) -> list[int]:
        """The entries, with one state for each bound variable."""
        entries = list(self.entries)
        for binding, state in zip(self.bindings, states, strict=True):
            for index in binding.indices:
                entries[index] = state
        return entries

    def expanded(self, orders: list[Order] | None) -> Iterator[tuple[int, ...]]:
        """The entries of each plain transition, in the order in which they are tried."""
        for states in product(*(binding.states for binding in self.bindings)):
            centre, *neighbours, result = self.with_states(states)
            for arranged in _arrangements(neighbours, orders):
                yield centre, *arranged, result


class Table(NamedTuple):
    """The first transition that fits a cell applies. If none does, the cell keeps its state."""

    states: int
    neighbours: tuple[int, ...]
    orders: list[Order] | None
    sets: list[tuple[int, ...]]
    """The sets of states that entries refer to. For each state n, set n holds just that state."""
    transitions: list[Transition]

    @property
    def symmetries(self) -> list[Symmetry]:
        return plane_symmetries(self.neighbours, self.orders)

    @property
    def keeps_space_empty(self) -> bool:
        for transition in self.transitions:
            if all(0 in self.sets[entry] for entry in transition.entries[:-1]):
                return 0 in self.sets[transition.entries[-1]]
        return True

    @property
    def compiled_bytes(self) -> int:
        count = sum(transition.count(self.orders) for transition in self.transitions)
        return count * (1 + len(self.neighbours)) * self.states // 8

    def compile(self, identity: str) -> _native.PackedRule:
        numbers = array("I")
        for transition in self.transitions:
            numbers.extend(chain.from_iterable(transition.expanded(self.orders)))
        places = (CENTRE, *self.neighbours)
        return _native.transition_list(identity, self.states, places, self.sets, numbers.tobytes())


def _arrangements(neighbours: list[int], orders: list[Order] | None) -> set[tuple[int, ...]]:
    """The different lists of neighbours that the orders give."""
    if orders is None:
        commonest = Counter(neighbours).most_common()
        neighbours = [entry for entry, _ in commonest]
        orders = _shuffles(tuple(repeats for _, repeats in commonest))
    return {itemgetter(*order)(neighbours) for order in orders}


@cache
def _shuffles(repeats: tuple[int, ...]) -> list[Order]:
    """Every sequence that has each index of `repeats` that many times."""
    indices = [index for index, count in enumerate(repeats) for _ in range(count)]
    return list(set(permutations(indices)))
