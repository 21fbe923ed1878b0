from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from hashlife.analysis.markings import without_markings
from hashlife.api import analysis
from hashlife.api.pattern import configuration_of
from hashlife.cli import options, output, standard_streams
from hashlife.cli.progress import progress_bar
from hashlife.cli.sources import Reader, for_each, pattern_of, reads_patterns
from hashlife.reports.fates import DETAILS, identity_report

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--details", is_flag=True, help="Add heat, volatility, rotor, stator, mod and range of rules."
)
@click.option(
    "--period",
    type=options.COUNT,
    help="Test only this period, by jumping, and report the least that divides it.",
)
@options.limit
@options.timeout
@options.json_flag
@reads_patterns
def identify(
    reader: Reader,
    sources: tuple[str, ...],
    details: bool,
    period: int | None,
    limit: int | None,
    timeout: float | None,
    as_json: bool,
) -> None:
    """Tell a pattern's kind, period, speed and apgcode.

    The kinds are still life, oscillator, spaceship, gun, puffer, rake, methuselah, growing, empty
    and unknown. An apgcode is the name that Catagolue, a census of objects, gives to one.

    \b
    Examples:
      hashlife identify gosper-glider-gun
      hashlife identify 'bo$2bo$3o!' --json
      hashlife identify pulsar --details
      hashlife identify *.rle --timeout 5
    """
    if period == 0:
        raise click.UsageError("--period must be at least 1")
    if period is not None and limit is not None:
        raise click.UsageError("give either --period or --limit, not both")

    def describe(entry: Entry) -> output.Record:
        pattern = pattern_of(entry)
        with progress_bar(period or limit, "generation") as progress:
            identity = analysis.identify(
                pattern,
                limit=limit,
                period=period,
                details=details,
                timeout=timeout,
                progress=progress,
            )
        record = {"source": entry.source} | asdict(identity)
        if not as_json:
            return identity_report(record, without_markings(configuration_of(pattern)).rule).facts
        return {name: value for name, value in record.items() if details or name not in DETAILS}

    standard_streams.check_output()
    for_each(reader.arrivals(sources), describe, as_json)
