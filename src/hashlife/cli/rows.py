# FORWARD
# ruff: noqa
from hashlife.cli.commands.advance import Rows
