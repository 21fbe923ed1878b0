"""What `advance` prints: a summary of the result, or a row for each stop of a series."""

import sys
from functools import cached_property

import click

from hashlife.api.pattern import Pattern, configuration_of
from hashlife.cli import output
from hashlife.engine.statistics import Meter
from hashlife.reports.report import in_words
from hashlife.reports.summaries import statistics_facts
from hashlife.runs.stops import Stops
from hashlife.support.text import brief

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

    @cached_property
    def were_asked_for(self) -> bool:
        """Whether there is anything to print. A piped pattern needs no summary."""
        return not self._is_piped or self._as_json or bool(self._meter) or self._stops.is_series

    def show(self, pattern: Pattern) -> None:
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
        output.show(record, self._as_json, err=self._is_piped)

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
        # There may be millions of rows, and click.echo would take a fifth of their time.
        stream = sys.stderr if self._is_piped else sys.stdout
        stream.write(row.rstrip() + "\n")
        stream.flush()

    @cached_property
    def _generation_width(self) -> int:
        return max(len("generation"), len(brief(self._stops.end)))


def _live(pattern: Pattern) -> int | None:
    """The cells in odd states, under a rule whose even states are only markings."""
    now = configuration_of(pattern)
    return now.states.odd().population if now.rule.has_markings else None
