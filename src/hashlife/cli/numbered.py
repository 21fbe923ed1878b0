# FORWARD
# ruff: noqa
from hashlife.cli.destinations import *
