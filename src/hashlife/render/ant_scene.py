# FORWARD
# ruff: noqa
from hashlife.render.scenes.ants import *
