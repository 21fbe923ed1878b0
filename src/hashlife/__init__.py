"""Conway's Life and its relatives: exact, fast and easy to script.

>>> import hashlife
>>> hashlife.load("gosper-glider-gun").advance(2**100).population
211275100038038233582783867604
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hashlife.errors import (
    ArgumentError,
    FileError,
    HashlifeError,
    HashlifeWarning,
    LimitError,
    MemoryLimitError,
    ParseError,
    RuleError,
)
from hashlife.pattern import Pattern
from hashlife.plane import Box
from hashlife.settings import configure
from hashlife.source import load, loads

if TYPE_CHECKING:
    from hashlife.analysis.identity import Identity, identify
    from hashlife.analysis.lifespan import Lifespan, Ships, lifespan
    from hashlife.ant import Ant, Highway
    from hashlife.render.age import Ages, ages
    from hashlife.render.animation import Animation, animate
    from hashlife.render.picture import Picture, draw
    from hashlife.render.plots import Plot, plot
    from hashlife.render.screen import play
    from hashlife.search.findings import Findings
    from hashlife.search.hunt import search_soups
    from hashlife.soups import soup

__version__ = "0.1.0"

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
    "MemoryLimitError",
    "ParseError",
    "Pattern",
    "Picture",
    "Plot",
    "RuleError",
    "Ships",
    "ages",
    "animate",
    "configure",
    "draw",
    "identify",
    "lifespan",
    "load",
    "loads",
    "play",
    "plot",
    "search_soups",
    "soup",
]

# These load on first use, so that a short script or command starts quickly.
_LAZY = {
    "analysis.identity": ("Identity", "identify"),
    "analysis.lifespan": ("Lifespan", "Ships", "lifespan"),
    "ant": ("Ant", "Highway"),
    "render.age": ("Ages", "ages"),
    "render.animation": ("Animation", "animate"),
    "render.picture": ("Picture", "draw"),
    "render.plots": ("Plot", "plot"),
    "render.screen": ("play",),
    "search.findings": ("Findings",),
    "search.hunt": ("search_soups",),
    "soups": ("soup",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(import_module(f"hashlife.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'hashlife' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
