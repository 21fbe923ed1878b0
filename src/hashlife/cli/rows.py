"""The rows that `advance` prints. There may be millions, so they are written without click."""

from __future__ import annotations

import sys
from functools import cached_property
from typing import TYPE_CHECKING

import click

from hashlife.api.pattern import Pattern, configuration_of
from hashlife.cli import output
from hashlife.engine.statistics import Meter
from hashlife.reports.report import in_words
from hashlife.reports.summaries import statistics_facts
from hashlife.runs.patterns import Stops
from hashlife.support.text import brief

if TYPE_CHECKING:
    from hashlife.engine.outlines import Batch, RowLayout

_POPULATION_WIDTH = 15


class Rows:
    """Prints each stop as it comes, on standard error if the pattern `is_piped`."""

    def __init__(
        self, source: str, stops: Stops, *, as_json: bool, stats: bool, is_piped: bool
    ) -> None:
        self._source = source
        self._stops = stops
        self._as_json = as_json
        self._meter = Meter() if stats else None
        self._is_piped = is_piped
        self._has_heading = False
        self._has_markings = False
        self._last_record: output.Record = {}

    @cached_property
    def were_asked_for(self) -> bool:
        """Whether there is anything to print. A piped pattern needs no summary."""
        return not self._is_piped or self._as_json or bool(self._meter) or self._stops.is_series

    @property
    def can_be_outlines(self) -> bool:
        """Whether the rows between the first and the last need only a population and a box."""
        return not (self._as_json and self._meter)

    def show(self, stop: Pattern | Batch) -> None:
        """Print one stop, or a batch of those that follow one."""
        if isinstance(stop, Pattern):
            self._show_pattern(stop)
        else:
            self._write(stop.text(self._layout))

    def _show_pattern(self, pattern: Pattern) -> None:
        if self._stops.is_series and not self._as_json:
            self._show_row(pattern)
            if self._meter and pattern.generation == self._stops.end:
                click.echo(err=self._is_piped)
                facts = statistics_facts(self._meter.read()._asdict())
                output.show(facts, as_json=False, err=self._is_piped)
            return
        record = output.summary(self._source, pattern) | {"live": _live(pattern)}
        if self._meter:
            measured = self._meter.read()._asdict()
            record |= {"stats": measured} if self._as_json else statistics_facts(measured)
        self._last_record = record
        output.show(record, self._as_json, err=self._is_piped)

    @cached_property
    def _layout(self) -> RowLayout:
        """How native code is to write what `_show_pattern` would."""
        from hashlife.engine.outlines import row_layout

        if self._as_json:
            start, middle, before_box, end = self._json_pieces()
            counts = start + "{generation}" + middle + "{population}" + before_box
            box = "[{x}, {y}, {width}, {height}]"
            return row_layout(f"{counts}{box}{end}\n", f"{counts}null{end}\n", groups_digits=False)
        counts = f"{{generation:{self._generation_width}}}  {{population:{_POPULATION_WIDTH}}}"
        box = "{width} x {height} at ({x}, {y})"
        return row_layout(f"{counts}  {box}\n", f"{counts}\n", groups_digits=True)

    def _json_pieces(self) -> list[str]:
        """The text of a record around its generation, population and box, with braces doubled."""
        import json

        gap = "\0"
        gaps = dict.fromkeys(("generation", "population", "bounding_box"), gap)
        text = json.dumps({**self._last_record, **gaps}).replace("{", "{{").replace("}", "}}")
        return text.rsplit(json.dumps(gap), len(gaps))

    def _show_row(self, pattern: Pattern) -> None:
        if not self._has_heading:
            self._has_markings = _live(pattern) is not None
            names = "population"
            if self._has_markings:
                names += f"  {'live':>{_POPULATION_WIDTH}}"
            self._show_columns("generation", names, "bounding box")
            self._has_heading = True
        counts = brief(pattern.population)
        if self._has_markings:
            counts += f"  {brief(_live(pattern) or 0):>{_POPULATION_WIDTH}}"
        box = pattern.bounding_box
        self._show_columns(brief(pattern.generation), counts, in_words(box) if box else "")

    def _show_columns(self, generation: str, counts: str, box: str) -> None:
        width = 2 * _POPULATION_WIDTH + 2 if self._has_markings else _POPULATION_WIDTH
        row = f"{generation.rjust(self._generation_width)}  {counts.rjust(width)}  {box}"
        self._write(row.rstrip() + "\n")

    def _write(self, text: str) -> None:
        stream = sys.stderr if self._is_piped else sys.stdout
        stream.write(text)
        stream.flush()

    @cached_property
    def _generation_width(self) -> int:
        return max(len("generation"), len(brief(self._stops.end)))


def _live(pattern: Pattern) -> int | None:
    """The cells in odd states, under a rule whose even states are only markings."""
    now = configuration_of(pattern)
    return now.states.odd().population if now.rule.has_markings else None
