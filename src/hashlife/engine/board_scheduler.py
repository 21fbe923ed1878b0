# FORWARD
# ruff: noqa
from hashlife.engine.boards.scheduler import *
