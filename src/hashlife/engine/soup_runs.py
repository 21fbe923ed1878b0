# FORWARD
# ruff: noqa
from hashlife.engine.soups import *
