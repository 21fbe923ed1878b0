# FORWARD
# ruff: noqa
from tests.ants.plain import *
