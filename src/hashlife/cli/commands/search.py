import json
import logging
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

import click

from hashlife.api.search import prepare_search, run_search
from hashlife.cli import options, output, soup_options, standard_streams
from hashlife.cli.counts import CommandWithCount
from hashlife.cli.progress import Bar, progress_bar
from hashlife.cli.rescue import Rescue, recovering
from hashlife.reports.findings import findings_report, warnings_of
from hashlife.search.findings import Findings
from hashlife.search.running import Status
from hashlife.support import limits, settings
from hashlife.support.text import brief


@click.command(cls=CommandWithCount)
@click.option(
    "--soups",
    type=options.COUNT,
    required=True,
    help="How many soups to run. It may also be given by position.",
)
@click.option(
    "--seed",
    type=soup_options.SEED,
    metavar="N|TEXT",
    help=f"{soup_options.SEED_HELP}  [default: the checkpoint's, or a new one]",
)
@click.option(
    "--size",
    type=options.DIMENSIONS,
    default="16",
    metavar="WxH",
    show_default=True,
    help="The size of each soup.",
)
@options.density
@soup_options.symmetry
@soup_options.rule
@options.limit
@click.option(
    "--top",
    type=click.IntRange(0, limits.SEARCH_TOP),
    default=10,
    metavar="N",
    help="How many of the longest-lived soups to keep.  [default: 10]",
)
@options.checkpoint
@click.option(
    "--workers",
    type=click.IntRange(1, limits.MOST_THREADS),
    metavar="N",
    help="How many local processes to use.  [default: one for each usable core]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster's workers instead.")
@click.option(
    "--memory",
    type=options.Parsed("size", settings.as_bytes),
    help="The most memory that local workers may use together, such as 500M or 4G.  "
    "[default: half the machine's]",
)
@options.json_flag
def search(
    soups: int,
    workers: int | None,
    scheduler: str | None,
    memory: int | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Run many random patterns, and count what they leave.

    A soup is a random pattern, and its ash is the objects that remain once it has settled. The
    report counts those objects, and lists the rare ones and the soups that lived longest.

    A seed gives the same result on any number of workers, and after any interruption.
    `hashlife soup` makes a soup again from its seed and index. Ctrl-C prints the findings so far,
    and a command that goes on from them.

    \b
    Examples:
      hashlife search --soups 10000 --seed 1
      hashlife search --soups 10000 --seed k_life --symmetry C2_4
      hashlife search --soups 1e7 --symmetry D8 --checkpoint d8.json
      hashlife search --soups 1e9 --scheduler tcp://127.0.0.1:8786 --json
    """
    if scheduler is not None and (workers or memory):
        raise click.UsageError("--workers and --memory are for local workers, not for --scheduler")
    if scheduler:
        logging.disable(logging.ERROR)  # Dask logs tracebacks for what we report in a line
    settings.configure(memory=memory)
    standard_streams.check_output()
    job = prepare_search(soups, **choices)
    with recovering(job):
        try:
            with progress_bar(soups, "soup") as bar:
                progress = partial(_show_progress, bar) if bar else None
                run_search(job, workers, scheduler, progress)
        except KeyboardInterrupt:
            # Ctrl-C also ends the other programs in a pipeline, so there may be no reader left.
            with suppress(BrokenPipeError):
                _show(job.search.findings(), as_json)
            raise
        rescue = _show(job.search.findings(), as_json)
    rescue.exit_if_needed()


def _show(found: Findings, as_json: bool) -> Rescue:
    """Print the findings. The result tells whether they had to be saved in a file instead."""
    record = asdict(found)
    rescue = Rescue(None)
    with rescue.keeping(lambda: [(".json", json.dumps(record) + "\n")]):
        output.show(record if as_json else findings_report(record).facts, as_json)
    for warning in warnings_of(record):
        output.warn(warning)
    return rescue


def _show_progress(bar: Bar, status: Status) -> None:
    best = "" if status.best is None else f", best {brief(status.best)}"
    unsettled = f", {brief(status.unsettled)} unsettled" if status.unsettled else ""
    bar(status.soups, f", {status.rate:,.0f}/s{best}{unsettled}")
