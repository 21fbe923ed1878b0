"""How long a pattern takes to settle, and what it leaves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, SupportsIndex

from hashlife.analysis import boards, names
from hashlife.analysis.ash import Ash
from hashlife.analysis.study import Study
from hashlife.board import Board
from hashlife.count import as_count
from hashlife.engine.clock import Progress
from hashlife.engine.law import Law, watchable
from hashlife.errors import ArgumentError
from hashlife.pattern import Pattern
from hashlife.text import Readable

_BOARD_WINDOWS = (12, 240)


@dataclass(frozen=True)
class Ships:
    """Escaping spaceships of one kind that go one way."""

    apgcode: str
    speed: str
    direction: str
    count: int


@dataclass(frozen=True, repr=False)
class Lifespan(Readable):
    """A pattern's fate. Generations count from its own. What does not apply is None."""

    outcome: Literal["dies", "settles", "grows", "unknown"]
    proved: bool = False
    """Whether it is proved that, from the lifespan on, nothing ever interacts."""
    lifespan: int | None = None
    final_population: int | None = None
    """At the lifespan."""
    ships: int | None = None
    """How many escape."""
    census: dict[str, int] | None = None
    """How many of each object are left, ships included, by apgcode and commonest first."""
    peak_population: int | None = None
    peak_generation: int | None = None
    escaping: tuple[Ships, ...] | None = None


def lifespan(
    pattern: Pattern, *, limit: SupportsIndex | str | None = None, progress: Progress | None = None
) -> Lifespan:
    """Find and prove the first generation from which nothing in the pattern ever interacts again.

    From then on it is still lifes, oscillators and spaceships that leave each other alone. On a
    bounded board it is the generation at which the cycle begins. The outcome is "unknown" if that
    takes more than `limit` generations. `progress` is as for `Pattern.advance`.
    """
    law, most = checked_arguments(pattern, limit)
    if board := law.rule.board:
        return _on_board(pattern, board, most, progress)
    study = Study(pattern._cells, law, most, progress)
    ash = study.conclude()
    if not isinstance(ash, Ash):
        return Lifespan("grows" if ash else "unknown")
    time, population = study.lifespan(ash)
    return _with_census(_ended(time, population, study.peak(time + ash.period)), ash)


def checked_arguments(
    pattern: Pattern, limit: SupportsIndex | str | None
) -> tuple[Law, int | None]:
    if not isinstance(pattern, Pattern):
        raise ArgumentError(f"expected a Pattern, not {type(pattern).__name__}; see hashlife.load")
    law = Law.at(pattern._rule.runnable(), pattern.generation)
    return law, None if limit is None else as_count(limit)


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _ended(time: int, population: int, peak: tuple[int, int] | None) -> Lifespan:
    highest, when = peak or (None, None)
    outcome: Literal["settles", "dies"] = "settles" if population else "dies"
    return Lifespan(outcome, True, time, population, peak_population=highest, peak_generation=when)


def _with_census(result: Lifespan, ash: Ash) -> Lifespan:
    census: Counter[str] = Counter()
    ships: Counter[tuple[str, str, str]] = Counter()
    for (code, cycle), count in ash.objects().items():
        census[code] += count
        if cycle.dx or cycle.dy:
            ships[code, names.speed(cycle), names.direction(cycle)] += count
    escaping = tuple(Ships(*kind, count) for kind, count in sorted(ships.items()))
    return replace(result, ships=ships.total(), census=commonest_first(census), escaping=escaping)


def _on_board(
    pattern: Pattern, board: Board, limit: int | None, progress: Progress | None
) -> Lifespan:
    found = boards.repetition(pattern, board, limit, progress)
    if found is None:
        return Lifespan("unknown")
    start, cells, cycle = found
    result = _ended(start, cells.population, boards.peak(pattern, board, start + cycle.period))
    # Objects are those of the plane. Cells that lean on an edge or lie across a seam have none.
    law = Law.at(pattern._rule.on(None), pattern.generation + start)
    for window in _BOARD_WINDOWS if watchable(cells) else ():
        if ash := Ash.of(cells, law, window):
            return _with_census(result, ash)
    return result
