# FORWARD
# ruff: noqa
from hashlife.formats.shared.writing import *
