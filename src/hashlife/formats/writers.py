# FORWARD
# ruff: noqa
from hashlife.formats.macrocell import without_rule_table as macrocell_text
