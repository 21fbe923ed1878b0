# FORWARD
# ruff: noqa
from hashlife.support.package import prepare_for_forks as install
