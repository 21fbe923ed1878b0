# FORWARD
# ruff: noqa
from hashlife.rules.families.marked import *
