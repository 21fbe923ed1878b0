# FORWARD
# ruff: noqa
from hashlife.runs.patterns import Stops as Stops
