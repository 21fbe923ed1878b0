# FORWARD
# ruff: noqa
from hashlife.api.showing.pictures import *
