"""What a run of consecutive soups came to. It is the same however the run is cut into batches.

The patterns of a box and a user's candidates are called soups here too.
"""

from __future__ import annotations

from collections import Counter
from typing import Literal, NamedTuple

from hashlife.support import limits
from hashlife.support.errors import LimitError

Fate = Literal["grows", "too large", "too long"]
"""Why a soup did not settle: it grows regularly, or it passed the population or time limit."""


UNBEATABLE = 1 << 2 * limits.SEARCH_NUMBER_BITS
"""This is longer than any life that a search can find."""

Life = tuple[int, int]
"""A lifespan, and the index of the soup that has it."""

Specimen = tuple[int, str | None, str]
"""The index, the source and the RLE of a soup that cannot be made again from its index."""


class ToBeat(NamedTuple):
    """The lifespans that a later soup must exceed to be among the longest, and the diehards."""

    longest: int = -1
    diehards: int = -1


class Tally(NamedTuple):
    """The totals for some soups, which never change. Checkpoints store these fields by name."""

    soups: int
    died: int
    objects: dict[str, tuple[int, int]]
    """For each apgcode, how many there were, and the first soup that left one."""
    longest: list[Life]
    """The lifespans and indexes of the longest-lived soups, in the order of `ranked`."""
    unsettled: dict[Fate, tuple[int, list[int]]]
    """For each fate, how many soups met it, and the indexes of the first of them."""
    growth: dict[str, int]
    """For each of Catagolue's codes, how many such things the growing soups have."""
    ash_beside_growth: dict[str, int]
    """For each apgcode, how many such objects the growing soups leave apart from their output."""
    diehards: list[Life]
    """As `longest`, of the soups that die."""
    specimens: list[Specimen]
    """Every candidate that is `listed`."""
    digest: str = ""
    """A digest of all the candidates up to the last of these."""
    arrangements: int = 0
    """How many arrangements of a box these soups were picked from."""
    diehards_from: int = 0
    """The soups before this index were counted by a release that did not look for diehards."""

    @property
    def listed(self) -> set[int]:
        """The indexes of the soups that the findings may show."""
        indexes = {first for _, first in self.objects.values()}
        indexes.update(index for _, index in self.longest + self.diehards)
        return indexes.union(*(unsettled for _, unsettled in self.unsettled.values()))

    def to_beat(self, top: int) -> ToBeat:
        return ToBeat(lifespan_to_beat(self.longest, top), lifespan_to_beat(self.diehards, top))

    def then(self, later: Tally, top: int) -> Tally:
        """The tally of these soups together with those that come straight after them."""
        objects = self.objects.copy()
        for code, (count, first) in later.objects.items():
            before, first = objects.get(code, (0, first))
            objects[code] = before + count, first
        growth = _added(self.growth, later.growth)
        ash_beside_growth = _added(self.ash_beside_growth, later.ash_beside_growth)
        if max(len(objects), len(growth), len(ash_beside_growth)) > limits.SEARCH_KINDS:
            raise LimitError(
                f"a census may have at most {limits.SEARCH_KINDS:,} different objects, which is "
                f"enough for the first {self.soups:,} of these soups"
            )
        unsettled = self.unsettled.copy()
        for fate, (count, indexes) in later.unsettled.items():
            before, listed = unsettled.get(fate, (0, []))
            unsettled[fate] = before + count, (listed + indexes)[: limits.SEARCH_LISTED]
        both = Tally(
            soups=self.soups + later.soups,
            died=self.died + later.died,
            objects=objects,
            longest=ranked(self.longest + later.longest, top),
            unsettled=unsettled,
            growth=growth,
            ash_beside_growth=ash_beside_growth,
            diehards=ranked(self.diehards + later.diehards, top),
            specimens=[],
            digest=later.digest,
            arrangements=self.arrangements + later.arrangements,
            diehards_from=self.diehards_from,
        )
        if specimens := self.specimens + later.specimens:
            kept = both.listed
            return both._replace(specimens=[one for one in specimens if one[0] in kept])
        return both


NOTHING = Tally(0, 0, {}, [], {}, {}, {}, [], [])


def _added(counts: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    return dict(Counter(counts) + Counter(more)) if more else counts


def ranked(lives: list[Life], top: int) -> list[Life]:
    """The longest lives, and of equal ones the earliest soup first."""
    return sorted(lives, key=lambda life: (-life[0], life[1]))[:top]


def lifespan_to_beat(longest: list[Life], top: int) -> int:
    """The lifespan that a later soup must exceed to be among these."""
    if top == 0:
        return UNBEATABLE
    return longest[-1][0] if top == len(longest) else -1
