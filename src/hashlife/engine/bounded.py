# FORWARD
# ruff: noqa
from hashlife.engine.repeats import *
