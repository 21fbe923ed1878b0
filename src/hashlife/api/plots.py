# FORWARD
# ruff: noqa
from hashlife.api.showing.plots import *
