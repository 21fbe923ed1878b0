"""What `advance` prints: a summary of the result, or a row for each stop of a series."""

from functools import cached_property

import click

from hashlife.api.pattern import Pattern, configuration_of
from hashlife.cli import output
from hashlife.configuration import has_markings
from hashlife.engine.statistics import Meter, Statistics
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

    @property
    def were_asked_for(self) -> bool:
        """Whether there is anything to print. A piped pattern needs no summary."""
        return not self._is_piped or self._as_json or bool(self._meter) or self._stops.is_series

    def show(self, pattern: Pattern) -> None:
        if self._stops.is_series and not self._as_json:
            self._show_row(pattern)
            if self._meter and pattern.generation == self._stops.end:
                click.echo(err=self._is_piped)
                output.show(_for_people(self._meter.read()), as_json=False, err=self._is_piped)
            return
        record = output.summary(self._source, pattern) | {"live": _live(pattern)}
        if self._meter:
            measured = self._meter.read()
            record |= {"stats": measured._asdict()} if self._as_json else _for_people(measured)
        output.show(record, self._as_json, err=self._is_piped)

    def _show_row(self, pattern: Pattern) -> None:
        live = _live(pattern)
        if not self._has_heading:
            names = ["population"] if live is None else ["population", "live"]
            self._show_columns("generation", names, "bounding box")
            self._has_heading = True
        box = pattern.bounding_box
        place = output.box_text(box) if box else ""
        counts = [brief(count) for count in (pattern.population, live) if count is not None]
        self._show_columns(brief(pattern.generation), counts, place)

    def _show_columns(self, generation: str, counts: list[str], box: str) -> None:
        cells = "  ".join(count.rjust(_POPULATION_WIDTH) for count in counts)
        row = f"{generation:>{self._generation_width}}  {cells}  {box}"
        click.echo(row.rstrip(), err=self._is_piped)

    @cached_property
    def _generation_width(self) -> int:
        return max(len("generation"), len(brief(self._stops.end)))


def _live(pattern: Pattern) -> int | None:
    """The cells in odd states, under a rule whose even states are only markings."""
    now = configuration_of(pattern)
    return now.states.odd().population if has_markings(now.rule) else None


def _for_people(stats: Statistics) -> dict[str, object]:
    engines = [f"{name}, {brief(count)} generations" for name, count in stats.engines.items()]
    return stats._asdict() | {
        "engines": engines,
        "hit_rate": stats.hit_rate and f"{stats.hit_rate:.1%}",
        "peak_memory": f"{stats.peak_memory / 2**20:,.0f} MiB",
    }
