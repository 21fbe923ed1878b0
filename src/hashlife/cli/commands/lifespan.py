from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import click

from hashlife.analysis.pipeline import with_quick_lifespans
from hashlife.analysis.results import Lifespan
from hashlife.api import analysis
from hashlife.api.pattern import Pattern
from hashlife.cli import options, output, standard_streams
from hashlife.cli.progress import progress_bar
from hashlife.cli.sources import Reader, Results, reads_patterns
from hashlife.configuration import Configuration
from hashlife.formats.loading.decoding import Loaded
from hashlife.reports.fates import lifespan_report
from hashlife.support.text import brief

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry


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
      hashlife lifespan many.rle --json
    """
    is_as_expected = True

    def describe(entry: Entry, result: Lifespan | None) -> output.Record:
        nonlocal is_as_expected
        if result is None:
            pattern = Pattern(entry.read().document)
            with progress_bar(limit, "generation") as progress:
                result = analysis.lifespan(pattern, limit=limit, timeout=timeout, progress=progress)
        if expect is not None and result.lifespan != expect:
            is_as_expected = False
            _report_mismatch(entry.source, result, expect)
        # This is what `asdict` gives, which would take longer than finding a small lifespan.
        escaping = result.escaping and [vars(ships) for ships in result.escaping]
        record = {"source": entry.source, **vars(result), "escaping": escaping}
        return record if as_json else lifespan_report(record).facts

    standard_streams.check_output()
    results = Results(as_json)
    entries = (entry and entry.settled() for entry in reader.arrivals(sources))
    for entry, result in with_quick_lifespans(entries, _start_of, limit):
        results.add(entry.source, partial(describe, entry, result))
    results.exit_if_any_failed()
    if not is_as_expected:
        click.get_current_context().exit(1)


def _start_of(entry: Entry) -> Configuration | None:
    return entry.content.document.configuration if isinstance(entry.content, Loaded) else None


def _report_mismatch(source: str, result: Lifespan, expected: int) -> None:
    found = (
        f"the outcome is '{result.outcome}'"
        if result.lifespan is None
        else f"it is {brief(result.lifespan)}"
    )
    output.report_error(f"{source}: expected a lifespan of {brief(expected)}, but {found}")
