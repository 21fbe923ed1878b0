# FORWARD
# ruff: noqa
from hashlife.cli.ant import *
