"""The census of a pattern that grows: the things that grow, and the ash that lies beside them.

The pattern is split into islands that keep apart for a whole period of its growth. An island that
never comes back when it is run alone is *active*. Each of the others is either *output*, such as a
block in a puffer's trail, or ash. Output is endless, so it is not counted. It is known by keeping
step with a source: seen from that source, the same cells are in the same place much later. That
does not depend on when the pattern is looked at.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from hashlib import md5
from typing import NamedTuple

from hashlife.analysis.ash.ash import Ash
from hashlife.analysis.ash.pieces import Piece, shape_classifier
from hashlife.analysis.fate.soups import SoupFateFinder
from hashlife.analysis.growth.regularity import Growth
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.engine.islands import islands, shape_cells
from hashlife.engine.populations import COMMON_PERIOD, watch
from hashlife.engine.running import leap, leap_if_regular

_MOST_SQUARES = 2**20
"""An island that meets more squares than this when it is run alone is not a source by itself."""

_LINEAR = "zz_LINEAR"
"""This is linear growth for which no `yl` code was found."""
_QUADRATIC = "zz_QUADRATIC"


class GrowthCensus(NamedTuple):
    """What a growing pattern is made of."""

    growing: Counter[str]
    """The things that grow, by Catagolue's code. There is at least one."""
    ash: Counter[str]
    """The objects that are neither part of those things nor their output, by apgcode."""


def growth_census(start: Configuration, growth: Growth) -> GrowthCensus:
    """The census of a configuration that has that growth from now on."""
    box = start.cells.box
    assert box
    # In this many periods, whatever moves away from the ash has left all of it behind.
    laps = 1 << max(box.width, box.height).bit_length()
    much_later = leap(start, laps * growth.period)
    active, pieces = _split(start, growth.period)
    ash = Ash(start, [one for one in pieces if not _is_output(one, growth, laps, much_later.cells)])

    objects = Counter(code for code, _ in ash.objects().elements())
    if growth.degree == 2:
        # A breeder makes sources without end, so they are its output.
        return GrowthCensus(Counter([_QUADRATIC]), objects)

    codes = []
    if _are_independent(active, Ash(start, pieces), much_later):
        codes = [code for island in active if (code := _code_of(island))]
    if not codes:
        whole = start.with_cells(start.cells - ash.at(0))
        codes = [_code_of(whole) or _LINEAR]
    return GrowthCensus(Counter(codes), objects)


def _split(start: Configuration, period: int) -> tuple[list[Configuration], list[Piece]]:
    """The active islands, and the periodic pieces."""
    classify = shape_classifier(start.rule, start.parity, period)
    active = []
    pieces = []
    for shape, x, y in islands(start, period):
        if kind := classify(shape):
            pieces.append(Piece(kind, x, y))
            continue
        island = start.with_cells(shape_cells(shape).translate(x, y))
        # Ships whose paths cross are one island, even if they pass at different times.
        passing = Ash.of(island, COMMON_PERIOD)
        if passing and passing.next_encounter() is None:
            pieces += passing.pieces
        else:
            active.append(island)
    return active, pieces


def _is_output(piece: Piece, growth: Growth, laps: int, later: Plane) -> bool:
    """Whether a copy of the piece has moved with something else in that many periods."""
    cells = piece.at(0)
    assert cells.box
    reach = piece.kind.rule.reach
    area = cells.box.grown(reach, reach)
    period, dx, dy = piece.kind.cycle
    for step_x, step_y in growth.steps:
        is_own_step = (step_x * period, step_y * period) == (dx * growth.period, dy * growth.period)
        if is_own_step:
            continue
        found = later.translate(-laps * step_x, -laps * step_y).crop(area)
        if _holds_apart(found, cells, reach):
            return True
    return False


def _holds_apart(whole: Plane, part: Plane, reach: int) -> bool:
    """Whether `whole` has all the cells of `part`, and no others within their reach."""
    if part - whole:
        return False
    others = whole - part
    if not others:
        return True
    offsets = range(-reach, reach + 1)
    return not any(others & part.translate(dx, dy) for dx in offsets for dy in offsets)


def _are_independent(active: list[Configuration], rest: Ash, later: Configuration) -> bool:
    """Whether the islands, each run alone, come to the population that the whole has later."""
    time = later.generation - rest.start.generation
    population = rest.at(time).population
    for island in active:
        alone = leap_if_regular(island, time, _MOST_SQUARES)
        if alone is None:
            return False
        population += alone.cells.population
    return population == later.cells.population


def _code_of(start: Configuration) -> str | None:
    """Catagolue's code for the cells, if they grow linearly when they are run alone."""
    finder = SoupFateFinder(start, None)
    growth = finder.find()
    if not isinstance(growth, Growth):
        return None
    regular = finder.history.latest
    populations = watch(regular, 3 * growth.period).populations
    if regular.rule.alternates:
        # apgsearch does not look at the odd generations of such a rule, and takes them for empty.
        timed = enumerate(populations, regular.generation + 1)
        populations = [0 if generation % 2 else count for generation, count in timed]
    return linear_code(populations, growth.period) or _LINEAR


def linear_code(populations: Sequence[int], period: int) -> str | None:
    """The code yl<p>_<q>_<rise>_<digest> that Catagolue gives such populations, if any.

    They must span three of `period`, which is some multiple of p. The number p is the least for
    which every p-th population lies on a line, and q is the period of those lines' slopes. The
    rest comes from the changes over q generations, taken at each of p generations in a row: it is
    their sum, and a digest of the sums of their squares and of their cubes.
    """
    for p in _divisors(period):
        slopes = _changes(populations, p)
        if _has_period(slopes, p):
            break
    else:
        return None
    q = next(lag for lag in _divisors(p) if _has_period(slopes, lag))
    changes = _changes(populations, q)[:p]
    rise = sum(changes)
    if rise <= 0:
        return None
    squares = _wrapped(sum(change**2 for change in changes))
    cubes = _wrapped(sum(change**3 for change in changes))
    digest = md5(f"{squares}#{cubes}".encode(), usedforsecurity=False).hexdigest()
    return f"yl{p}_{q}_{rise}_{digest}"


def _divisors(number: int) -> list[int]:
    return [divisor for divisor in range(1, number + 1) if number % divisor == 0]


def _changes(series: Sequence[int], lag: int) -> list[int]:
    return [later - earlier for earlier, later in zip(series, series[lag:], strict=False)]


def _has_period(series: list[int], period: int) -> bool:
    return series[period:] == series[:-period]


def _wrapped(number: int) -> int:
    """The number as a signed 32-bit integer, which is how apgsearch holds its sums."""
    return (number + 2**31) % 2**32 - 2**31
