from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hashlife.api.loading import STANDARD_STREAM
from hashlife.api.pattern import Pattern, configuration_of, document_of
from hashlife.cells.box import Box
from hashlife.cli import destinations, options, output, standard_streams
from hashlife.cli.counts import CommandWithCount
from hashlife.cli.destinations import Destination
from hashlife.cli.progress import progress_bar
from hashlife.cli.rescue import Rescue, Source, checkpoint_path, pattern_copies, recovering
from hashlife.cli.rows import Rows
from hashlife.cli.sources import Reader, Results, pattern_of, reads_patterns
from hashlife.formats import saving
from hashlife.formats.document import Document
from hashlife.runs.patterns import Run, Stops
from hashlife.support import files
from hashlife.support.control import Control
from hashlife.support.errors import ArgumentError, HashlifeError
from hashlife.support.text import brief

if TYPE_CHECKING:
    from hashlife.cli.collecting import Write
    from hashlife.engine.outlines import Batch
    from hashlife.formats.loading.entries import Entry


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
@click.option(
    "--into", metavar="DIR", type=Path, help="Write a file for each pattern in this folder."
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
    into: Path | None,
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
      hashlife advance many.rle 1000 -o later.rle
    """
    if every == 0:
        raise click.UsageError("--every must be at least 1")
    if every and doubling:
        raise click.UsageError("give either --every or --doubling, not both")
    if into is not None and (file is not None or checkpoint is not None):
        raise click.UsageError("--into cannot be used with -o or --checkpoint")

    def stops_of(pattern: Pattern) -> Stops:
        origin = 0 if absolute else pattern.generation
        stops = Stops(origin, origin + count, every, doubling)
        if stops.end < pattern.generation:
            raise ArgumentError(
                f"the pattern is at generation {brief(pattern.generation)}, "
                f"which is past {brief(stops.end)}"
            )
        return stops

    each = _EachPattern(stops_of, region, as_json=as_json, stats=stats)
    if into is not None:
        from hashlife.cli.collecting import into_folder

        standard_streams.check_output()
        each.run(reader.entries(source), into_folder(into, [source], to or "rle", bare))
        return
    saved_path = None if checkpoint is None else checkpoint_path(checkpoint, source, file)
    outputs = _PatternFiles(file, to, region, bare)
    pattern = outputs.load(reader, source, must_be_one=checkpoint is not None)
    if not isinstance(pattern, Pattern):
        each.run(pattern, outputs.for_many(), is_piped=outputs.is_piped)
        return
    origin = 0 if absolute else pattern.generation
    stops = stops_of(pattern)
    outputs.check(pattern, stops)
    rows = Rows(source, stops, as_json=as_json, stats=stats, is_piped=outputs.is_piped)
    document = document_of(pattern)
    run = Run.of(document, stops, saved_path)
    closed_pipe = None
    with (
        recovering(run, Source(source, pattern)),
        progress_bar(stops.end - origin, "generation") as bar,
    ):

        def hide_bar() -> None:
            if bar and (outputs.is_piped or not standard_streams.output_is_a_file()):
                bar.hide()

        def show(stop: Pattern | Batch) -> None:
            nonlocal closed_pipe
            hide_bar()
            try:
                if not closed_pipe:
                    rows.show(stop)
            except BrokenPipeError as error:
                if file is None:
                    raise
                # Nobody reads the rows any more, but the files are still wanted.
                closed_pipe = error
                if not outputs.is_numbered:
                    stops.keep_only_the_end()

        needs_cells = outputs.is_numbered or not rows.can_be_outlines
        for configuration in run.reports(Control.of(bar, origin), None if needs_cells else show):
            hide_bar()
            later = Pattern(Document(configuration, document.notes))
            is_last = later.generation == stops.end
            rescue = outputs.write(later, is_last)
            if rows.were_asked_for or rescue.was_needed:
                show(later)
            if not is_last:
                rescue.exit_if_needed()
    rescue.exit_if_needed()
    if closed_pipe:
        raise closed_pipe


class _EachPattern:
    """Runs the patterns of a collection, one after another."""

    def __init__(
        self,
        stops_of: Callable[[Pattern], Stops],
        region: Box | None,
        *,
        as_json: bool,
        stats: bool,
    ) -> None:
        self._stops_of = stops_of
        self._region = region
        self._as_json = as_json
        self._stats = stats

    def run(
        self,
        entries: Iterator[Entry | None],
        writer: AbstractContextManager[Write | None],
        *,
        is_piped: bool = False,
    ) -> None:
        results = Results(self._as_json, is_piped=is_piped)
        with writer as write:

            def run_one(entry: Entry) -> None:
                pattern = pattern_of(entry)
                stops = self._stops_of(pattern)
                source = entry.source
                rows = Rows(
                    source, stops, as_json=self._as_json, stats=self._stats, is_piped=is_piped
                )
                if rows.were_asked_for:
                    results.set_apart()
                if stops.is_series and not self._as_json:
                    output.show({"source": source}, as_json=False, err=is_piped)
                last = _last_of(pattern, stops, rows)
                if write:
                    write(entry, last.crop(*self._region) if self._region else last)
                if rows.were_asked_for:
                    rows.show(last)

            results.add_all(entries, run_one)
        results.exit_if_any_failed()


def _last_of(pattern: Pattern, stops: Stops, rows: Rows) -> Pattern:
    """Run one pattern of many, and show every stop but the last."""
    document = document_of(pattern)
    run = Run.of(document, stops, None)
    origin = pattern.generation
    # If it is stopped, it goes on from a copy, as a pattern from a pipe does.
    with (
        recovering(run, Source(STANDARD_STREAM, pattern)),
        progress_bar(stops.end - origin, "generation") as bar,
    ):

        def show(stop: Pattern | Batch) -> None:
            if bar:
                bar.hide()
            rows.show(stop)

        control = Control.of(bar, origin)
        try:
            for configuration in run.reports(control, show if rows.can_be_outlines else None):
                later = Pattern(Document(configuration, document.notes))
                if later.generation != stops.end:
                    show(later)
        except HashlifeError as error:
            failure = error  # Within this block, it would end the whole command.
        else:
            return later
    raise failure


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

    def load(self, reader: Reader, source: str, must_be_one: bool) -> Pattern | Iterator[Entry]:
        """Read the SOURCE, which only the whole of the last pattern may replace."""
        may_replace = None if self._region else self._only
        if must_be_one or self.is_numbered:
            if may_replace:
                return may_replace.load_source(reader, source, changes=True)
            return reader.load(source)
        if may_replace:
            return may_replace.one_or_many(reader, source, changes=True)
        return reader.one_or_many(source, promptly=self._only is None)

    def for_many(self) -> AbstractContextManager[Write | None]:
        if self._only is None:
            return nullcontext()
        from hashlife.cli.collecting import to_one_file

        return to_one_file(self._only)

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
