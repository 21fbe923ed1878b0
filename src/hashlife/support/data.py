# FORWARD
# ruff: noqa
from hashlife.support.package import DATA_FOLDER as FOLDER
