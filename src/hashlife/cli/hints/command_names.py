"""Guesses what was meant by a command line that does not begin with a command."""

from collections.abc import Sequence
from difflib import get_close_matches

from hashlife.cli.hints.guessing import is_source, suggestion

_OTHER_NAMES = {
    "advance": "run step evolve next simulate jump",
    "convert": "export save",
    "find": "match replace grep",
    "gui": "edit open browser serve",
    "identify": "analyse analyze classify period apgcode",
    "info": "population stats describe",
    "lifespan": "census settle fate",
    "patterns": "list ls library examples",
    "play": "watch animate view",
    "plot": "graph chart",
    "render": "draw show print display image picture png svg gif",
    "soup": "random",
}
"""What people call each command before they have learnt its name."""

_ONLY_IN_PYTHON = ("envelope", "rewind")


def hint(args: list[str], commands: Sequence[str]) -> str | None:
    first = args[0]
    if first.lower().lstrip("-") in ("v", "version"):
        return "Did you mean --version?"
    for name, others in _OTHER_NAMES.items():
        if first.lower() in others.split():
            return f"Did you mean {name}?"
    if first in _ONLY_IN_PYTHON:
        return f"That is a function of the Python package: hashlife.{first}"
    for place, word in enumerate(args):
        if word in commands:
            return f"The command comes first: {suggestion(word, *args[:place], *args[place + 1 :])}"
    if is_source(first):
        return f"A command comes first, as in {suggestion('play', first)}"
    close = get_close_matches(first.lower().lstrip("-")[:100], commands, n=1)
    return f"Did you mean {close[0]}?" if close else None
