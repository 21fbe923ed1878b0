# FORWARD
# ruff: noqa
from hashlife.engine.boards.tiling import *
