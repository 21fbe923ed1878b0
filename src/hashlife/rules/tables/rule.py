# FORWARD
# ruff: noqa
from hashlife.rules.families.rule_table.rule import *
