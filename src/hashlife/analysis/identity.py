"""What kind of thing a pattern is."""

from __future__ import annotations

from dataclasses import dataclass
from math import log
from statistics import linear_regression
from typing import Literal, SupportsIndex

from hashlife import limits
from hashlife.analysis import boards, names
from hashlife.analysis.ash import Ash
from hashlife.analysis.growth import Growth
from hashlife.analysis.lifespan import checked_arguments
from hashlife.analysis.sources import sources_of
from hashlife.analysis.study import Study
from hashlife.board import Board
from hashlife.engine.clock import Cycle, Progress
from hashlife.engine.law import Law
from hashlife.formats import apgcode
from hashlife.pattern import Pattern
from hashlife.plane import Plane
from hashlife.text import Readable

Kind = Literal[
    "still life",
    "oscillator",
    "spaceship",
    "gun",
    "puffer",
    "rake",
    "methuselah",
    "growing",
    "empty",
    "unknown",
]

_LONG_ENOUGH = 2**20
_LEAST_ORDER = 0.2
"""A population that rises more slowly than time to this power is not called growing."""


@dataclass(frozen=True, repr=False)
class Identity(Readable):
    """What does not apply is None."""

    kind: Kind
    period: int | None = None
    displacement: tuple[int, int] | None = None
    """In one period. For a puffer or a rake, it is that of the engine."""
    apgcode: str | None = None
    speed: str | None = None
    """Such as "c/4 diagonal"."""
    lifespan: int | None = None
    """Of a methuselah."""
    growth_order: float | None = None
    """The population rises as time to this power, as far as it was observed."""


def identify(
    pattern: Pattern, *, limit: SupportsIndex | str | None = None, progress: Progress | None = None
) -> Identity:
    """Tell what kind of thing a pattern is. The options are those of `lifespan`.

    Anything that changes before it settles or dies is a methuselah, however briefly. A gun, puffer
    or rake may take a while to become one.
    """
    law, most = checked_arguments(pattern, limit)
    if not pattern:
        return Identity("empty")
    if board := law.rule.board:
        return _on_board(pattern, board, law, most, progress)
    study = Study(pattern._cells, law, most, progress)
    match study.conclude():
        case Ash() as ash:
            return _settled(pattern._cells, law, ash, study.lifespan(ash)[0])
        case Growth() as growth:
            return _growing(study, growth)
    order = _observed_order(study)
    return Identity("growing", growth_order=order) if order else Identity("unknown")


def _periodic(cycle: Cycle, code: str | None) -> Identity:
    period, dx, dy = cycle
    if dx or dy:
        return Identity("spaceship", period, (dx, dy), code, names.speed(cycle))
    return Identity("still life" if period == 1 else "oscillator", period, (0, 0), code)


def _settled(cells: Plane, law: Law, ash: Ash, lifespan: int) -> Identity:
    if lifespan:
        return Identity("methuselah", lifespan=lifespan)
    if len(ash.by_velocity) > 1:
        return Identity("unknown")  # several objects that go their separate ways
    (velocity,) = ash.by_velocity
    cycle = Cycle(*(part * ash.period // velocity.period for part in velocity))
    return _periodic(cycle, apgcode.canonical(cells, law, cycle))


def _on_board(
    pattern: Pattern, board: Board, law: Law, limit: int | None, progress: Progress | None
) -> Identity:
    found = boards.repetition(pattern, board, limit, progress)
    if found is None:
        return Identity("unknown")
    if found.start:
        return Identity("methuselah", lifespan=found.start)
    return _periodic(boards.least_cycle(pattern, found.cycle), None)


def _growing(study: Study, growth: Growth) -> Identity:
    if growth.degree > 1:
        return Identity("growing", growth_order=float(growth.degree))
    sources, leaves_ash = sources_of(study.cells, study.law_now, growth)
    if not sources:
        return Identity("growing", growth_order=1.0)
    # Of several, one that moves is chosen, and then the one that goes furthest south-east.
    source = max(sources, key=lambda cycle: (any(cycle[1:]), cycle.dx + cycle.dy, cycle))
    period, dx, dy = source
    if not (dx or dy):
        return Identity("gun", period, (0, 0), growth_order=1.0)
    kind: Kind = "puffer" if leaves_ash else "rake"
    return Identity(kind, period, (dx, dy), speed=names.speed(source), growth_order=1.0)


def _observed_order(study: Study) -> float | None:
    """The slope of the population against time, on logarithmic scales, if it is clearly rising."""
    if study.now < _LONG_ENOUGH and study.cells.population <= limits.STUDIED_POPULATION:
        return None  # it may be a methuselah yet
    seen = {time: cells.population for time, cells in study.checkpoints.items()}
    since = study.now + 1 - len(study.populations)
    halvings = (study.now >> power for power in range(1, 4))
    seen |= {time: study.populations[time - since] for time in halvings if time >= since}
    points = [(log(time), log(count)) for time, count in seen.items() if time > study.now >> 10]
    if len(points) < 2:
        return None
    order = linear_regression(*zip(*points, strict=True)).slope
    return round(order, 1) if order >= _LEAST_ORDER else None
