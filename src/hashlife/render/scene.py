# FORWARD
# ruff: noqa
from hashlife.render.scenes.scene import *
