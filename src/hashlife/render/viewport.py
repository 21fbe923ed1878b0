# FORWARD
# ruff: noqa
from hashlife.render.camera import *
