# FORWARD
# ruff: noqa
from hashlife.render.scenes.ageing import *
