"""The engines by name, as the scheduler knows them, and the measurements that it asks for."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import NamedTuple, cast

from hashlife.configuration import Configuration
from hashlife.engine import statistics, streams
from hashlife.engine.protocol import Bitmap, Engine, Stretch
from hashlife.engine.scheduler import Decision
from hashlife.rules.protocol import Rule
from hashlife.support.control import Control, raise_held_error

_PLAIN_MODULES = {
    "hashlife": "hashing",
    "tiles": "tiles",
    "streams": "streams",
    "dense": "dense",
    "walled": "walled",
}
"""The module in this package of each engine, for the rules that the two-state kernels run."""

_EXTENDED_MODULES = {
    "hashlife": "state_hashing",
    "tiles": "state_tiles",
    "dense": "state_dense",
    "walled": "state_walled",
}

_MODULES_BY_FAMILY = {
    "Generations": _EXTENDED_MODULES,
    "History": _EXTENDED_MODULES,
    "Super": _EXTENDED_MODULES,
    "rule table": {"hashlife": "tables", "walled": "tables_walled"},
    "Larger than Life": {"tiles": "range_tiles", "dense": "range_board"},
}
"""The same for every other family. It must have "hashlife" or "tiles", and may lack the rest."""


@cache
def _engine(family: str, name: str) -> Engine | None:
    module = _MODULES_BY_FAMILY.get(family, _PLAIN_MODULES).get(name)
    return cast("Engine", import_module(f"hashlife.engine.{module}")) if module else None


def has(rule: Rule, name: str) -> bool:
    """Whether the rule's family has an engine of that name."""
    return name in _MODULES_BY_FAMILY.get(rule.family, _PLAIN_MODULES)


def fits(name: str, start: Configuration) -> bool:
    """Whether there is such an engine for the rule, and it can take these cells."""
    engine = _engine(start.rule.family, name)
    return engine is not None and engine.fits(start)


def bitmap_bytes(start: Configuration) -> float | None:
    """The size of the dense engine's bitmap, or None if it cannot take the board."""
    if not fits("dense", start):
        return None
    return cast("Bitmap", _engine(start.rule.family, "dense")).bytes_needed(start)


def setting_for(rule: Rule, setting: str) -> str:
    """The setting for the scheduler. Forcing an engine that the family lacks has no effect."""
    if not has(rule, "hashlife"):
        return "tiles"
    if not has(rule, "tiles"):
        return "hashlife"
    return setting if has(rule, setting) else "auto"


class Remainder(NamedTuple):
    """What is left of a run, measured as the scheduler's `Job`."""

    start: Configuration
    generations: int

    @property
    def population(self) -> int:
        return self.start.cells.population

    @property
    def leaves(self) -> int:
        return self.start.cells.leaves

    @property
    def is_in_flight(self) -> bool:
        return has(self.start.rule, "streams") and streams.is_in_flight(self.start)

    def fits(self, engine: str) -> bool:
        return fits(engine, self.start)


def carry_out(decision: Decision, start: Configuration, control: Control) -> Stretch:
    """Run the engine that the scheduler chose, and keep count of what it did."""
    raise_held_error()
    if decision.engine != "streams":
        streams.forget()
    engine = _engine(start.rule.family, decision.engine)
    assert engine
    stretch = engine.run(start, decision.generations, decision.budget, control)
    statistics.generations_by_engine[decision.engine] += stretch.end.generation - start.generation
    control.reached(stretch.end.generation)
    return stretch
