"""Runs cells on the plane: measures, asks the scheduler, and does what it says."""

from collections.abc import Iterator
from time import perf_counter

from hashlife.configuration import Configuration
from hashlife.engine.protocol import Stretch
from hashlife.engine.registry import Remainder, carry_out, has, setting_for
from hashlife.engine.scheduler import Outcome, Races, Scheduler
from hashlife.support.control import Control
from hashlife.support.errors import MemoryLimitError


def stretches(
    start: Configuration, count: int, setting: str, control: Control, races: Races | None
) -> Iterator[Configuration]:
    """Each generation that becomes known in full on the way to `count` generations later.

    The rule is run as if it had no board. `setting` is "auto" or the name of an engine.
    """
    if count == 0:
        return
    setting = setting_for(start.rule, setting)
    scheduler = Scheduler(setting, races, pauses=not has(start.rule, "hashlife"))
    job = Remainder(start, count)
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
        job = Remainder(stretch.end, job.generations - done)
        decision = scheduler.next(job, decision, outcome)
