"""One module for each command, with a function of the same name. `info.py` is the simplest.

A command parses its arguments, calls the layers below and prints. To add one, write its module and
list its name in `group.COMMANDS`. Only the module of the command that is run is imported.
"""
