# FORWARD
# ruff: noqa
from hashlife.render.text.terminal import *
