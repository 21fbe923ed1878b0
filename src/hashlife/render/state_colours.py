# FORWARD
# ruff: noqa
from hashlife.render.scenes.state_colours import *
