# FORWARD
# ruff: noqa
from hashlife.render.charts.characters import *
