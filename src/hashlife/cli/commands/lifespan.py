# FORWARD
# ruff: noqa
from hashlife.cli.lifespan import *
