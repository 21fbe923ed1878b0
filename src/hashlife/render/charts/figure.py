"""Draws charts with matplotlib. That is slow to import, so this is imported only when used."""

from __future__ import annotations

import math
import threading
import warnings
from collections.abc import Sequence
from io import BytesIO
from typing import Any, Literal

import matplotlib.style
from matplotlib import rcsetup, ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis as FigureAxis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from hashlife.render.charts.chart import Axis, Chart, shortened
from hashlife.render.images.svg import printable
from hashlife.render.themes import Theme, blend, css
from hashlife.support.errors import ArgumentError

_PIXELS_PER_INCH = 96  # as in CSS, so that an SVG shows at the size of the PNG
_POINTS_PER_PIXEL = 72 / _PIXELS_PER_INCH
_LARGEST_COORDINATE = 10**100
"""A float can hold more, but matplotlib needs room for ticks and margins beyond the data."""
_LARGEST_IN_FULL = 10**7
_HEADROOM = 1.06
_LEAST_EM = 11  # pixels
_MOST_NAMED_LINES = 8
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

_settings_lock = threading.Lock()
"""matplotlib's settings are global, so only one thread at a time may put ours in their place."""


def draw(chart: Chart, axes: Axes, options: dict[str, Any]) -> list[Line2D]:
    """Put the chart's lines on some axes, and give those their scales and labels."""
    if not isinstance(axes, Axes):
        raise ArgumentError(f"a plot is drawn on matplotlib's Axes, not on {type(axes).__name__}")
    lines = []
    for label, xs, ys in chart.series:
        style: dict[str, Any] = {"label": _literal(label), "marker": "o" if len(xs) == 1 else ""}
        style |= options
        lines += axes.plot(_coordinates(xs, chart.x_axis), _coordinates(ys, chart.y_axis), **style)
    if chart.x_axis.base and not _is_vast(chart.x_axis):
        axes.set_xscale("log", base=chart.x_axis.base)
    if chart.y_axis.base and not _is_vast(chart.y_axis):
        axes.set_yscale("log", base=chart.y_axis.base)
    _label(axes.xaxis, chart.x_axis)
    _label(axes.yaxis, chart.y_axis)
    return lines


def encoded(
    chart: Chart, format: Literal["png", "svg"], size: tuple[int, int], theme: Theme
) -> bytes:
    """The chart as a file of that many pixels. The same chart always gives the same bytes."""
    width, height = size
    em = max(min(width / 72, height / 36), _LEAST_EM)
    data = BytesIO()
    with (
        _settings_lock,
        matplotlib.style.context(["default", _settings(theme, em)]),
        warnings.catch_warnings(),
    ):
        # A letter that the font lacks shows as a box in a PNG, and is left to the viewer in an SVG.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        # The size is rounded down to whole pixels, so it must not be a hair too small.
        width_in_inches = math.nextafter(width / _PIXELS_PER_INCH, math.inf)
        height_in_inches = math.nextafter(height / _PIXELS_PER_INCH, math.inf)
        figure = Figure((width_in_inches, height_in_inches), _PIXELS_PER_INCH, layout="constrained")
        _lay_out(chart, figure.add_subplot(), theme, letters_across=int(width / em))
        undated = {"Date": None} if format == "svg" else {}
        figure.savefig(data, format=format, metadata={"Title": printable(chart.title), **undated})
    return data.getvalue()


