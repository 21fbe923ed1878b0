from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from hashlife.cli import options, output, soup_options, standard_streams
from hashlife.cli.counts import CommandWithCount
from hashlife.cli.progress import Bar, progress_bar
from hashlife.cli.rescue import Rescue, recovering
from hashlife.reports.findings import findings_report, warnings_of
from hashlife.support import limits, settings
from hashlife.support.text import brief

if TYPE_CHECKING:
    from hashlife.api.search import Request
    from hashlife.search.findings import Findings
    from hashlife.search.running import Status

_OPTIONS_OF_OTHER_KINDS = {
    "all": {"soups", "seed", "density", "symmetry"},
    "candidates": {"all", "cells", "seed", "size", "density", "symmetry"},
}


@click.command(cls=CommandWithCount)
@click.option(
    "--soups",
    type=options.COUNT,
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
    help="The size of each soup, or of the box for --all.",
)
@options.density
@soup_options.symmetry
@click.option(
    "--all",
    is_flag=True,
    help="Run every pattern that fits --size, once whatever its position and orientation.",
)
@click.option(
    "--cells",
    type=click.IntRange(1),
    metavar="N",
    help="With --all, run only the patterns that have N cells.",
)
@click.option(
    "--candidates",
    metavar="SOURCE",
    help="Run the patterns in this file, folder or zip, or - for standard input.",
)
@click.option(
    "--rule",
    metavar="RULE",
    help="A rule string, or a name that `hashlife rules` lists.  "
    "[default: B3/S23, or the first candidate's]",
)
@options.limit
@click.option(
    "--top",
    type=click.IntRange(0, limits.SEARCH_TOP),
    default=10,
    metavar="N",
    help="How many of the longest-lived soups, and of the diehards, to keep.  [default: 10]",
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
    workers: int | None,
    scheduler: str | None,
    memory: int | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Run many random patterns, and count what they leave.

    A soup is a random pattern, and its ash is the objects that remain once it has settled. The
    report counts those objects, and lists the rare ones and the soups that lived longest.
    In place of soups, it can run all the patterns of a small box, or your own candidates.

    A seed gives the same result on any number of workers, and after any interruption.
    `hashlife soup` makes a soup again from its seed and index. Ctrl-C prints the findings so far,
    and a command that goes on from them.

    \b
    Examples:
      hashlife search --soups 10000 --seed 1
      hashlife search --soups 10000 --seed k_life --symmetry C2_4
      hashlife search --soups 1e7 --symmetry D8 --checkpoint d8.json
      hashlife search --all --size 5x5
      hashlife search --candidates many.rle
      hashlife search --soups 1e9 --scheduler tcp://127.0.0.1:8786 --json
    """
    # `hashlife --help` loads every command, and these would be a fifth of its time.
    import logging

    from hashlife.api.search import Request, prepare_search, run_search

    request = Request(**choices)
    _check_kind(request)
    if scheduler is not None and (workers or memory):
        raise click.UsageError("--workers and --memory are for local workers, not for --scheduler")
    if scheduler:
        logging.disable(logging.ERROR)  # Dask logs tracebacks for what we report in a line
    settings.configure(memory=memory)
    standard_streams.check_output()
    bad_candidates = BadCandidates()
    job = prepare_search(request, bad_candidates.report)
    with recovering(job):
        try:
            with progress_bar(job.search.soups, job.search.noun) as bar:
                bad_candidates.bar = bar
                progress = partial(_show_progress, bar) if bar else None
                run_search(job, workers, scheduler, progress)
        except KeyboardInterrupt:
            # Ctrl-C also ends the other programs in a pipeline, so there may be no reader left.
            with suppress(BrokenPipeError):
                _show(job.search.findings(), as_json)
            raise
        rescue = _show(job.search.findings(), as_json)
    rescue.exit_if_needed()
    if bad_candidates.were_found:
        click.get_current_context().exit(1)


class BadCandidates:
    """Reports each candidate that cannot be run, while the rest go on."""

    def __init__(self) -> None:
        self.bar: Bar | None = None
        self.were_found = False

    def report(self, message: str) -> None:
        self.were_found = True
        if self.bar:
            self.bar.hide()
        output.report_error(message)


def _check_kind(request: Request) -> None:
    """Refuse options that belong to different kinds of search, or that name none."""
    context = click.get_current_context()
    given = {
        name
        for name in request._fields
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
    }
    if not given & {"soups", "all", "candidates"}:
        raise click.UsageError("Missing option '--soups'. Or give --all or --candidates.")
    for kind, others in _OPTIONS_OF_OTHER_KINDS.items():
        if kind in given and (clashing := sorted(given & others)):
            raise click.UsageError(f"--{clashing[0]} cannot be used with --{kind}")
    if "cells" in given and not request.all:
        raise click.UsageError("--cells needs --all")
    if request.all and "size" not in given:
        raise click.UsageError("--all needs the size of a box, such as --size 5x5")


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
