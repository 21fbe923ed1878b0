# FORWARD
# ruff: noqa
from hashlife.rules.families.generations import *
