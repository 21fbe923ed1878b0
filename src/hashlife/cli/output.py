"""What commands print. Control characters in other people's text are printed as escapes."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from hashlife.support.text import inert

if TYPE_CHECKING:
    from hashlife.api.pattern import Pattern

Record = Mapping[str, Any]

_LINES_AT_A_TIME = 1000


def report_error(message: str) -> None:
    click.echo(inert(message), err=True)


def report_failure(error: BaseException) -> None:
    is_out_of_memory = isinstance(error, MemoryError)
    report_error("the system has no more memory to give" if is_out_of_memory else str(error))


def warn(message: str) -> None:
    report_error(f"warning: {message}")


def summary(source: str, pattern: Pattern) -> dict[str, Any]:
    from hashlife.reports.summaries import pattern_facts

    box = pattern.bounding_box
    facts = pattern_facts(pattern.rule, pattern.generation, pattern.population, box)
    return {"source": source, **facts}


def show(record: Record, as_json: bool, *, err: bool = False) -> None:
    """Print a record as one line of JSON, or a report's facts as a table."""
    if as_json:
        import json

        click.echo(json.dumps(record), err=err)
        return
    from hashlife.reports import terminal

    encoding = (sys.stderr if err else sys.stdout).encoding
    lines = terminal.render(record)
    while batch := list(islice(lines, _LINES_AT_A_TIME)):
        text = "\n".join(batch)
        click.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=err)
