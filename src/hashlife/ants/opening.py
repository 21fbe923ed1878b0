# FORWARD
# ruff: noqa
from hashlife.ants.colony import first_snapshot as first_snapshot
