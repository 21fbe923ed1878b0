"""Draws plots. Start at chart.py: figure.py draws that with matplotlib, characters.py as text."""
