# FORWARD
# ruff: noqa
from hashlife.search.batches import *
