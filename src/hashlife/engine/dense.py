# FORWARD
# ruff: noqa
from hashlife.engine.algorithms.dense import *
