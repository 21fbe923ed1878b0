"""Larger than Life and HROT rules, which count the live cells within a radius of up to 500."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from hashlife import _native
from hashlife.cells.states import MOST_STATES
from hashlife.rules.families.larger_than_life import spans, sums
from hashlife.rules.families.larger_than_life.neighbourhoods import (
    SHAPES,
    Neighbourhood,
    neighbourhood_of,
)
from hashlife.rules.families.larger_than_life.spans import Span, Spans
from hashlife.rules.rule import Colour, Rule
from hashlife.rules.symmetries import Symmetry, largest_group
from hashlife.support import grammars, limits
from hashlife.support.errors import RuleError
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.rules.board import Board

_TELLING_RADIUS = 3
"""A named neighbourhood has the same symmetries at any radius from this one up."""


class Conditions(NamedTuple):
    """The totals at which a dead cell is born, and at which a live one survives."""

    births: Spans
    survivals: Spans


@dataclass(frozen=True)
class RangeRule(Rule):
    """A cell that does not survive goes through the remaining states, and then is dead."""

    reach: int = field()
    states: int = field()
    shape: str
    """What follows the N, without the weights of the states."""
    state_weights: tuple[int, ...]
    """What a cell in each state adds to a total. If there are none, only state 1 counts."""
    conditions: Conditions
    spelling: str = field(compare=False)
    """The rule in the notation in which it was given, since not all programs read the others."""
    board: Board | None = None

    family = "Larger than Life"
    has_range_kernel = True

    def __str__(self) -> str:
        return f"{self.spelling}{self.board or ''}"

    @cached_property
    def colours(self) -> tuple[Colour, ...] | None:
        from hashlife.rules.families.generations import fading_colours

        return fading_colours(self.states) if self.states > 2 else None

    @property
    def counted_cells(self) -> Neighbourhood:
        return neighbourhood_of(self.shape, self.reach)

    @cached_property
    def totals(self) -> Span:
        """The least and the greatest total that a cell can have."""
        return _totals(self.counted_cells, self.state_weights)

    @cached_property
    def refusal(self) -> str | None:
        obstacle = self._obstacle()
        return obstacle and f"{quoted(str(self))} is a Larger than Life rule {obstacle}"

    def _obstacle(self) -> str | None:
        births = self.conditions.births
        if self.state_weights:
            empty_total = self.state_weights[0] * self.counted_cells.full
            if spans.holds(births, empty_total):
                return "whose state weights bring the empty plane to life, which cannot be run"
        elif self.states > 2 and spans.holds(births, 0):
            return "with B0, which can be run only with two states"
        sides = (self.board.width, self.board.height) if self.board else ()
        if any(0 < side < 2 * self.reach for side in sides):
            return f"whose board must be at least {2 * self.reach} cells each way, twice the radius"
        return None

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        radius = min(self.reach, _TELLING_RADIUS) if self.shape in SHAPES else self.reach
        weights = neighbourhood_of(self.shape, radius).weights()

        def is_kept(symmetry: Symmetry) -> bool:
            return dict(zip(symmetry.apply(weights), weights.values(), strict=True)) == weights

        return largest_group(is_kept)

    @cached_property
    def has_b0(self) -> bool:
        is_binary = self.states == 2 and not self.state_weights
        return is_binary and spans.holds(self.conditions.births, 0)

    @cached_property
    def keeps_live_background(self) -> bool:
        return self.has_b0 and spans.holds(self.conditions.survivals, self.counted_cells.full)

    @cached_property
    def alternates(self) -> bool:
        even, odd = self.phases
        return even != odd

    @cached_property
    def phases(self) -> tuple[Conditions, Conditions]:
        """What the stored cells follow at even and at odd generations: see ../plain.py."""
        births, survivals = self.conditions
        if not self.has_b0:
            return self.conditions, self.conditions
        full = self.counted_cells.full
        on_live_background = Conditions(
            births=spans.taken_from(full, survivals), survivals=spans.taken_from(full, births)
        )
        if self.keeps_live_background:
            return self._negated(on_live_background), self._negated(on_live_background)
        return self._negated(self.conditions), on_live_background

    def range_kernel(self, parity: int) -> _native.RangeRule:
        return _compiled(self, parity)

    def _negated(self, conditions: Conditions) -> Conditions:
        return Conditions(*(spans.outside(each, *self.totals) for each in conditions))


@lru_cache(maxsize=64)
def _compiled(rule: RangeRule, parity: int) -> _native.RangeRule:
    plan = sums.plan(rule.counted_cells.blocks, rule.reach, is_square=rule.shape == "M")
    least, most = rule.totals
    return _native.RangeRule(
        rule.reach,
        plan.margin,
        rule.states,
        rule.state_weights,
        most - least,
        plan.slides,
        plan.passes,
        plan.terms,
        (rule.phases[parity], rule.phases[1 - parity]),
    )


def _totals(neighbourhood: Neighbourhood, state_weights: tuple[int, ...]) -> Span:
    heaviest = max(state_weights, default=1)
    return neighbourhood.least * heaviest, neighbourhood.most * heaviest


class _Fields(NamedTuple):
    """What a rule string says, in any notation."""

    radius: int
    states: int
    middle: int | None
    """The number after M, which HROT's notation lacks."""
    survivals: list[Span]
    births: list[Span]
    neighbourhood: str
    """What follows the N."""

    def __str__(self) -> str:
        if self.middle is None:
            lists = f"S{_spell(self.survivals)},B{_spell(self.births)}"
            suffix = "" if self.neighbourhood == "M" else f",N{self.neighbourhood}"
            return f"R{self.radius},C{self.states},{lists}{suffix}"
        (survival,), (birth,) = self.survivals, self.births
        states = self.states if self.states > 2 else 0
        counts = f"S{survival[0]}..{survival[1]},B{birth[0]}..{birth[1]}"
        return f"R{self.radius},C{states},M{self.middle},{counts},N{self.neighbourhood}"


