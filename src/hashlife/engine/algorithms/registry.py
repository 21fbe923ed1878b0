"""The engines by the names that the schedulers know, and the one place that calls them."""

from __future__ import annotations

from functools import cache
from typing import cast

from hashlife.configuration import Configuration
from hashlife.engine import statistics
from hashlife.engine.algorithms import streams
from hashlife.engine.protocol import Engine, Stretch
from hashlife.engine.scheduler import Decision
from hashlife.rules.rule import Rule
from hashlife.support.control import Control, raise_held_error
from hashlife.support.package import imported

_MODULES = {
    "hashlife": "hashing",
    "tiles": "tiles",
    "streams": "streams",
    "dense": "dense",
    "walled": "walled",
}
"""The module in this package of each engine. Every rule must have one of the first two."""


@cache
def _engine(name: str) -> Engine:
    return cast("Engine", imported(f"engine.algorithms.{_MODULES[name]}"))


def has(rule: Rule, name: str) -> bool:
    """Whether the engine of that name runs the rule."""
    return _engine(name).runs(rule)


def fits(name: str, start: Configuration) -> bool:
    """Whether that engine runs the rule, and can take these cells."""
    return has(start.rule, name) and _engine(name).fits(start)


def carry_out(decision: Decision, start: Configuration, control: Control) -> Stretch:
    """Run the engine that the scheduler chose, and keep count of what it did."""
    raise_held_error()
    if decision.engine != "streams":
        streams.forget()
    engine = _engine(decision.engine)
    stretch = engine.run(start, decision.generations, decision.budget, control)
    statistics.generations_by_engine[decision.engine] += stretch.end.generation - start.generation
    control.reached(stretch.end.generation)
    return stretch
