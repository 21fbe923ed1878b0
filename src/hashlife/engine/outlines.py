"""The population and box at each stop of a series, for callers that need no cells there.

Making a `Configuration` for a stop can cost far more than getting there. Short steps pass many
stops in one native call, and a rule table's cells stay packed from one stop to the next.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from string import Formatter
from typing import NamedTuple

from hashlife import _native
from hashlife.configuration import Configuration
from hashlife.engine import statistics
from hashlife.engine.algorithms import steps
from hashlife.engine.algorithms.registry import has
from hashlife.engine.protocol import UNLIMITED
from hashlife.engine.scheduler import is_long
from hashlife.rules.rule import Rule
from hashlife.support.control import Control

_SECONDS_PER_BATCH = 0.02
_MOST_STOPS_PER_BATCH = 1024

RowLayout = _native.RowLayout
_FIGURES = ("generation", "population", "x", "y", "width", "height")


class Batch(NamedTuple):
    """Some stops in a row."""

    generations: range
    outlines: _native.Outlines
    end: Callable[[], Configuration]
    """Makes the configuration at the last of them."""

    @property
    def generation(self) -> int:
        """That of the last stop."""
        return self.generations[-1]

    def text(self, layout: RowLayout) -> str:
        """A row for each stop."""
        generations = self.generations
        return _native.encode_outlines(self.outlines, generations.start, generations.step, layout)


def row_layout(with_cells: str, without_cells: str, *, groups_digits: bool) -> RowLayout:
    """The rows are templates as for `str.format`. Each field is a figure, and may have a width."""

    def pieces(template: str) -> list[tuple[str, int, int]]:
        return [
            (text, _FIGURES.index(name) if name else len(_FIGURES), int(width or 0))
            for text, name, width, _ in Formatter().parse(template)
        ]

    return RowLayout(pieces(with_cells), pieces(without_cells), groups_digits)


def batches(start: Configuration, every: int, count: int, control: Control) -> Iterator[Batch]:
    """Up to `count` stops, `every` generations apart. It ends as soon as there is no quick way."""
    rule = start.rule
    if steps.runs(start, every):
        yield from _in_short_steps(start, every, count)
    elif _stays_packed(rule) and start.cells:
        yield from _while_packed(start, every, count, control)


def _stays_packed(rule: Rule) -> bool:
    """Whether only HashLife runs the rule, and all its states count alike."""
    return rule.has_packing and not (rule.board or rule.has_markings or has(rule, "tiles"))


def _in_short_steps(now: Configuration, every: int, count: int) -> Iterator[Batch]:
    while count:
        first = now.generation + every
        now, outlines = steps.run(now, every, min(count, _MOST_STOPS_PER_BATCH), _SECONDS_PER_BATCH)
        if not outlines:
            return
        count -= len(outlines)
        yield Batch(range(first, now.generation + 1, every), outlines, partial(_itself, now))


def _itself(configuration: Configuration) -> Configuration:
    return configuration


def _while_packed(
    start: Configuration, every: int, count: int, control: Control
) -> Iterator[Batch]:
    from hashlife.engine.algorithms.hashing import Packed

    packed = Packed.of(start)
    for _ in range(count):
        x, y = packed.corner
        side = packed.side + 2 * every
        farthest = max(abs(x), abs(y), abs(packed.generation))
        if farthest >= steps.FARTHEST or 4 * side >> _native.HIGHEST_OUTLINED_LEVEL:
            return
        if is_long(every):
            _native.postpone_trimming()
        later = packed.advance(every, UNLIMITED, control)
        assert isinstance(later, Packed)
        packed = later
        statistics.generations_by_engine["hashlife"] += every
        outline = _native.outline_packed(packed.square.tree, *packed.corner, packed.kernel)
        yield Batch(range(packed.generation, packed.generation + 1), outline, packed.unpacked)
