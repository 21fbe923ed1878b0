# FORWARD
# ruff: noqa
from hashlife.analysis.fate.patterns import PatternFateFinder as ThoroughFinder
