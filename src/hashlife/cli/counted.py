# FORWARD
# ruff: noqa
from hashlife.cli.counts import CommandWithCount as CountedCommand