def _spell(counts: list[Span]) -> str:
    return ",".join(
        str(low) if low == high else f"{low}-{high}" for low, high in spans.merged(counts)
    )


def from_tree(token: str) -> Rule:
    """The rule that formats/rule.lark has matched, and that formats/range_rule.lark describes."""
    fields = _read_fields(grammars.parse("range_rule", str(token)))
    _check_head(fields)
    if fields.neighbourhood.endswith("L"):
        from hashlife.rules.families.unsupported import TriangularRule

        return TriangularRule(token.strip())

    shape, comma, digits = fields.neighbourhood.partition(",")
    state_weights = tuple(int(digit, 16) for digit in _without_grid(digits))
    if comma and len(state_weights) != fields.states:
        raise RuleError(f"it has {fields.states} states, and weights for {len(state_weights)}")
    shape = shape if shape in SHAPES else _without_grid(shape)
    conditions = _conditions(fields, neighbourhood_of(shape, fields.radius), state_weights)
    return RangeRule(fields.radius, fields.states, shape, state_weights, conditions, str(fields))


def _without_grid(digits: str) -> str:
    """A final H only asks for the cells to be drawn as hexagons."""
    return digits.removesuffix("H")


def _read_fields(tree: Any) -> _Fields:
    if tree.data == "evans":
        radius, least_born, most_born, least_kept, most_kept = map(int, tree.children)
        return _Fields(radius, 2, 1, [(least_kept, most_kept)], [(least_born, most_born)], "M")
    if tree.data == "mcell":
        radius, states, middle, survival, birth, neighbourhood = tree.children
        middle = int(middle)
        survivals = [survival]
        births = [birth]
    else:
        radius, states, survival_list, birth_list = tree.children
        middle = None
        survivals = survival_list.children
        births = list(birth_list.children)
        has_neighbourhood = births and grammars.kind(births[-1]) == "NEIGHBOURHOOD"
        neighbourhood = births.pop() if has_neighbourhood else "NM"
    return _Fields(
        radius=int(radius),
        states=max(int(states), 2),
        middle=middle,
        survivals=list(map(_read_span, survivals)),
        births=list(map(_read_span, births)),
        neighbourhood=neighbourhood[1:].upper(),
    )


def _read_span(tree: Any) -> Span:
    low, high = tree.children
    return int(low), int(high or low)


def _check_head(fields: _Fields) -> None:
    if not 1 <= fields.radius <= limits.RULE_RADIUS:
        raise RuleError(f"the radius must be from 1 to {limits.RULE_RADIUS}")
    if fields.states > MOST_STATES:
        raise RuleError(f"there can be at most {MOST_STATES} states")
    if fields.middle not in (None, 0, 1):
        raise RuleError("M must be 1 if a cell counts itself, and otherwise 0")


def _conditions(
    fields: _Fields, neighbourhood: Neighbourhood, state_weights: tuple[int, ...]
) -> Conditions:
    """The rule's counts as totals, which differ in what a live cell adds to its own."""
    least, most = _totals(neighbourhood, state_weights)
    # Files in MCell's notation may give the size with the middle cell, whether or not that counts.
    highest_count = most - neighbourhood.surplus + (fields.middle is not None)
    for low, high in fields.survivals + fields.births:
        if low > high:
            raise RuleError(f"the counts from {low} to {high} are the wrong way round")
        if high > highest_count:
            raise RuleError(f"a count can be at most {highest_count}, not {high}")
    # Weights say for themselves what the middle cell counts for, so M has no effect on them.
    counts_itself = bool(fields.middle) and not fields.neighbourhood.startswith("W")
    survivals = spans.shifted(spans.merged(fields.survivals), neighbourhood.surplus - counts_itself)
    return Conditions(
        births=spans.within(spans.merged(fields.births), least, most - neighbourhood.surplus),
        survivals=spans.within(survivals, least + neighbourhood.surplus, most),
    )
