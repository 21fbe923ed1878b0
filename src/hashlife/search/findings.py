"""A search's result, as users get it."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Literal

from hashlife.analysis.lifespan import commonest_first
from hashlife.cells.catagolue import soup_id
from hashlife.configuration import Configuration
from hashlife.formats import saving
from hashlife.formats.document import Document
from hashlife.pickling import stored_as
from hashlife.search.migrations import recounted_growth
from hashlife.search.plan import Plan
from hashlife.search.tally import Fate, Tally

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


@stored_as("Findings")
@dataclass(frozen=True)
class Findings:
    """What became of soups 0 to `soups` - 1. `hashlife.soup` makes any of them from its index."""

    soups: int
    seed: int | str
    size: tuple[int, int]
    density: float
    symmetry: str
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

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """A pickle from 0.1.0 lacks the growth, which is counted when it is first asked for."""
            if name in ("growth", "ash_beside_growth") and "outcomes" in vars(self):
                self._count_growth()
            return object.__getattribute__(self, name)

    def _count_growth(self) -> None:
        plan = Plan(self.seed, *self.size, self.density, self.symmetry, self.rule, None, 0)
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


def findings(plan: Plan, tally: Tally) -> Findings:
    rule = plan.parsed_rule

    def rle(index: int) -> str:
        soup = Configuration(plan.soups.cells(index), rule)
        return saving.encode(Document(soup), "rle").decode()

    def name(index: int) -> str | None:
        return soup_id(plan.seed, index)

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
        seed=plan.seed,
        size=(plan.width, plan.height),
        density=plan.density,
        symmetry=plan.symmetry,
        rule=plan.rule,
        outcomes=outcomes,
        census=commonest_first({code: count for code, (count, _) in tally.objects.items()}),
        longest=tuple(
            LongLived(index, life, rle(index), name(index)) for life, index in tally.longest
        ),
        rare=tuple(
            Rare(code, count, index, rle(index), name(index)) for count, index, code in rare
        ),
        unsettled=tuple(
            Unsettled(index, *_OUTCOME_AND_LIMIT[fate], rle(index), name(index))
            for index, fate in unsettled
        ),
        growth=commonest_first(tally.growth),
        ash_beside_growth=commonest_first(tally.ash_beside_growth),
    )
