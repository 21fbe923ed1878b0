"""Population over time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import SupportsIndex

from hashlife import limits
from hashlife.count import as_count
from hashlife.engine.clock import Progress
from hashlife.engine.law import Law, watchable
from hashlife.errors import ArgumentError, LimitError
from hashlife.formats.files import write_file
from hashlife.pattern import Pattern
from hashlife.render import charts, figures
from hashlife.render.axes import Axis, linear_axis, log_axis
from hashlife.render.numerals import rounded
from hashlife.render.progress import offset
from hashlife.render.saving import FileName, format_of
from hashlife.render.themes import ThemeName, theme_named
from hashlife.soups import Size
from hashlife.text import brief, digits

FORMATS = ("png", "svg", "csv")

_LONGEST_IN_FULL = 2**16
_LONGEST_LINEAR = 2**24
_SAMPLES = 512
_LOG_POPULATION_RATIO = 100


@dataclass(frozen=True, repr=False)
class Plot:
    """Exact populations, at some generations. Get one from `hashlife.plot`. Jupyter shows it."""

    generations: tuple[int, ...]
    populations: tuple[int, ...]
    log: bool
    """Whether the axis of time is logarithmic. If so that of population is too, if it needs it."""
    title: str

    def csv(self) -> str:
        rows = zip(self.generations, self.populations, strict=True)
        return "generation,population\n" + "".join(f"{digits(x)},{digits(y)}\n" for x, y in rows)

    def png(self, size: Size | None = None, *, theme: ThemeName = "light") -> bytes:
        return figures.png(charts.figure(self._chart(), size, theme_named(theme)))

    def svg(self, size: Size | None = None, *, theme: ThemeName = "light") -> str:
        return figures.svg(charts.figure(self._chart(), size, theme_named(theme)))

    def text(self, size: Size = (80, 24), *, braille: bool = False) -> str:
        """As that many columns and rows of text."""
        return "\n".join(charts.lines(self._chart(), size, braille))

    def save(self, path: FileName, size: Size | None = None, *, theme: ThemeName = "light") -> None:
        """Write a .png, .svg or .csv file, whole or not at all."""
        match format_of(path, FORMATS):
            case "png":
                data = self.png(size, theme=theme)
            case "svg":
                data = self.svg(size, theme=theme).encode()
            case _:
                data = self.csv().encode()
        write_file(Path(path), data)

    def _chart(self) -> charts.Chart:
        start = self.generations[0]
        points = [(x - start, y) for x, y in zip(self.generations, self.populations, strict=True)]
        count = points[-1][0]
        least, most = min(self.populations), max(self.populations)
        name = f"generations since {rounded(start)}" if start else "generation"
        across: Axis = linear_axis(name, count, exact=True)
        up: Axis = linear_axis("population", most, exact=False)
        if self.log and count > 1:
            base = 10 if count % 5 == 0 else 2
            points, across = points[1:], log_axis(name, points[1][0], count, base, exact=True)
            if 0 < least * _LOG_POPULATION_RATIO < most:
                up = log_axis("population", least, most, base, exact=False)
        return charts.Chart(self.title, across, up, points)

    def __repr__(self) -> str:
        ends = brief(self.generations[0]), brief(self.generations[-1])
        return "<Plot: {:,} populations, generations {} to {}>".format(len(self.generations), *ends)

    def _repr_png_(self) -> bytes:
        return self.png()


def plot(
    pattern: Pattern,
    count: SupportsIndex | str,
    *,
    step: SupportsIndex | str | None = None,
    log: bool | None = None,
    progress: Progress | None = None,
) -> Plot:
    """The population now and over the next `count` generations.

    It is taken every `step` generations and at the last. By default a short run has every
    generation, a longer one some hundreds, and a vast one some hundreds on a `log` scale.
    """
    if not isinstance(pattern, Pattern):
        raise ArgumentError(f"plot() takes a Pattern, not {type(pattern).__name__}")
    count = as_count(count)
    log = step is None and count > _LONGEST_LINEAR if log is None else log
    times = _times(count, None if step is None else as_count(step), log)
    generations = tuple(pattern.generation + time for time in times)
    title = f"{pattern.name} ({pattern.rule})" if pattern.name else pattern.rule
    return Plot(generations, tuple(_populations(pattern, times, progress)), log, title)


def _times(count: int, step: int | None, log: bool) -> Sequence[int]:
    if step is None and count > _LONGEST_IN_FULL:
        if log:
            return _geometric_times(count)
        step = 1 << (count // _SAMPLES).bit_length() - 1  # a power of two is the fastest
    if step is None:
        step = 1
    if step < 1:
        raise ArgumentError("a step must be at least 1")
    if count // step > limits.PLOT_POINTS:
        raise LimitError(
            f"a plot may have at most {limits.PLOT_POINTS:,} points; use a longer step"
        )
    return [*range(0, count, step), count]


def _geometric_times(count: int) -> list[int]:
    """Evenly spread over the doublings. Each has few bits, so the jumps between them are fast."""
    doublings = count.bit_length()
    parts = 1 << max((_SAMPLES // doublings).bit_length() - 1, 0)
    powers = range(0, doublings, -(-doublings // _SAMPLES))
    times = {((parts + part) << power) // parts for power in powers for part in range(parts)}
    return [0, *sorted(time for time in times if time < count), count]


def _populations(pattern: Pattern, times: Sequence[int], progress: Progress | None) -> list[int]:
    populations = [pattern.population]
    if len(times) == times[-1] + 1 and pattern._rule.board is None:
        pattern = _watch(pattern, times[-1], populations, progress)
    for before, time in pairwise(times[len(populations) - 1 :]):
        pattern = pattern.advance(time - before, progress=offset(progress, before))
        populations.append(pattern.population)
        if progress:
            progress(time)
    return populations


def _watch(
    pattern: Pattern, count: int, populations: list[int], progress: Progress | None
) -> Pattern:
    """Adds each generation's population for as long as the tile engine can count them."""
    law = Law.at(pattern._rule.runnable(), pattern.generation)
    cells, done = pattern._cells, 0
    while done < count and watchable(cells):
        cells, more, _ = law.later(done).watch(cells, count - done, None, offset(progress, done))
        populations += more
        done += len(more)
    return Pattern(cells, pattern._rule, pattern.generation + done)
