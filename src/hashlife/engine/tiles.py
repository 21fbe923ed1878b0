# FORWARD
# ruff: noqa
from hashlife.engine.algorithms.tiles import *
