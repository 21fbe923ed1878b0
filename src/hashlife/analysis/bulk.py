"""Finds the lifespans of many small patterns at once, in the native loop that searches use."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

from hashlife.analysis.ash.pieces import Object, shape_classifier
from hashlife.analysis.lifespan import census_of
from hashlife.analysis.markings import without_markings
from hashlife.analysis.results import Lifespan
from hashlife.configuration import Configuration
from hashlife.engine.islands import Shape
from hashlife.engine.populations import COMMON_PERIOD
from hashlife.engine.soups import Life, run_lives
from hashlife.rules.rule import Rule


def quick_lifespans(starts: Sequence[Configuration], limit: int | None) -> list[Lifespan | None]:
    """For each configuration, just what `lifespan_of` gives, or None if it is left to that.

    It is left there if it is large, on a board or of another family, or if it grows, lasts very
    long or leaves a rare period. Other threads can run meanwhile, and can call this too.
    """
    starts = [without_markings(start) for start in starts]
    alike: dict[tuple[Rule, int], list[int]] = defaultdict(list)
    for number, start in enumerate(starts):
        if start.rule.is_plain and not start.rule.board:
            alike[start.rule, start.parity].append(number)

    results: list[Lifespan | None] = [None] * len(starts)
    for (rule, parity), numbers in alike.items():
        lives = run_lives([starts[number].cells for number in numbers], rule, parity, limit)
        objects_in = cache(partial(_objects_in, rule, parity))
        for number, life in zip(numbers, lives, strict=True):
            if life:
                objects = [found for shape in life.left for found in objects_in(shape)]
                results[number] = _result(starts[number], life, objects)
    return results


def _objects_in(rule: Rule, parity: int, shape: Shape) -> list[Object]:
    periodic = shape_classifier(rule, parity, COMMON_PERIOD)(shape)
    assert periodic
    return periodic.objects


def _result(start: Configuration, life: Life, objects: list[Object]) -> Lifespan:
    census, escaping = census_of(objects)
    return Lifespan(
        "settles" if life.final_population else "dies",
        proved=True,
        lifespan=life.lifespan,
        final_population=life.final_population,
        ships=sum(ships.count for ships in escaping),
        census=census,
        peak_population=life.peak_population,
        peak_generation=life.peak_generation,
        escaping=escaping,
        initial_population=start.cells.population,
    )
