"""A search's result, as users get it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from hashlife.analysis.lifespan import commonest_first
from hashlife.cells.catagolue import soup_id
from hashlife.configuration import Configuration
from hashlife.formats import saving
from hashlife.formats.document import Document
from hashlife.pickling import stored_as
from hashlife.search.migrations import recounted_diehards, recounted_growth
from hashlife.search.plan import AnyPlan, BoxPlan, CandidatePlan, Plan
from hashlife.search.tally import Fate, Life, Tally

_SOUPS_PER_RARE_OBJECT = 1000
"""An object is rare if there is only one, or at most one for this many soups."""


@stored_as("LongLived")
@dataclass(frozen=True)
class LongLived:
    """One of the soups that took longest to settle."""

    index: int
    lifespan: int
    rle: str
    soup_id: str | None = None
    """Catagolue's name for the soup, if the seed is text."""
    source: str | None = None
    """Where the pattern was read from, if it is a candidate."""


@stored_as("Rare")
@dataclass(frozen=True)
class Rare:
    """An object that few soups leave."""

    apgcode: str
    count: int
    index: int
    """The index of the first soup that leaves one."""
    rle: str
    """The cells of that soup."""
    soup_id: str | None = None
    """Catagolue's name for the soup, if the seed is text."""
    source: str | None = None
    """Where the pattern was read from, if it is a candidate."""


@stored_as("Unsettled")
@dataclass(frozen=True)
class Unsettled:
    """A soup that grows for ever, or that was given up."""

    index: int
    outcome: Literal["grows", "unknown"]
    limit: Literal["population", "generations"] | None
    """The limit that an unknown soup reached."""
    rle: str
    soup_id: str | None = None
    """Catagolue's name for the soup, if the seed is text."""
    source: str | None = None
    """Where the pattern was read from, if it is a candidate."""


@stored_as("Findings")
@dataclass(frozen=True)
class Findings:
    """What became of `soups` patterns: random soups, all those of a box, or candidates.

    `hashlife.soup` makes any random soup from its index. Only random soups have a seed, a density
    and a symmetry, and candidates have no size.
    """

    soups: int
    seed: int | str | None
    size: tuple[int, int] | None
    density: float | None
    symmetry: str | None
    rule: str
    outcomes: dict[str, int]
    """How many soups have each outcome of `lifespan`: dies, settles, grows and unknown."""
    census: dict[str, int]
    """The objects left by the soups that settle, ships included, by apgcode and commonest first."""
    longest: tuple[LongLived, ...]
    rare: tuple[Rare, ...]
    """The rare objects, rarest first."""
    unsettled: tuple[Unsettled, ...]
    """The unsettled soups by index. Of very many only the first are listed; `outcomes` has all."""
    growth: dict[str, int] = field(default_factory=dict)
    """The things that grow, by Catagolue's code and commonest first. A soup may have several."""
    ash_beside_growth: dict[str, int] = field(default_factory=dict)
    """The objects in the soups that grow, apart from what grows and from its endless output."""
    diehards: tuple[LongLived, ...] = field(default_factory=tuple)
    """The longest-lived of the soups that die."""
    cells: int | None = None
    """The population to which the search of a box was confined, if any."""

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """What an older pickle lacks is counted when it is first asked for."""
            if name == "diehards" and "outcomes" in vars(self):
                return self._find_diehards()
            if name in ("growth", "ash_beside_growth") and "outcomes" in vars(self):
                self._count_growth()
            return object.__getattribute__(self, name)

    def _older_plan(self) -> Plan:
        """A plan for the soups of an older pickle, which holds neither its limit nor its top."""
        assert self.seed is not None
        assert self.size
        assert self.density is not None
        assert self.symmetry
        top = len(self.longest)
        return Plan(self.seed, *self.size, self.density, self.symmetry, self.rule, None, top)

    def _find_diehards(self) -> tuple[LongLived, ...]:
        plan = self._older_plan()
        if self.outcomes["unknown"] and self.longest:
            # The soups that died within the limit are those that died within the longest life.
            plan = plan._replace(limit=self.longest[0].lifespan)
        lives = recounted_diehards(plan, self.soups, self.outcomes["dies"])
        if lives is None:
            return ()
        vars(self).update(diehards=_long_lived(lives, partial(shown_soup, plan)))
        return self.diehards

    def _count_growth(self) -> None:
        plan = self._older_plan()
        indexes = [soup.index for soup in self.unsettled if soup.outcome == "grows"]
        growing, ash = recounted_growth(plan, self.outcomes["grows"], indexes)
        vars(self).update(growth=commonest_first(growing), ash_beside_growth=commonest_first(ash))

    def _repr_html_(self) -> str:
        from hashlife.reports import findings, notebook

        return notebook.render(findings.findings_report(asdict(self)))


_OUTCOME_AND_LIMIT: dict[
    Fate, tuple[Literal["grows", "unknown"], Literal["population", "generations"] | None]
] = {
    "grows": ("grows", None),
    "too large": ("unknown", "population"),
    "too long": ("unknown", "generations"),
}


class Shown(NamedTuple):
    """The fields that every entry of the findings ends with."""

    rle: str
    soup_id: str | None = None
    source: str | None = None


def shown_soup(plan: Plan, index: int) -> Shown:
    soup = Configuration(plan.soups.cells(index), plan.parsed_rule)
    return Shown(rle_of(soup), soup_id(plan.seed, index))


def _long_lived(lives: list[Life], show: Callable[[int], Shown]) -> tuple[LongLived, ...]:
    return tuple(LongLived(index, lifespan, *show(index)) for lifespan, index in lives)


def findings(plan: AnyPlan, tally: Tally, show: Callable[[int], Shown]) -> Findings:
    """The findings of a tally. `show` gives the pattern that has an index."""

    def unsettled_soup(index: int, fate: Fate) -> Unsettled:
        outcome, limit = _OUTCOME_AND_LIMIT[fate]
        return Unsettled(index, outcome, limit, *show(index))

    outcomes = {"dies": tally.died, "settles": 0, "grows": 0, "unknown": 0}
    for fate, (count, _) in tally.unsettled.items():
        outcome, _ = _OUTCOME_AND_LIMIT[fate]
        outcomes[outcome] += count
    outcomes["settles"] = tally.soups - sum(outcomes.values())
    few = max(tally.soups // _SOUPS_PER_RARE_OBJECT, 1)
    rare = sorted(
        (count, index, code) for code, (count, index) in tally.objects.items() if count <= few
    )
    unsettled = sorted(
        (index, fate) for fate, (_, indexes) in tally.unsettled.items() for index in indexes
    )
    return Findings(
        soups=tally.soups,
        seed=plan.seed if isinstance(plan, Plan) else None,
        size=None if isinstance(plan, CandidatePlan) else (plan.width, plan.height),
        density=plan.density if isinstance(plan, Plan) else None,
        symmetry=plan.symmetry if isinstance(plan, Plan) else None,
        rule=plan.rule,
        outcomes=outcomes,
        census=commonest_first({code: count for code, (count, _) in tally.objects.items()}),
        longest=_long_lived(tally.longest, show),
        rare=tuple(Rare(code, count, index, *show(index)) for count, index, code in rare),
        unsettled=tuple(unsettled_soup(index, fate) for index, fate in unsettled),
        growth=commonest_first(tally.growth),
        ash_beside_growth=commonest_first(tally.ash_beside_growth),
        diehards=_long_lived(tally.diehards, show),
        cells=plan.cells if isinstance(plan, BoxPlan) else None,
    )


def rle_of(pattern: Configuration) -> str:
    return saving.encode(Document(pattern), "rle").decode()
