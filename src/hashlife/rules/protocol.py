# FORWARD
# ruff: noqa
from hashlife.rules.rule import *
