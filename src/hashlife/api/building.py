"""The public functions for building patterns out of objects."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, SupportsIndex, overload

from hashlife.api.pattern import Pattern, configuration_of, document_of
from hashlife.building import finding
from hashlife.building.reading_order import Entry, Listing
from hashlife.configuration import Configuration
from hashlife.formats.document import Document
from hashlife.pickling import stored_as
from hashlife.rules.orientations import NAMES
from hashlife.rules.rule import check_runnable
from hashlife.support import arguments, limits
from hashlife.support.control import Control, Progress
from hashlife.support.counts import as_count, whole
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief


@stored_as("Match")
class Match(NamedTuple):
    """One copy of an object: the object after `phase` generations, put in that orientation."""

    x: int
    """The left edge of the copy's bounding box."""
    y: int
    """The top edge of that box."""
    orientation: str
    """Such as "identity", "rotate_90" (clockwise), "flip_x" or "transpose"."""
    phase: int


@stored_as("Matches")
class Matches:
    """The copies that `find` found, row by row. They come lazily, so there may be any number.

    They work with `for`, `reversed` and `len`.
    """

    def __init__(self, pattern: Pattern, wanted: Pattern, phases: int | None) -> None:
        searched = _configuration(pattern, "the pattern")
        start = _as_object_in(searched, wanted, "the object to find")
        if phases is not None and not 1 <= whole(phases, "phases") <= limits.OBJECT_PERIOD:
            raise ArgumentError(f"phases must be from 1 to {limits.OBJECT_PERIOD:,}")
        self._arguments = pattern, wanted, None if phases is None else int(phases)
        self._searched, self._notes = document_of(pattern)
        self._found = finding.find(searched, finding.phases_of(start, phases, searched.parity))

    @property
    def count(self) -> int:
        """How many there are. Unlike `len`, this has no upper limit."""
        return sum(copies.moves.population for copies in self._found)

    @property
    def pattern(self) -> Pattern:
        """The cells of all the copies."""
        states = self._searched.states.within(finding.cells_of(self._found, self._searched.rule))
        return Pattern(Document(self._searched.with_states(states)))

    def replace(self, replacement: Pattern) -> Pattern:
        """The searched pattern with another object in place of each copy: see `replace`."""
        new = _as_object_in(self._searched, replacement, "the replacement")
        states = finding.replaced(self._searched, self._found, new)
        return Pattern(Document(self._searched, self._notes).with_states(states))

    @cached_property
    def _listing(self) -> Listing:
        return Listing([copies.corners for copies in self._found])

    def _match(self, entry: Entry) -> Match:
        y, x, number = entry
        copies = self._found[number]
        return Match(x, y, NAMES[copies.symmetry], copies.phase)

    def __iter__(self) -> Iterator[Match]:
        return map(self._match, self._listing.in_order())

    def __reversed__(self) -> Iterator[Match]:
        return map(self._match, self._listing.in_order(backwards=True))

    def __bool__(self) -> bool:
        return bool(self._found)

    def __len__(self) -> int:
        if self.count > sys.maxsize:
            raise LimitError(f"{brief(self.count)} matches are too many for len(); use .count")
        return self.count

    @overload
    def __getitem__(self, index: SupportsIndex) -> Match: ...
    @overload
    def __getitem__(self, index: slice) -> list[Match]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Match | list[Match]:
        """A match or a slice of them. Those before it are only counted."""
        places = range(self.count)
        if isinstance(index, slice):
            return [self._match(self._listing[place]) for place in places[index]]
        return self._match(self._listing[places[whole(index, "an index")]])

    def __repr__(self) -> str:
        return f"<Matches: {brief(self.count)}>"

    def _repr_html_(self) -> str:
        from hashlife.reports import matches, notebook

        shapes = {(NAMES[each.symmetry], each.phase): each.shape.cells for each in self._found}
        listing = matches.matches_listing(self, self.count, shapes=shapes)
        return notebook.render_listing(listing, "There are no matches.")


def find(pattern: Pattern, wanted: Pattern, *, phases: int | None = None) -> Matches:
    """The copies of an object in a pattern, in any orientation and phase.

    A copy counts only if every cell that touches it is dead. The object is run under the pattern's
    rule. If it is not periodic, it is looked for only as it is, unless `phases` says how many of
    its generations to take. Under a History or Super rule, markings are ignored. A copy may lie
    across the joined edges of a board.
    """
    return Matches(pattern, wanted, phases)


def replace(
    pattern: Pattern, wanted: Pattern, replacement: Pattern, *, phases: int | None = None
) -> Pattern:
    """The pattern with another object in place of each copy that `find` gives.

    The replacement is advanced, turned and moved just as `wanted` was to make that copy. So what
    matters is where it lies relative to `wanted`. An empty replacement deletes the copies.
    """
    _configuration(replacement, "the replacement")
    return find(pattern, wanted, phases=phases).replace(replacement)


def envelope(
    pattern: Pattern, count: SupportsIndex | str, *, progress: Progress | None = None
) -> Pattern:
    """All the cells that are live now or in any of the next `count` generations, in state 1.

    `progress` is as for `Pattern.advance`.

    A catalyst must lie near a reaction's envelope, so this tells where to try one:

    >>> bee = hashlife.loads("2o$2bo$3bo$3bo$3bo$2bo$2o!")
    >>> area = hashlife.envelope(bee, 30).bounding_box.grown(3, 3)
    >>> block = hashlife.load("block").translate(12, 2)
    >>> block.crop(area) == block and block in (bee | block)[30].components()
    True

    Under a rule with two states and a reach of 1, or a History or Super rule, it costs about as
    much as advancing. So a gun's takes no time, whatever the count. Under the other families, and a
    B0 rule whose background alternates, every generation is run until the pattern repeats. Markings
    count as cells.
    """
    from hashlife.building import envelopes

    start = _configuration(pattern, "the pattern")
    check_runnable(start.rule)
    cells = envelopes.envelope(start, as_count(count), Control.of(progress, start.generation))
    return Pattern(Document(start.with_cells(cells)))


def rewind(
    pattern: Pattern, count: SupportsIndex | str, *, progress: Progress | None = None
) -> Pattern:
    """Separate still lifes, oscillators and spaceships, as they were `count` generations earlier.

    `rewind(pattern, count)[count] == pattern` is checked. It is an ArgumentError if the pattern is
    anything else, or if its objects would have met. The generation does not go below 0. Under a
    History or Super rule only the live cells go back, and the marked dead cells stay as they are.

    A small ship may be as near as one dead cell to what it is about to hit. A file that shows
    several steps of a synthesis often cannot go far back, since the gliders of one step would cross
    the next. Crop it to one step first.

    Objects cannot go back beyond a board's dead edge. Under a B0 rule whose background alternates,
    a generation that must be odd stops at 1.

    >>> glider = hashlife.load("glider")
    >>> hashlife.rewind(glider, "4e30") == glider.translate(-(10**30), -(10**30))
    True
    """
    from hashlife.building import rewinding

    end = _configuration(pattern, "the pattern")
    check_runnable(end.rule)
    generations = as_count(count)
    control = Control.of(progress, max(end.generation - generations, 0))
    start = rewinding.rewind(end, generations, control)
    return Pattern(Document(start, document_of(pattern).notes))


def _configuration(pattern: Pattern, what: str) -> Configuration:
    if not isinstance(pattern, Pattern):
        raise arguments.not_a_pattern(pattern, what)
    return configuration_of(pattern)


def _as_object_in(searched: Configuration, pattern: Pattern, what: str) -> Configuration:
    return finding.as_object(_configuration(pattern, what), searched.rule)
