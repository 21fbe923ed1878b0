# FORWARD
# ruff: noqa
from hashlife.render.scenes.patterns import *
from hashlife.render.scenes.patterns import DEFAULT_TRAIL_LENGTH as DEFAULT_LENGTH
