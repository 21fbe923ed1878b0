"""Conway's Life and its relatives: exact, fast and easy to script.

>>> import hashlife
>>> hashlife.load("gosper-glider-gun").advance(2**100).population
211275100038038233582783867604
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hashlife.api import stored as _stored  # noqa: F401 - importing it keeps old pickles opening
from hashlife.cells.box import Box
from hashlife.support import forking as _forking
from hashlife.support.errors import (
    ArgumentError,
    FileError,
    HashlifeError,
    HashlifeWarning,
    LimitError,
    MemoryLimitError,
    ParseError,
    RuleError,
)
from hashlife.support.settings import configure
from hashlife.support.version import VERSION

if TYPE_CHECKING:
    from hashlife.analysis.identity import Identity
    from hashlife.analysis.lifespan import Lifespan, Ships
    from hashlife.ants.highway import Highway
    from hashlife.api.ages import Ages, ages
    from hashlife.api.analysis import identify, lifespan
    from hashlife.api.ant import Ant
    from hashlife.api.building import Match, Matches, envelope, find, replace, rewind
    from hashlife.api.catalogue import name_of, patterns
    from hashlife.api.loading import load, loads
    from hashlife.api.pattern import Pattern
    from hashlife.api.pictures import animate, draw
    from hashlife.api.play import play
    from hashlife.api.plots import plot
    from hashlife.api.rule import Rule
    from hashlife.api.search import search_soups
    from hashlife.api.soups import soup
    from hashlife.api.trails import Trail, trail
    from hashlife.api.view import view
    from hashlife.render.animation import Animation
    from hashlife.render.picture import Picture
    from hashlife.render.plots import Plot
    from hashlife.search.findings import Findings

__version__ = VERSION

_forking.install()

__all__ = [
    "Ages",
    "Animation",
    "Ant",
    "ArgumentError",
    "Box",
    "FileError",
    "Findings",
    "HashlifeError",
    "HashlifeWarning",
    "Highway",
    "Identity",
    "Lifespan",
    "LimitError",
    "Match",
    "Matches",
    "MemoryLimitError",
    "ParseError",
    "Pattern",
    "Picture",
    "Plot",
    "Rule",
    "RuleError",
    "Ships",
    "Trail",
    "ages",
    "animate",
    "configure",
    "draw",
    "envelope",
    "find",
    "identify",
    "lifespan",
    "load",
    "loads",
    "name_of",
    "patterns",
    "play",
    "plot",
    "replace",
    "rewind",
    "search_soups",
    "soup",
    "trail",
    "view",
]

# These load on first use, so that a short script or command starts quickly.
_LAZY = {
    "analysis.identity": ("Identity",),
    "analysis.lifespan": ("Lifespan", "Ships"),
    "ants.highway": ("Highway",),
    "api.ages": ("Ages", "ages"),
    "api.analysis": ("identify", "lifespan"),
    "api.ant": ("Ant",),
    "api.catalogue": ("name_of", "patterns"),
    "api.building": ("Match", "Matches", "envelope", "find", "replace", "rewind"),
    "api.loading": ("load", "loads"),
    "api.pattern": ("Pattern",),
    "api.pictures": ("animate", "draw"),
    "api.play": ("play",),
    "api.plots": ("plot",),
    "api.rule": ("Rule",),
    "api.search": ("search_soups",),
    "api.soups": ("soup",),
    "api.trails": ("Trail", "trail"),
    "api.view": ("view",),
    "render.animation": ("Animation",),
    "render.picture": ("Picture",),
    "render.plots": ("Plot",),
    "search.findings": ("Findings",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(import_module(f"hashlife.{module}"), name)
                return globals()[name]
        if name == "library":
            return import_module("hashlife.library")
        raise AttributeError(f"module 'hashlife' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
