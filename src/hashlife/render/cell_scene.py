# FORWARD
# ruff: noqa
from hashlife.render.scenes.patterns import *
