# FORWARD
# ruff: noqa
from hashlife.building.reading_order import *
