"""Draws plots. Start at chart.py: figure.py draws that with matplotlib, characters.py as text."""

from hashlife.render.charts.chart import figure_size  # FORWARD  # noqa: F401
