"""Population over time."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from hashlife.configuration import Configuration
from hashlife.engine.populations import watch, watchable
from hashlife.engine.running import advance
from hashlife.formats.document import Document
from hashlife.pickling import stored_as
from hashlife.render.charts.chart import Axis, Chart, Series, figure_size
from hashlife.render.themes import ThemeName, theme_named
from hashlife.rules.rule import check_runnable
from hashlife.support import limits
from hashlife.support.arguments import Size, flag
from hashlife.support.control import Control, Progress
from hashlife.support.counts import check_step
from hashlife.support.errors import LimitError
from hashlife.support.files import FileName, format_among, write_file
from hashlife.support.text import brief, digits, inert, rounded

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

FORMATS = ("png", "svg", "csv")

_LONGEST_IN_FULL = 2**16
_LONGEST_LINEAR = 2**24
_SAMPLES = 512
_LOG_POPULATION_RATIO = 100
_LEAST_BATCH = 256
_BATCHES_PER_DOUBLING = 4
_CSV_HEADING = "generation,population\n"
_CSV_HEADING_OF_SEVERAL = "pattern," + _CSV_HEADING


@stored_as("Plot")
@dataclass(frozen=True, repr=False)
class Plot:
    """Exact populations, at some generations. Get one from `hashlife.plot`. Jupyter shows it.

    In a plot of several patterns the fields are those of the first, and `series` has them all.
    """

    generations: tuple[int, ...]
    populations: tuple[int, ...]
    log: bool
    """Whether the axis of time is logarithmic. If so that of population is too, if it needs it."""
    title: str
    _several: tuple[Plot, ...] = field(default=(), kw_only=True)
    """The plot of each pattern, if there is more than one."""

    @staticmethod
    def together(plots: Sequence[Plot]) -> Plot:
        """One plot with the line of each of these, which have one line each."""
        return replace(plots[0], _several=tuple(plots)) if len(plots) > 1 else plots[0]

    @property
    def series(self) -> tuple[Plot, ...]:
        """The plot of each pattern alone."""
        return self._several or (self,)

    def csv(self) -> str:
        """A row for each point. If there are several patterns, it starts with the title of one."""
        if not self._several:
            return _CSV_HEADING + _csv_rows(self.generations, self.populations)
        rows = (_csv_rows(one.generations, one.populations, one.title) for one in self.series)
        return _CSV_HEADING_OF_SEVERAL + "".join(rows)

    def png(self, size: Size | None = None, *, theme: ThemeName = "light") -> bytes:
        return self._encoded("png", size, theme)

    def svg(self, size: Size | None = None, *, theme: ThemeName = "light") -> str:
        return self._encoded("svg", size, theme).decode()

    def text(self, size: Size = (80, 24), *, braille: bool = False) -> str:
        """The plot as that many columns and rows of text."""
        from hashlife.render.charts import characters

        return "\n".join(characters.lines(self._chart(), size, flag(braille, "braille")))

    def draw(self, axes: Axes, **options: Any) -> list[Line2D]:
        """Draw on matplotlib's axes, label them, and return a line for each pattern.

        The options are those of `axes.plot`. Each line is labelled for `axes.legend`.

        The lines have the true values, unless an axis passes 10^100. They are then exponents on a
        log plot, and otherwise multiples of the power of ten in its label. Put patterns of that
        size in one plot, so that they share the unit.
        """
        from hashlife.render.charts import figure

        return figure.draw(self._chart(), axes, options)

    def save(self, path: FileName, size: Size | None = None, *, theme: ThemeName = "light") -> None:
        """Write a .png, .svg or .csv file, whole or not at all."""
        match format_among(path, FORMATS):
            case "png":
                data = self.png(size, theme=theme)
            case "svg":
                data = self.svg(size, theme=theme).encode()
            case _:
                data = self.csv().encode()
        write_file(Path(path), data)

    def _encoded(self, format: Literal["png", "svg"], size: Size | None, theme: ThemeName) -> bytes:
        _import_matplotlib()
        from hashlife.render.charts import figure

        return figure.encoded(self._chart(), format, figure_size(size), theme_named(theme))

    def _chart(self) -> Chart:
        plots = self.series
        count = max(one.generations[-1] - one.generations[0] for one in plots)
        least = min(min(one.populations) for one in plots)
        most = max(max(one.populations) for one in plots)
        is_log = self.log and count > 1
        series = [one._line(is_log) for one in plots]
        base = (10 if count % 5 == 0 else 2) if is_log else None
        spans_orders = 0 < least * _LOG_POPULATION_RATIO < most
        time = _name_of_time({one.generations[0] for one in plots})
        x_axis = Axis(time, min(line.xs[0] for line in series), count, base)
        y_axis = Axis("population", least, most, base if spans_orders else None)
        return Chart(", ".join(one.title for one in plots), x_axis, y_axis, series)

    def _line(self, is_log: bool) -> Series:
        first = 1 if is_log else 0  # A log scale has no place for time 0.
        times = [generation - self.generations[0] for generation in self.generations[first:]]
        return Series(self.title, times, list(self.populations[first:]))

    def __repr__(self) -> str:
        ends = brief(self.generations[0]), brief(self.generations[-1])
        if self._several:
            return f"<Plot: {len(self.series):,} patterns, {len(self.generations):,} points each>"
        return "<Plot: {:,} populations, generations {} to {}>".format(len(self.generations), *ends)

    def _repr_png_(self) -> bytes:
        return self.png()


def plot(
    documents: Sequence[Document],
    titles: Sequence[str] | None,
    count: int,
    step: int | None,
    log: bool | None,
    progress: Progress | None,
) -> Plot:
    """The populations over `count` generations. A step or scale of None is chosen to suit."""
    log = _is_log(count, step, log)
    times = _times(count, step, log, len(documents))
    plots = [
        Plot(tuple(generations), tuple(chain.from_iterable(batches)), log, title)
        for title, generations, batches in _runs(documents, titles, times, progress)
    ]
    return Plot.together(plots)


def csv_pieces(
    documents: Sequence[Document],
    titles: Sequence[str] | None,
    count: int,
    step: int | None,
    log: bool | None,
    progress: Progress | None,
) -> Iterator[str]:
    """The CSV of the same plot, in whole rows as they are worked out."""
    times = _times(count, step, _is_log(count, step, log), len(documents))
    is_alone = len(documents) == 1
    heading = _CSV_HEADING if is_alone else _CSV_HEADING_OF_SEVERAL
    for title, generations, batches in _runs(documents, titles, times, progress):
        for populations in batches:
            batch = islice(generations, len(populations))
            yield heading + _csv_rows(batch, populations, None if is_alone else title)
            heading = ""


def _runs(
    documents: Sequence[Document],
    titles: Sequence[str] | None,
    times: Sequence[int],
    progress: Progress | None,
) -> Iterator[tuple[str, Iterator[int], Iterator[list[int]]]]:
    """Each pattern's title, generations and batches of populations. Finish one before the next."""
    for start, _ in documents:
        check_runnable(start.rule)
    control = Control.of(progress, 0)
    for index, title in enumerate(titles or _titles(documents)):
        start = documents[index].configuration
        control.count_from(start.generation - index * times[-1])
        yield title, map(start.generation.__add__, times), _populations(start, times, control)


