"""Tells what kind of thing a pattern is, by the cheapest method that suits its rule and size."""

from __future__ import annotations

from functools import lru_cache

from hashlife.analysis import names
from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.fate.patterns import PatternFateFinder
from hashlife.analysis.fate.populations import observed_order
from hashlife.analysis.growth.regularity import Growth, examine
from hashlife.analysis.markings import live_population, without_markings
from hashlife.analysis.periods.any_rule import LimitedRun
from hashlife.analysis.periods.cycles import Repetition, cycle_between, least_cycle
from hashlife.analysis.periods.long_patterns import cycle_from_ends
from hashlife.analysis.results import Becomes, Identity, Kind
from hashlife.cells.cycle import Cycle
from hashlife.configuration import Configuration
from hashlife.engine.periods import small_cycle_within
from hashlife.engine.populations import COMMON_PERIOD
from hashlife.engine.running import leap
from hashlife.formats import apgcode
from hashlife.support.control import UNWATCHED, Control

_SHORT_PERIOD = 256
"""A small pattern is first run for this long, to see whether it simply comes back."""


def identity_of(start: Configuration, limit: int | None, control: Control = UNWATCHED) -> Identity:
    """The work of `hashlife.identify`."""
    start = without_markings(start)
    if not live_population(start):
        return Identity("empty")
    if start.rule.has_markings:
        from hashlife.analysis.fate.boundary_cells import settling

        if settled := settling(start, limit, control):
            lifespan, population, ash = settled
            return _settled(ash.start, lifespan, population, ash.cycle)
    if not start.rule.is_plain:
        return _repeating(start, LimitedRun(start, limit, control).repetition())
    if start.rule.board:
        from hashlife.analysis.periods import boards

        return _repeating(start, boards.repetition(start, limit, control))
    # Under any limit, the general analysis finds the common periods.
    if cycle := small_cycle_within(start, _SHORT_PERIOD if limit is None else COMMON_PERIOD):
        return _periodic(start, cycle)
    if cycle := cycle_from_ends(start, limit, control):
        return _periodic(start, cycle)
    finder = PatternFateFinder(start, limit, control)
    match finder.find():
        case Ash() as ash:
            lifespan, population = finder.history.lifespan(ash)
            return _settled(start, lifespan, population, ash.cycle)
        case Repetition(first, cycle):
            lifespan = first.generation - start.generation
            return _settled(start, lifespan, first.cells.population, cycle)
        case Growth() as growth:
            return _growing(growth)
    order = None if finder.growth_has_ended else observed_order(finder.history)
    return Identity("growing", growth_order=order) if order else Identity("unknown")


def identity_with_period(start: Configuration, period: int, control: Control) -> Identity:
    """What a pattern is, if its period divides that one. No other period is tried."""
    start = _plainest(start)
    if not live_population(start):
        return Identity("empty")
    later = leap(start, period, control)
    if cycle := cycle_between(start, later):
        least = least_cycle(start, cycle)
        return _periodic(start, least) if least else Identity("unknown")
    if _is_plain_and_unbounded(start) and later.cells.population > start.cells.population:
        growth = examine(later, period, limit=0)
        if isinstance(growth, Growth):
            found = _growing(growth)
            if found.period and period % found.period == 0:
                return found
    return Identity("unknown")


def with_details(identity: Identity, start: Configuration, control: Control) -> Identity:
    """The identity of those cells, with its details if it is of a kind that has any."""
    from hashlife.analysis.details import add_details

    if identity.kind not in ("still life", "oscillator", "spaceship"):
        return identity
    return add_details(identity, _plainest(start), control)


def _plainest(start: Configuration) -> Configuration:
    """The cells without markings, and without any boundaries if they never feel those."""
    start = without_markings(start)
    if not start.rule.has_markings:
        return start
    from hashlife.analysis.fate.boundary_cells import final_ash

    ash = final_ash(start)
    return ash.start if ash else start


def _is_plain_and_unbounded(start: Configuration) -> bool:
    return start.rule.is_plain and start.rule.board is None


def _periodic_kind(cycle: Cycle) -> Kind:
    if cycle.moves:
        return "spaceship"
    return "still life" if cycle.period == 1 else "oscillator"


def _periodic(start: Configuration, cycle: Cycle) -> Identity:
    code = apgcode.canonical(start, cycle) if _is_plain_and_unbounded(start) else None
    return _with_cycle(cycle, code)


@lru_cache(maxsize=256)
def _with_cycle(cycle: Cycle, code: str | None) -> Identity:
    """Making an Identity takes a fifth as long as identifying a small object, so some are kept."""
    period, dx, dy = cycle
    speed = names.speed(cycle) if cycle.moves else None
    return Identity(_periodic_kind(cycle), period, (dx, dy), code, speed)


def _settled(start: Configuration, lifespan: int, population: int, cycle: Cycle | None) -> Identity:
    """What a pattern is that has that least cycle, if any, from its lifespan on."""
    if lifespan == 0:
        # With no cycle, it is several objects that go their separate ways.
        return _periodic(start, cycle) if cycle else Identity("unknown")
    becomes = Becomes(_periodic_kind(cycle), cycle.period) if cycle and population else None
    return Identity("methuselah", lifespan=lifespan, becomes=becomes, final_population=population)


def _repeating(start: Configuration, found: Repetition | None) -> Identity:
    if found is None:
        return Identity("unknown")
    first, cycle = found
    lifespan = first.generation - start.generation
    return _settled(start, lifespan, live_population(first), least_cycle(first, cycle))


def _growing(growth: Growth) -> Identity:
    from hashlife.analysis.growth.sources import main_source

    source = growth.layout and main_source(growth.layout)
    if source is None:
        return Identity("growing", growth_order=float(growth.degree))
    period, dx, dy = source.cycle
    emits = source.ships or None
    if not source.cycle.moves:
        return Identity("gun", period, (0, 0), growth_order=1.0, emits=emits)
    kind: Kind = "puffer" if source.leaves_ash else "rake"
    speed = names.speed(source.cycle)
    return Identity(kind, period, (dx, dy), speed=speed, growth_order=1.0, emits=emits)
