# FORWARD
# ruff: noqa
from hashlife.cli.standard_streams import *
