"""Runs cells on the plane: measures, asks the scheduler, and does what it says."""

from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple

from hashlife.configuration import Configuration
from hashlife.engine.algorithms import streams
from hashlife.engine.algorithms.registry import carry_out, fits, has
from hashlife.engine.protocol import Stretch
from hashlife.engine.scheduler import Experience, Outcome, Scheduler
from hashlife.rules.rule import Rule
from hashlife.support.control import Control
from hashlife.support.errors import MemoryLimitError


def stretches(
    start: Configuration, count: int, setting: str, control: Control, experience: Experience
) -> Iterator[Configuration]:
    """Each generation that becomes known in full on the way to `count` generations later.

    The rule is run as if it had no board. `setting` is "auto" or the name of an engine.
    """
    if count == 0:
        return
    setting = _setting_for(start.rule, setting)
    scheduler = Scheduler(setting, experience, pauses=not has(start.rule, "hashlife"))
    job = _Remainder(start, count)
    decision = scheduler.first(job)
    seconds = 0.0
    while True:
        began = perf_counter()
        try:
            stretch = carry_out(decision, job.start, control)
        except MemoryLimitError:
            # HashLife needs the least memory, so it may succeed where another engine has failed.
            if decision.engine == "hashlife" or setting == "tiles":
                raise
            stretch = Stretch(job.start)
        done = stretch.end.generation - job.start.generation
        furthest, passing_ships = stretch.setback
        outcome = Outcome(done, furthest, perf_counter() - began, passing_ships)
        seconds += outcome.seconds
        yield stretch.end
        if done == job.generations:
            scheduler.finish(seconds)
            return
        job = _Remainder(stretch.end, job.generations - done)
        decision = scheduler.next(job, decision, outcome)


def _setting_for(rule: Rule, setting: str) -> str:
    """The setting for the scheduler. Forcing an engine that cannot run the rule has no effect."""
    if setting != "auto" and has(rule, setting):
        return setting
    if not has(rule, "hashlife"):
        return "tiles"
    return "auto" if has(rule, "tiles") else "hashlife"


class _Remainder(NamedTuple):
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
        return streams.is_in_flight(self.start)

    def fits(self, engine: str) -> bool:
        return fits(engine, self.start)
