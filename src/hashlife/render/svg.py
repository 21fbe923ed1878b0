# FORWARD
# ruff: noqa
from hashlife.render.images.svg import *
