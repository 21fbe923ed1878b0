import json
import logging
import re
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
from hashlife.search.findings import Findings, LongLived, Rare, Unsettled
from hashlife.search.running import Status
from hashlife.support import limits, settings
from hashlife.support.text import brief

_MOST_LINES = 20
"""The table shows this much of a long list. JSON has it whole."""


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
    rescue = Rescue(None)
    with rescue.keeping(lambda: [(".json", json.dumps(asdict(found)) + "\n")]):
        output.show(asdict(found) if as_json else _for_people(found), as_json)
    _warn_of_unsettled(found)
    return rescue


def _warn_of_unsettled(found: Findings) -> None:
    unknown = found.outcomes["unknown"]
    reasons = sorted({_reason(soup) for soup in found.unsettled if soup.limit})
    if reasons:
        output.warn(f"{brief(unknown)} of the soups did not settle: {'; '.join(reasons)}")
    left_out = found.outcomes["grows"] + unknown - len(found.unsettled)
    if left_out:
        output.warn(f"{brief(left_out)} more unsettled soups are counted but not listed")


def _show_progress(bar: Bar, status: Status) -> None:
    best = "" if status.best is None else f", best {brief(status.best)}"
    unsettled = f", {brief(status.unsettled)} unsettled" if status.unsettled else ""
    bar(status.soups, f", {status.rate:,.0f}/s{best}{unsettled}")


def _for_people(found: Findings) -> dict[str, Any]:
    rare = output.census_lines({one.apgcode: one.count for one in found.rare})
    return {
        "soups": found.soups,
        "seed": str(found.seed),
        "size": "{}x{}".format(*found.size),
        "density": found.density,
        "symmetry": found.symmetry,
        "rule": found.rule,
        "outcomes": ", ".join(f"{name} {brief(n)}" for name, n in found.outcomes.items() if n),
        "census": _shortened(output.census_lines(found.census)),
        "growth": _shortened(output.census_lines(found.growth)),
        "ash_beside_growth": _shortened(output.census_lines(found.ash_beside_growth)),
        "rare": _shortened(
            [f"{line} in {_name(one)}" for line, one in zip(rare, found.rare, strict=True)]
        ),
        "longest": [
            line
            for soup in found.longest
            for line in (
                f"{brief(soup.lifespan)} generations: {_name(soup)}",
                f"  {_cells(soup.rle)}",
            )
        ],
        "unsettled": _shortened([f"{_name(soup)}: {_reason(soup)}" for soup in found.unsettled]),
    }


def _name(soup: LongLived | Rare | Unsettled) -> str:
    return f"soup {soup.soup_id or soup.index}"


def _shortened(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"and {more:,} more, which --json lists"] if more > 1 else lines


def _cells(rle: str) -> str:
    """RLE without its header and on one line, so that it can be pasted as a SOURCE."""
    return re.sub(r"(?m)^[#x].*|\n", "", rle)


def _reason(soup: Unsettled) -> str:
    match soup.limit:
        case "population":
            return f"passed the limit of {limits.SEARCH_POPULATION:,} cells more than a soup's area"
        case "generations":
            return "reached the --limit on generations"
    return soup.outcome
