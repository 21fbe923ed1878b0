# FORWARD
# ruff: noqa
from hashlife.render.text.panels import *
