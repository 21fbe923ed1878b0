# FORWARD
# ruff: noqa
from hashlife.api.arguments import *
