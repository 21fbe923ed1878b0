"""One module for each command, with a function of the same name. `info.py` is the simplest.

A command parses its arguments, calls the layers below and prints. To add one, write its module and
list its name in `COMMANDS` here. Only the module of the command that is run is ever imported.
"""

COMMANDS = (
    "advance",
    "ant",
    "convert",
    "find",
    "gui",
    "identify",
    "info",
    "lifespan",
    "patterns",
    "play",
    "plot",
    "render",
    "rules",
    "search",
    "soup",
)

ARGUMENTS = "hashlife.arguments"
"""The key under which a command's context keeps all the words that followed `hashlife`."""
