# FORWARD
# ruff: noqa
from hashlife.analysis.growth_census import *
