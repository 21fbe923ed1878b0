"""Conway's Life and its relatives: exact, fast and easy to script.

>>> import hashlife
>>> hashlife.load("gosper-glider-gun").advance(2**100).population
211275100038038233582783867604
"""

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

__version__ = "0.1.0"

__all__ = [
    "ArgumentError",
    "Box",
    "FileError",
    "HashlifeError",
    "HashlifeWarning",
    "LimitError",
    "MemoryLimitError",
    "ParseError",
    "Pattern",
    "RuleError",
    "configure",
    "load",
    "loads",
]
