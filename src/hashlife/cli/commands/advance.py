import sys
from contextlib import nullcontext
from functools import cached_property

import click

from hashlife.api.pattern import Pattern, configuration_of, document_of
from hashlife.cells.box import Box
from hashlife.cli import destinations, options, output, standard_streams
from hashlife.cli.counts import CommandWithCount
from hashlife.cli.destinations import Destination
from hashlife.cli.progress import progress_bar
from hashlife.cli.rescue import Rescue, Source, checkpoint_path, pattern_copies, recovering
from hashlife.cli.sources import Reader, reads_patterns
from hashlife.engine.statistics import Meter
from hashlife.formats import saving
from hashlife.formats.document import Document
from hashlife.reports.report import in_words
from hashlife.reports.summaries import statistics_facts
from hashlife.runs.patterns import Run, Stops
from hashlife.support import files
from hashlife.support.control import Control
from hashlife.support.errors import ArgumentError
from hashlife.support.text import brief

_POPULATION_WIDTH = 15


@click.command(cls=CommandWithCount)
@click.argument("source")
@click.argument("count", type=options.COUNT)
@click.option("--absolute", is_flag=True, help="Take COUNT as the generation to reach.")
@click.option(
    "--every", type=options.COUNT, metavar="STEP", help="Also report at each multiple of STEP."
)
@click.option("--doubling", is_flag=True, help="Also report after 1, 2, 4... generations.")
@options.checkpoint
@click.option(
    "-o",
    "--output",
    "file",
    metavar="FILE",
    help="Write the resulting pattern here; - is standard output. "
    "With {generation} in the name, write a file at each report.",
)
@options.to_format
@options.bare
@destinations.force
@click.option(
    "--region",
    type=options.REGION,
    metavar="X,Y,W,H",
    help="Write only the cells in this box: its left, top, width and height.",
)
@click.option("--stats", is_flag=True, help="Also report the engines used, their cache and memory.")
@options.json_flag
@options.engine
@reads_patterns
def advance(
    reader: Reader,
    source: str,
    count: int,
    absolute: bool,
    every: int | None,
    doubling: bool,
    checkpoint: str | None,
    file: str | None,
    to: str | None,
    bare: bool,
    region: Box | None,
    stats: bool,
    as_json: bool,
) -> None:
    """Run a pattern for COUNT generations.

    It prints the population and the bounding box at the end. To keep the cells, use -o.
    If it is stopped, it keeps its work and prints a command that goes on.

    \b
    Examples:
      hashlife advance gosper-glider-gun 2^100
      hashlife advance acorn 5206 -o ash.rle
      hashlife advance soup.rle 1e6 --rule HighLife --json
      hashlife advance acorn 5000 --every 1000 -o 'g{generation}.mc'
      hashlife advance gemini.mc 33699586 --checkpoint run.mc
    """
    if every == 0:
        raise click.UsageError("--every must be at least 1")
    if every and doubling:
        raise click.UsageError("give either --every or --doubling, not both")
    saved_path = None if checkpoint is None else checkpoint_path(checkpoint, source, file)
    outputs = _PatternFiles(file, to, region, bare)
    pattern = outputs.load_source(reader, source)
    origin = 0 if absolute else pattern.generation
    stops = Stops(origin, origin + count, every, doubling)
    if stops.end < pattern.generation:
        raise ArgumentError(
            f"the pattern is at generation {brief(pattern.generation)}, "
            f"which is past {brief(stops.end)}"
        )
    outputs.check(pattern, stops)
    rows = Rows(source, stops, as_json=as_json, stats=stats, is_piped=outputs.is_piped)
    document = document_of(pattern)
    run = Run.of(document, stops, saved_path)
    closed_pipe = None
    with (
        recovering(run, Source(source, pattern)),
        progress_bar(stops.end - origin, "generation") as bar,
    ):
        for configuration in run.reports(Control.of(bar, origin)):
            if bar and (outputs.is_piped or not standard_streams.output_is_a_file()):
                bar.hide()
            later = Pattern(Document(configuration, document.notes))
            is_last = later.generation == stops.end
            rescue = outputs.write(later, is_last)
            try:
                if (rows.were_asked_for or rescue.was_needed) and not closed_pipe:
                    rows.show(later)
            except BrokenPipeError as error:
                if file is None:
                    raise
                # Nobody reads the rows any more, but the files are still wanted.
                closed_pipe = error
                if not outputs.is_numbered:
                    stops.keep_only_the_end()
            if not is_last:
                rescue.exit_if_needed()
    rescue.exit_if_needed()
    if closed_pipe:
        raise closed_pipe


class _PatternFiles:
    """Writes what -o asks for: a numbered file at every stop, and any other only at the end."""

    def __init__(
        self, file: str | None, format: str | None, region: Box | None, bare: bool
    ) -> None:
        if region and file is None:
            raise click.UsageError("--region needs -o FILE, or -o - for standard output")
        self._file = file
        self._format = format
        self._region = region
        self._bare = bare
        self.is_numbered = file is not None and destinations.is_numbered(file)
        self._only = None if self.is_numbered else destinations.destination(file, format, bare)

    @property
    def is_piped(self) -> bool:
        """Whether the pattern goes to standard output, which must then hold nothing else."""
        return self._only is not None and self._only.path is None

    def load_source(self, reader: Reader, source: str) -> Pattern:
        """Read the SOURCE, which only the whole of the last pattern may replace."""
        if self._only is None or self._region:
            return reader.load(source)
        return self._only.load_source(reader, source, changes=True)

    def check(self, pattern: Pattern, stops: Stops) -> None:
        """Refuse what can be seen to fail before the run starts."""
        destination = self._only
        if self._file and self.is_numbered:
            standard_streams.check_output()
            for generation in (next(stops.after(pattern.generation)), stops.end):
                name = destinations.name_at(self._file, generation)
                destination = Destination.of(name, self._format)
                self._format = destination.format
            destinations.claim_series(self._file, self._format, pattern.generation, stops)
        if destination:
            destination.check_holds_rule_of(pattern)
            if pattern.states > 2:
                saving.check_holds_states(destination.format, configuration_of(pattern).rule)

    def write(self, pattern: Pattern, is_last: bool) -> Rescue:
        """Write whatever is due at this stop. If that fails, all the cells are kept instead."""
        destination = self._only if is_last else None
        if self._file and self._format and self.is_numbered:
            path = files.as_path(destinations.name_at(self._file, pattern.generation))
            destination = Destination(path, self._format, self._bare)
        rescue = Rescue(destination.path if destination else None)
        if destination:
            in_bulk = files.in_bulk() if self.is_numbered else nullcontext()
            with rescue.keeping(lambda: pattern_copies(pattern)), in_bulk:
                destination.write(pattern.crop(*self._region) if self._region else pattern)
        return rescue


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
