# FORWARD
# ruff: noqa
from hashlife.rules.families.extended import *
