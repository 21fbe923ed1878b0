# FORWARD
# ruff: noqa
from hashlife.support.platform import write_all as write_all
from hashlife.support.platform import check_open_for_writing as check_writable
