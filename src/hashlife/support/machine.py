# FORWARD
# ruff: noqa
from hashlife.support.platform import *