def _lay_out(chart: Chart, axes: Axes, theme: Theme, letters_across: int) -> None:
    """Draw the chart on axes that are ours to style."""
    lines = draw(chart, axes, {})
    axes.margins(x=0)
    if chart.x_axis.most == 0:
        axes.set_xlim(0, 1)
    if not chart.y_axis.base:
        (highest,) = _coordinates([chart.y_axis.most], chart.y_axis)
        axes.set_ylim(0, _HEADROOM * highest or 1)
    _round_ticks(axes.xaxis, chart.x_axis, min(letters_across // 8, 8))
    _round_ticks(axes.yaxis, chart.y_axis, 6)
    axes.tick_params(axis="y", which="both", length=0)
    if len(lines) == 1:
        axes.set_title(_literal(shortened(chart.title, letters_across - 8)), color=css(theme.text))
        return
    labels = [_literal(shortened(series.label, letters_across // 2)) for series in chart.series]
    if len(lines) > _MOST_NAMED_LINES:
        labels[_MOST_NAMED_LINES:] = [f"{len(lines) - _MOST_NAMED_LINES:,} more"]
        for line in lines[_MOST_NAMED_LINES:]:
            line.set(color=css(blend([theme.muted, theme.background], 0.55)), zorder=1.9)
    axes.legend(lines[: len(labels)], labels, loc="best").set_in_layout(False)


def _round_ticks(figure_axis: FigureAxis, axis: Axis, most: int) -> None:
    """Put at most so many ticks at round whole numbers, or on a log scale at round exponents."""
    base = axis.base
    if base and not _is_vast(axis):
        lowest, highest = (math.log(end, base) for end in figure_axis.get_view_interval())
        exponents = _whole_ticks(most).tick_values(lowest, highest)
        figure_axis.set_major_locator(ticker.FixedLocator([base**each for each in exponents]))
        figure_axis.set_major_formatter(lambda value, _: _power(base, round(math.log(value, base))))
        figure_axis.set_minor_locator(ticker.NullLocator())
    elif not base and axis.most < _LARGEST_IN_FULL:
        figure_axis.set_major_locator(_whole_ticks(most))
        figure_axis.set_major_formatter("{x:,.0f}")


def _is_vast(axis: Axis) -> bool:
    return axis.most > _LARGEST_COORDINATE


def _coordinates(values: Sequence[int], axis: Axis) -> list[float]:
    """The values as floats. On a vast axis they are logarithms, or multiples of a power of ten."""
    if not _is_vast(axis):
        return [float(value) for value in values]
    if axis.base:
        return [math.log(value, axis.base) for value in values]
    unit = 10 ** _exponent(axis)
    return [value / unit for value in values]


def _exponent(axis: Axis) -> int:
    return int(math.log10(axis.most))


def _label(figure_axis: FigureAxis, axis: Axis) -> None:
    base = axis.base
    if base:
        figure_axis.set_label_text(f"{axis.name} (log scale)")
        if _is_vast(axis):
            figure_axis.set_major_locator(_whole_ticks(8))
            figure_axis.set_major_formatter(lambda exponent, _: _power(base, round(exponent)))
    elif _is_vast(axis):
        figure_axis.set_label_text(f"{axis.name}, in units of {_power(10, _exponent(axis))}")
    else:
        figure_axis.set_label_text(axis.name)


def _whole_ticks(most: int) -> ticker.Locator:
    return ticker.MaxNLocator(most, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)


def _power(base: int, exponent: int) -> str:
    return f"{base}{str(exponent).translate(_SUPERSCRIPTS)}"


def _literal(text: str) -> str:
    """Someone's text, in which matplotlib sees no formula, and no sign to leave it unlisted."""
    shown = printable(text).replace("\t", " ").replace("$", r"\$")
    return f"\u200b{shown}" if shown.startswith("_") else shown


def _settings(theme: Theme, em: float) -> dict[str, Any]:
    """matplotlib's settings for the theme, with text that is `em` pixels high."""
    points = em * _POINTS_PER_PIXEL
    background = css(theme.background)
    muted = css(theme.muted)
    # The first two colours of states are too like the text and the accent.
    colours = [theme.accent, theme.mark, *theme.states[2:]]
    return {
        "agg.path.chunksize": 10_000,
        "axes.axisbelow": True,
        "axes.edgecolor": muted,
        "axes.facecolor": background,
        "axes.formatter.use_mathtext": True,
        "axes.grid": True,
        "axes.grid.axis": "y",
        "axes.labelcolor": muted,
        "axes.labelpad": 0.6 * points,
        "axes.prop_cycle": rcsetup.cycler(color=[css(colour) for colour in colours]),
        "axes.spines.left": False,
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlepad": points,
        "axes.titlesize": 1.3 * points,
        "figure.constrained_layout.h_pad": points / 72,
        "figure.constrained_layout.w_pad": points / 72,
        "figure.facecolor": background,
        "font.size": points,
        "grid.color": css(blend([theme.grid, theme.off_board], 0.4)),
        "legend.edgecolor": css(theme.off_board),
        "legend.labelcolor": css(theme.text),
        "lines.linewidth": points / 8,
        "svg.fonttype": "none",
        "svg.hashsalt": "hashlife",
        "text.color": muted,
        "xtick.color": muted,
        "ytick.color": muted,
    }
