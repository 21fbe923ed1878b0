import click

from hashlife.api.pattern import Pattern, document_of
from hashlife.cells.box import Box
from hashlife.cli import destinations, options, streams
from hashlife.cli.counted import CountedCommand
from hashlife.cli.options import Reader
from hashlife.cli.progress import progress_bar
from hashlife.cli.rescue import Source, checkpoint_path, recovering
from hashlife.cli.results import Results
from hashlife.cli.rows import Rows
from hashlife.formats.document import Document
from hashlife.runs.patterns import Run
from hashlife.runs.stops import Stops
from hashlife.support.control import Control
from hashlife.support.errors import ArgumentError
from hashlife.support.text import brief


@click.command(cls=CountedCommand)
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
@options.reads_patterns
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
    results = Results(file, to, region, bare)
    pattern = results.load_source(reader, source)
    origin = 0 if absolute else pattern.generation
    stops = Stops(origin, origin + count, every, doubling)
    if stops.end < pattern.generation:
        raise ArgumentError(
            f"the pattern is at generation {brief(pattern.generation)}, "
            f"which is past {brief(stops.end)}"
        )
    results.check(pattern, stops)
    rows = Rows(source, stops, as_json=as_json, stats=stats, is_piped=results.is_piped)
    document = document_of(pattern)
    run = Run.of(document, stops, saved_path)
    closed_pipe = None
    with (
        recovering(run, Source(source, pattern)),
        progress_bar(stops.end - origin, "generation") as bar,
    ):
        for configuration in run.reports(Control.of(bar, origin)):
            if bar and (results.is_piped or not streams.output_is_a_file()):
                bar.hide()
            later = Pattern(Document(configuration, document.notes))
            is_last = later.generation == stops.end
            rescue = results.write(later, is_last)
            try:
                if (rows.were_asked_for or rescue.was_needed) and not closed_pipe:
                    rows.show(later)
            except BrokenPipeError as error:
                if file is None:
                    raise
                # Nobody reads the rows any more, but the files are still wanted.
                closed_pipe = error
                if not results.is_numbered:
                    stops.keep_only_the_end()
            if not is_last:
                rescue.exit_if_needed()
    rescue.exit_if_needed()
    if closed_pipe:
        raise closed_pipe
