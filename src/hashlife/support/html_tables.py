# FORWARD
# ruff: noqa
from hashlife.reports.html_tables import *
