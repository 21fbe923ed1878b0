# FORWARD
# ruff: noqa
from hashlife.render.file_names import *
