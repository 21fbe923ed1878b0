# FORWARD
# ruff: noqa
from hashlife.rules.families.larger_than_life.rule import *
