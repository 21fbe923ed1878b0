# FORWARD
# ruff: noqa
from hashlife.rules.families.unsupported import *
