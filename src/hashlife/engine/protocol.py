"""What an engine is: a module that has the functions of `Engine`."""

from __future__ import annotations

import math
from typing import NamedTuple, Protocol

from hashlife.cells.cycle import Cycle
from hashlife.configuration import Configuration
from hashlife.rules.rule import Rule
from hashlife.support.control import Control


class Budget(NamedTuple):
    """When an engine should stop short. Each engine heeds the limits that it can measure."""

    seconds: float = math.inf
    squares: float = math.inf
    """HashLife may give up once its kernel has worked out this many squares, if it is in chaos."""
    chaos: float = 1.0
    """It is in chaos if the kernel has worked out more than this many squares for each lookup."""
    lookups: float = math.inf
    """HashLife may give up after this many lookups, if its work is mostly on passing ships."""


UNLIMITED = Budget()


class Setback(NamedTuple):
    """What an engine had met when it gave up."""

    furthest: int = 0
    """How many generations it had advanced some part of the cells."""
    passing_ships: bool = False
    """Whether its work was mostly on ships that pass each other."""


class Stretch(NamedTuple):
    """What one call of an engine achieved."""

    end: Configuration
    """The latest generation that is known in full. It is the start if the engine gave up."""
    setback: Setback = Setback()
    cycle: Cycle | None = None
    """If the engine stopped because the cells repeat, a multiple of their least cycle."""


class Engine(Protocol):
    def runs(self, rule: Rule) -> bool:
        """Whether the rule has a form that the engine can run: see rules/rule.py."""

    def fits(self, start: Configuration) -> bool:
        """Whether the engine can be expected to hold these cells within the memory limit."""

    def run(self, start: Configuration, count: int, budget: Budget, control: Control) -> Stretch:
        """Advance by `count` generations, or fewer.

        With an unlimited budget, it must advance by at least one or raise an error.
        """
