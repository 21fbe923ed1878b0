# FORWARD
# ruff: noqa
from hashlife.rules.families.life_like import *
