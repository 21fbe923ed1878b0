from __future__ import annotations

from contextlib import closing
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hashlife.api.arguments import listed
from hashlife.api.loading import STANDARD_STREAM
from hashlife.api.pattern import Pattern, document_of
from hashlife.cli import destinations, drawing, options, standard_streams
from hashlife.cli.counts import CommandWithCount
from hashlife.cli.progress import progress_bar
from hashlife.cli.rescue import Rescue
from hashlife.cli.sources import Reader, pattern_of, reads_patterns
from hashlife.support import files, platform
from hashlife.support.errors import FileError

if TYPE_CHECKING:
    from hashlife.render.themes import ThemeName


@click.command(cls=CommandWithCount)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.argument("count", type=options.COUNT)
@click.option(
    "-o",
    "--output",
    "file",
    metavar="FILE",
    help="Write a .png, .svg or .csv file; - is CSV on standard output.",
)
@destinations.force
@click.option(
    "--step",
    type=options.COUNT,
    help="The generations from one point to the next. By default this is 1, but a run of over "
    "2^16 generations gets about a thousand points at most.",
)
@click.option(
    "--log/--linear",
    default=None,
    help="The scale of the axes.  [default: log for over 2^24 generations]",
)
@click.option(
    "--size",
    type=options.DIMENSIONS,
    metavar="WxH",
    help="The plot's size: pixels in a file, or characters in the terminal.",
)
@drawing.theme
@reads_patterns
def plot(
    reader: Reader,
    sources: tuple[str, ...],
    count: int,
    file: str | None,
    step: int | None,
    log: bool | None,
    size: tuple[int, int] | None,
    theme: ThemeName | None,
) -> None:
    """Plot the population of each SOURCE over COUNT generations.

    Without -o, the plot is drawn in the terminal.

    \b
    Examples:
      hashlife plot acorn 6000
      hashlife plot gosper-glider-gun 2^60 -o growth.png
      hashlife plot acorn diehard r-pentomino 1500 -o three.svg
      hashlife plot r-pentomino 1200 -o population.csv
    """
    from hashlife.api.showing.plots import plot as plot_population
    from hashlife.render import plots
    from hashlife.render.charts import characters, chart
    from hashlife.render.text import terminal

    if file is None:
        fitted = characters.fitted_window(*drawing.window(spare_rows=1))
        window = characters.text_size(size) if size else fitted
    path = None if file == STANDARD_STREAM else file
    is_csv = file == STANDARD_STREAM
    if path is None:
        standard_streams.check_output()
    else:
        is_csv = drawing.destination_format(path, plots.FORMATS) == "csv"
        chart.figure_size(size)
    entries = listed((entry for name in sources for entry in reader.entries(name) if entry), "plot")
    patterns = list(map(pattern_of, entries))
    # Several patterns are known by their sources, unless they all have names.
    has_names = len(patterns) == 1 or all(pattern.name for pattern in patterns)
    titles = None if has_names else [entry.source for entry in entries]
    if is_csv:
        _write_csv(patterns, titles, count, step, log, None if path is None else Path(path))
        return
    with progress_bar(count * len(patterns), "generation") as progress:
        result = plot_population(
            patterns, count, step=step, log=log, titles=titles, progress=progress
        )
    rescue = Rescue(path)
    with rescue.keeping(lambda: [(".csv", result.csv())]):
        if file is None:
            drawing.echo(result.text(window, braille=terminal.is_capable()))
        else:
            result.save(file, size, theme=theme or "light")
    rescue.exit_if_needed()


def _write_csv(
    patterns: list[Pattern],
    titles: list[str] | None,
    count: int,
    step: int | None,
    log: bool | None,
    path: Path | None,
) -> None:
    from hashlife.render.plots import csv_pieces

    shares_terminal = path is None and not standard_streams.output_is_a_file()
    documents = [document_of(pattern) for pattern in patterns]
    with (
        closing(_GrowingFile(path)) as csv,
        progress_bar(count * len(patterns), "generation") as bar,
    ):
        for piece in csv_pieces(documents, titles, count, step, log, bar):
            if bar and shares_terminal:
                bar.hide()
            csv.add(piece)
    rescue = Rescue(path)
    with rescue.keeping(lambda: [(".csv", csv.text)]):
        csv.check()
    rescue.exit_if_needed()


class _GrowingFile:
    """Text that is written piece by piece, so that it can be read while the run goes on.

    A path of None is standard output. A failed write does not stop the run.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._stream: FileIO | None = None
        self._pieces: list[str] = []
        self._failure: FileError | None = None

    @property
    def text(self) -> str:
        """All that was added, whether or not it could be written."""
        return "".join(self._pieces)

    def add(self, piece: str) -> None:
        """The first piece replaces whatever the file held."""
        self._pieces.append(piece)
        if self._failure is None:
            try:
                self._write(piece)
            except FileError as error:
                self._failure = error

    def check(self) -> None:
        """Raise the error of the write that failed, if one did."""
        if self._failure is not None:
            raise self._failure

    def close(self) -> None:
        if self._stream:
            self._stream.close()

    def _write(self, piece: str) -> None:
        if self._path is None:
            click.echo(piece, nl=False)
            return
        with files.reporting(self._path, "write"):
            if self._stream is None:
                if not files.is_stream(self._path):
                    files.write_file(self._path, b"")
                self._stream = FileIO(self._path, "a")
            platform.write_all(self._stream.fileno(), piece.encode())