def _title(document: Document) -> str:
    start, notes = document
    return f"{notes.name} ({start.rule})" if notes.name else str(start.rule)


def _titles(documents: Sequence[Document]) -> list[str]:
    """A title for each pattern. They are numbered if that is needed to tell them apart."""
    titles = [_title(document) for document in documents]
    if len(set(titles)) == len(titles):
        return titles
    return [f"{number}: {title}" for number, title in enumerate(titles, 1)]


def _name_of_time(starts: set[int]) -> str:
    if starts == {0}:
        return "generation"
    return f"generations since {rounded(min(starts)) if len(starts) == 1 else 'the start'}"


def _is_log(count: int, step: int | None, log: bool | None) -> bool:
    if log is None:
        return step is None and count > _LONGEST_LINEAR
    return log


def _times(count: int, step: int | None, log: bool, patterns: int) -> Sequence[int]:
    """The generations at which to count, measured from the start."""
    if step is None and count > min(_LONGEST_IN_FULL, limits.PLOT_POINTS // patterns):
        if log:
            return _geometric_times(count)
        step = 1 << ((count // _SAMPLES).bit_length() - 1)  # a power of two is the fastest
    if step is None:
        step = 1
    check_step(step)
    if patterns * (count // step) > limits.PLOT_POINTS:
        raise LimitError(
            f"a plot may have at most {limits.PLOT_POINTS:,} points; use a longer step"
        )
    return [*range(0, count, step), count]


def _geometric_times(count: int) -> list[int]:
    """Times that are even on a log scale. Each has few bits set, so the jumps between are fast."""
    doublings = count.bit_length()
    parts = 1 << max((_SAMPLES // doublings).bit_length() - 1, 0)
    powers = range(0, doublings, -(-doublings // _SAMPLES))
    times = {((parts + part) << power) // parts for power in powers for part in range(parts)}
    return [0, *sorted(time for time in times if time < count), count]


def _populations(
    start: Configuration, times: Sequence[int], control: Control
) -> Iterator[list[int]]:
    """The populations at those times, in batches as they are worked out."""
    count = times[-1]
    is_watched = len(times) == count + 1 and start.rule.board is None and start.rule.is_plain
    yield [start.cells.population]
    now = start
    done = 0
    # The tile engine counts every generation as it goes, for as long as it can hold the cells.
    while is_watched and done < count and watchable(now.cells):
        batch = min(max(_LEAST_BATCH, done // _BATCHES_PER_DOUBLING), count - done)
        now, populations, _ = watch(now, batch, control)
        done += len(populations)
        yield populations
    for before, time in pairwise(times[done:]):
        now = advance(now, time - before, control)
        yield [now.cells.population]


def _csv_rows(
    generations: Iterable[int], populations: Iterable[int], title: str | None = None
) -> str:
    prefix = "" if title is None else f"{_csv_text(title)},"
    rows = zip(generations, populations, strict=True)
    return "".join(f"{prefix}{digits(x)},{digits(y)}\n" for x, y in rows)


def _csv_text(text: str) -> str:
    """Someone's text as a quoted field, which a spreadsheet will not take for a formula."""
    guard = "'" if text.lstrip().startswith(("=", "+", "-", "@")) else ""
    return '"{}{}"'.format(guard, inert(text).replace('"', '""'))


def _import_matplotlib() -> None:
    """Import it even if MPLBACKEND names a backend that it lacks. Writing a file needs none."""
    if "matplotlib" in sys.modules or "MPLBACKEND" not in os.environ:
        return
    backend = os.environ.pop("MPLBACKEND")
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = backend
    with suppress(ValueError):  # the program's own plots still get a backend that exists
        matplotlib.rcParams["backend"] = backend
