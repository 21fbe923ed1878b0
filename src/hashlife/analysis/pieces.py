# FORWARD
# ruff: noqa
from hashlife.analysis.ash.pieces import *
