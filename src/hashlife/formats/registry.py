# FORWARD
# ruff: noqa
from hashlife.formats.loading.decoding import *
from hashlife.formats.table import FORMATS as READERS
