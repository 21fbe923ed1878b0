# FORWARD
# ruff: noqa
from hashlife.cli.info import *
