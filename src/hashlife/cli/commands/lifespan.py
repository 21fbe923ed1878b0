from dataclasses import asdict

import click

from hashlife.api import analysis
from hashlife.cli import options, output, standard_streams
from hashlife.cli.progress import progress_bar
from hashlife.cli.sources import Reader, for_each_source, reads_patterns
from hashlife.reports.fates import lifespan_report
from hashlife.support.text import brief


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--expect", type=options.COUNT, help="Exit with status 1 unless this is the lifespan."
)
@options.limit
@options.timeout
@options.json_flag
@reads_patterns
def lifespan(
    reader: Reader,
    sources: tuple[str, ...],
    expect: int | None,
    limit: int | None,
    timeout: float | None,
    as_json: bool,
) -> None:
    """Prove how long a pattern takes to settle.

    The lifespan is the first generation from which the pattern is, for ever, still lifes,
    oscillators and spaceships that never interact. A pattern that grows for ever has no lifespan.
    It gets regular_from instead: the first generation from which its growth is regular.

    \b
    Examples:
      hashlife lifespan acorn
      hashlife lifespan r-pentomino --expect 1103
      hashlife lifespan *.rle --limit 1e5 --json
    """
    mismatched = []

    def describe(source: str) -> output.Record:
        pattern = reader.load(source)
        with progress_bar(limit, "generation") as progress:
            result = analysis.lifespan(pattern, limit=limit, timeout=timeout, progress=progress)
        if expect is not None and result.lifespan != expect:
            mismatched.append(source)
            found = (
                f"the outcome is '{result.outcome}'"
                if result.lifespan is None
                else f"it is {brief(result.lifespan)}"
            )
            output.report_error(f"{source}: expected a lifespan of {brief(expect)}, but {found}")
        record = {"source": source} | asdict(result)
        return record if as_json else lifespan_report(record).facts

    standard_streams.check_output()
    for_each_source(sources, describe, as_json)
    if mismatched:
        click.get_current_context().exit(1)
