"""Finds the least period of cells on the plane, under a plain rule, by trying each in turn.

A small object stays in one native patch. Any other is watched, and compared with its start only
when its population is the first again.
"""

from __future__ import annotations

from hashlife import _native
from hashlife.cells.cycle import Cycle
from hashlife.configuration import Configuration
from hashlife.engine.populations import COMMON_PERIOD, watch, watchable
from hashlife.engine.running import advance
from hashlife.support import settings


def cycle_within(start: Configuration, longest: int) -> Cycle | None:
    """The least cycle of the cells, if its period is at most `longest`."""
    found = _patch_cycle(start, longest)
    if found is None:
        return _watched_cycle(start, longest)
    return found if found.period else None


def small_cycle_within(start: Configuration, longest: int) -> Cycle | None:
    """Like `cycle_within`, but quick to give up: it is also None if the cells outgrow a patch."""
    found = _patch_cycle(start, longest)
    return found if found and found.period else None


def _patch_cycle(start: Configuration, longest: int) -> Cycle | None:
    """The least cycle, or one of period 0 if there is none. It is None if a patch cannot tell."""
    rule = start.rule.compiled(start.parity)
    found = _native.patch_cycle(start.cells.tree, rule, min(longest, 2**63), settings.kernel())
    return found and Cycle(*found)


def _watched_cycle(start: Configuration, longest: int) -> Cycle | None:
    # One copy runs ahead and counts. Another follows, to where the population is the first again.
    ahead = behind = start
    done = 0
    while done < longest and watchable(ahead.cells):
        ahead, populations, _ = watch(ahead, min(longest - done, done + COMMON_PERIOD))
        for period, population in enumerate(populations, done + 1):
            if population == start.cells.population and start.keeps_parity(period):
                behind = advance(behind, start.generation + period - behind.generation)
                if displacement := behind.cells.offset_from(start.cells):
                    return Cycle(period, *displacement)
        done += len(populations)
    return None
