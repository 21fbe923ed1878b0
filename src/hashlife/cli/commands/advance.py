# FORWARD
# ruff: noqa
from hashlife.cli.advance import *
