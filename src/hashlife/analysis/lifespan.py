"""Finds how long a pattern takes to settle, and counts what it leaves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

from hashlife.analysis import names
from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.ash.pieces import Object
from hashlife.analysis.fate.history import History
from hashlife.analysis.fate.patterns import PatternFateFinder
from hashlife.analysis.growth.regularity import Growth
from hashlife.analysis.markings import live_population, without_markings
from hashlife.analysis.periods.any_rule import LimitedRun
from hashlife.analysis.periods.cycles import Repetition
from hashlife.analysis.results import Lifespan, Limit, Ships
from hashlife.configuration import Configuration
from hashlife.engine.islands import has_room_to_split
from hashlife.engine.populations import COMMON_PERIOD, watchable
from hashlife.support import limits
from hashlife.support.control import Control, Part
from hashlife.support.errors import MemoryLimitError

_MOST_CELLS_IN_CENSUS = 1_000_000
"""A larger pattern that repeats as a whole is split for a census only if its period is short."""


def lifespan_of(start: Configuration, limit: int | None, control: Control) -> Lifespan:
    """The work of `hashlife.lifespan`."""
    run = Part(control, start.generation)
    try:
        result = _fate(without_markings(start), limit, run)
    except MemoryLimitError:
        return cut_short(start, "memory", run)
    return replace(result, initial_population=live_population(start))


def cut_short(start: Configuration, limit: Limit, control: Control) -> Lifespan:
    """The result of a run that was stopped in the middle of its work."""
    reached = control.furthest - start.generation
    return replace(_unknown(limit, reached), initial_population=live_population(start))


def _fate(start: Configuration, limit: int | None, control: Control) -> Lifespan:
    if not start.rule.is_plain:
        return _with_more_states(start, limit, control)
    if start.rule.board:
        return _on_board(start, limit, control)
    finder = PatternFateFinder(start, limit, control)
    history = finder.history
    match finder.find():
        case Ash() as ash:
            time, population = history.lifespan(ash)
            return _with_census(_ended(time, population, history.peak(time + ash.period)), ash)
        case Repetition() as repetition:
            return _repeating(history, repetition)
        case Growth() as growth:
            from hashlife.analysis.growth.onset import regular_from

            is_proved = growth.layout is not None
            onset = regular_from(list(history.saved.values()), growth)
            return Lifespan("grows", is_proved, regular_from=onset)
    return _unknown("population" if finder.is_too_large else "generations", history.now)


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def census_of(objects: Iterable[Object]) -> tuple[dict[str, int], tuple[Ships, ...]]:
    """How many there are of each apgcode, and which of them escape."""
    census: dict[str, int] = {}
    ships: dict[tuple[str, str, str], int] = {}
    for (code, cycle), count in Counter(objects).items():
        census[code] = census.get(code, 0) + count
        if cycle.moves:
            kind = code, names.speed(cycle), names.direction(cycle)
            ships[kind] = ships.get(kind, 0) + count
    escaping = tuple(Ships(*kind, count) for kind, count in sorted(ships.items()))
    return commonest_first(census), escaping


def _unknown(limit: Limit, reached: int) -> Lifespan:
    return Lifespan("unknown", limit=limit, reached=reached)


def _ended(time: int, population: int, peak: tuple[int, int] | None) -> Lifespan:
    highest, when = peak or (None, None)
    outcome: Literal["settles", "dies"] = "settles" if population else "dies"
    return Lifespan(outcome, True, time, population, peak_population=highest, peak_generation=when)


def _repeating(history: History, repetition: Repetition) -> Lifespan:
    first, cycle = repetition
    time = first.generation - history.start.generation
    population = first.cells.population
    is_worth_splitting = population <= _MOST_CELLS_IN_CENSUS or cycle.period <= COMMON_PERIOD
    can_be_split = is_worth_splitting and has_room_to_split(first.cells)
    is_counted = time + cycle.period <= len(history.populations)
    result = _ended(time, population, history.peak(time + cycle.period) if is_counted else None)
    if can_be_split and watchable(first.cells) and (ash := Ash.of(first, cycle.period)):
        return _with_census(result, ash)
    return result if cycle.moves else replace(result, ships=0, escaping=())


def _with_census(result: Lifespan, ash: Ash) -> Lifespan:
    census, escaping = census_of(ash.objects().elements())
    ships = sum(kind.count for kind in escaping)
    return replace(result, ships=ships, census=census, escaping=escaping)


def _with_more_states(start: Configuration, limit: int | None, control: Control) -> Lifespan:
    if start.rule.has_markings:
        from hashlife.analysis.fate.boundary_cells import settling

        if settled := settling(start, limit, control):
            time, population, ash = settled
            return _with_census(_ended(time, population, None), ash)
    run = LimitedRun(start, limit, control)
    found = run.repetition()
    if found is None:
        reached = run.latest.generation - start.generation
        return _unknown("population" if run.is_too_large else "generations", reached)
    return _ended(found.first.generation - start.generation, live_population(found.first), None)


def _on_board(start: Configuration, limit: int | None, control: Control) -> Lifespan:
    from hashlife.analysis.ash.on_boards import ash_on_board
    from hashlife.analysis.periods import boards

    found = boards.repetition(start, limit, control)
    if found is None:
        return _unknown("generations", limits.STUDIED_GENERATIONS if limit is None else limit)
    first, cycle = found
    time = first.generation - start.generation
    result = _ended(time, first.cells.population, boards.peak(start, time + cycle.period))
    ash = ash_on_board(found)
    return _with_census(result, ash) if ash else result
