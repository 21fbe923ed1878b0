# FORWARD
# ruff: noqa
from hashlife.cli.identify import *
