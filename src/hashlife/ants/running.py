"""Runs a snapshot: steps its ants, looks now and then for periods, and proposes jumps."""

from __future__ import annotations

import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable

from hashlife.ants.jumps import periods, simulation
from hashlife.ants.jumps.simulation import Simulation
from hashlife.ants.walk import Snapshot
from hashlife.support import limits, settings
from hashlife.support.control import UNWATCHED, Control
from hashlife.support.errors import LimitError
from hashlife.support.text import brief

_MOVES_BETWEEN_LOOKS = 1 << 18  # at most: looks start closer, and do so again after a jump
_SHORTEST_LOOK = 1 << 11  # moves
_ANTS_SHARING_A_LOOK = 8  # Any more would leave each ant too few moves to show a period.
_CONVERSIONS = 3  # for each ant, between looks or in the shortest one: see World.conversions

_Sightings = defaultdict[int, Counter[int]]
"""For each ant, how many looks since its last jump have shown each period."""


def advance(
    snapshot: Snapshot,
    count: int,
    control: Control = UNWATCHED,
    between_looks: Callable[[Simulation], None] | None = None,
) -> Snapshot:
    """The snapshot `count` steps later. `between_looks` is called when the run can be marked."""
    run = Simulation(snapshot, snapshot.steps + count)
    sightings: _Sightings = defaultdict(Counter)
    moves_to_next_look = _SHORTEST_LOOK
    for look in itertools.count(1):
        if run.remaining * len(snapshot.walkers) < simulation.SHORTEST_JUMP:
            break
        # Looks twice as long come half as often, so that each length takes the same small share.
        scale = look & -look
        steps = _length_of_look(scale, len(run.walk.moving))
        run.step(steps, record=True, conversions=_CONVERSIONS * math.isqrt(scale))
        run.try_jumps(_guesses(run, sightings))
        run.skip_idle_steps()
        if run.jumped:
            moves_to_next_look = _SHORTEST_LOOK
            for index in run.jumped:
                sightings.pop(index, None)
            run.jumped.clear()
            _check_jumps(run, len(snapshot.walkers), count)
        steps = max(moves_to_next_look // max(len(run.walk.moving), 1), _SHORTEST_LOOK) + 1
        run.step(steps, conversions=_CONVERSIONS)
        run.skip_idle_steps()
        moves_to_next_look = min(2 * moves_to_next_look, _MOVES_BETWEEN_LOOKS)
        if between_looks:
            between_looks(run)
        control.reached(run.walk.steps)
    return run.finish()


def _check_jumps(run: Simulation, ants: int, count: int) -> None:
    """Refuse to go on if the ants keep meeting, and the run has hardly begun."""
    most = limits.ANT_JUMPS + limits.JUMPS_PER_ANT * ants
    done = count - run.remaining
    if ants > 1 and run.jumps_made > most and 1000 * done < count:
        raise LimitError(
            f"these ants keep meeting each other or their trails: they needed over {most:,} jumps "
            f"for the first {brief(done)} of {brief(count)} steps. Ask for fewer steps at a time"
        )


def _length_of_look(scale: int, ants: int) -> int:
    """The steps to trace in a look that is `scale` times as long as the shortest."""
    ants = max(ants, 1)
    moves = _SHORTEST_LOOK * scale
    steps = min(moves // min(ants, _ANTS_SHARING_A_LOOK), periods.longest_look())
    return min(steps, settings.memory() // 32 // ants) + 2


def _guesses(run: Simulation, sightings: _Sightings) -> list[tuple[list[int], int]]:
    """The groups of ants that are worth trying as convoys after a look, each with its period."""
    traces = run.walk.take_traces()
    found = {
        index: period for index, trace in traces.items() if (period := periods.period_of(trace))
    }
    due = set()
    for index, period in found.items():
        # A period that keeps leading nowhere is tried ever more rarely.
        sightings[index][period] += 1
        if sightings[index][period].bit_count() == 1:
            due.add(index)
    if not due:
        return []
    motions = {
        index: periods.motion_of(run.walk.walker(index), traces[index], period)
        for index, period in found.items()
    }
    guesses = [
        (group, math.lcm(*(found[index] for index in group)))
        for group in periods.groups_of(motions)
        if group[0] in due
    ]
    # Taken in order along a row, each jump might shorten all those before it.
    random.Random(0).shuffle(guesses)
    return guesses
