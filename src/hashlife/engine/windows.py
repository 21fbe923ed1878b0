# FORWARD
# ruff: noqa
from hashlife.engine.boards.windows import *
