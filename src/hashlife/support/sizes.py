# FORWARD
# ruff: noqa
from hashlife.support.arguments import *
