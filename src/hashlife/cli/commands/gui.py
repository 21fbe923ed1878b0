from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from hashlife.api import loading
from hashlife.api.pattern import Pattern, document_of
from hashlife.cli import output
from hashlife.cli.command_line import for_a_shell
from hashlife.cli.sources import Reader, reads_patterns
from hashlife.rules.families.life_like import LIFE
from hashlife.runs.signals import signals_as_exceptions
from hashlife.support.errors import HashlifeError

if TYPE_CHECKING:
    from hashlife.formats.loading.entries import Entry
    from hashlife.viewer.workspace import Workspace


@click.command()
@click.argument("source", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="Listen on this port.  [default: a free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@reads_patterns
def gui(reader: Reader, source: str | None, port: int, no_browser: bool) -> None:
    """Draw, run and explore patterns in the browser.

    It prints the page's address and serves it, to this machine only, until Ctrl-C. Work that
    has not been saved by then is kept in a file. If SOURCE holds many patterns, the page steps
    through them.

    \b
    Examples:
      hashlife gui
      hashlife gui gosper-glider-gun
      hashlife gui --port 8000 --no-browser
    """
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise HashlifeError(
            "the GUI needs Starlette and uvicorn. Install them with `pip install '.[gui]'` in "
            "hashlife's folder, or with `pip install starlette uvicorn`"
        )
    from hashlife.viewer.web.server import serve

    def announce(address: str, single_use_address: str) -> None:
        click.echo(address)
        click.echo("Press Ctrl-C to stop.", err=True)
        if not no_browser:
            click.launch(single_use_address)

    workspace = _workspace(reader, source)
    with signals_as_exceptions() as hold_signals:
        try:
            serve(workspace, port, announce)
        finally:
            hold_signals()
            _keep_unsaved(workspace)


def _workspace(reader: Reader, source: str | None) -> Workspace:
    from hashlife.render.scenes.patterns import CellScene
    from hashlife.viewer.collection import Bookmark, Collection
    from hashlife.viewer.commands.files import pattern_at
    from hashlife.viewer.workspace import Workspace

    found = _blank(reader) if source is None else reader.one_or_many(source, promptly=False)
    if isinstance(found, Pattern):
        return Workspace(CellScene(document_of(found)))
    first = Bookmark(Collection(map(_lasting, found)), 1)
    first.collection.look_past(1)
    workspace = Workspace(CellScene(pattern_at(first)))
    workspace.life.bookmark = first
    return workspace


def _lasting(entry: Entry) -> Entry:
    """An entry that can be read at any time. One in a zip may need a rule table from the zip."""
    is_in_zip = loading.file_of(entry.file) not in (None, entry.file)
    return entry.settled() if is_in_zip else entry


def _keep_unsaved(workspace: Workspace) -> None:
    """Put the work in the state folder, and say how to go on with it."""
    from hashlife.viewer import unsaved

    for keep in (unsaved.keep_pattern, unsaved.keep_ants):
        try:
            kept = keep(workspace)
        except (HashlifeError, MemoryError) as error:
            reason = str(error) or "there is no more memory"
            output.report_error(f"stopped, and the unsaved work was not kept: {reason}")
            continue
        if kept:
            holdings = ", and ".join(f"{path} holds {what}" for path, what in kept.files)
            line = for_a_shell(*kept.command)
            output.report_error(f"stopped. {holdings}. To go on, run: {line}")


def _blank(reader: Reader) -> Pattern:
    pattern = Pattern.from_cells([], reader.rule or str(LIFE))
    return pattern.on_board(*reader.board) if reader.board else pattern
