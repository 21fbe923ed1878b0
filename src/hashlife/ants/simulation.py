# FORWARD
# ruff: noqa
from hashlife.ants.jumps.simulation import *
