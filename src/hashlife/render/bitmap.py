# FORWARD
# ruff: noqa
from hashlife.render.images.bitmap import *
