"""What `hashlife.lifespan` and `hashlife.identify` return."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from typing import Literal

from hashlife.pickling import stored_as
from hashlife.support.text import Readable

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

Limit = Literal["generations", "population", "memory", "time"]


class _Result:
    """Gives a dataclass a repr for integers of any size, without the fields that do not apply."""

    def __repr__(self) -> str:
        shown = Readable()
        vars(shown).update((name, value) for name, value in vars(self).items() if value is not None)
        return type(self).__name__ + repr(shown).removeprefix(Readable.__name__)


@stored_as("Ships")
@dataclass(frozen=True)
class Ships:
    """Escaping spaceships of one kind that go one way."""

    apgcode: str
    speed: str
    direction: str
    count: int


@stored_as("Lifespan")
@dataclass(frozen=True, repr=False)
class Lifespan(_Result):
    """A pattern's fate. Generations count from its own. A field that does not apply is None.

    Two are equal if every field is. One that was stored before there was an `initial_population`
    lacks the last three, and is compared by the others.
    """

    outcome: Literal["dies", "settles", "grows", "unknown"]
    proved: bool = False
    """Whether it is proved that nothing interacts after the lifespan, or that growth never ends."""
    lifespan: int | None = None
    final_population: int | None = None
    """The population at the generation of the lifespan."""
    ships: int | None = None
    """How many spaceships escape."""
    census: dict[str, int] | None = None
    """How many of each object are left, ships included, by apgcode and commonest first."""
    peak_population: int | None = None
    """The highest population. It is None if generations were jumped."""
    peak_generation: int | None = None
    """When that first occurs."""
    escaping: tuple[Ships, ...] | None = None
    """The escaping spaceships, by kind and heading."""
    regular_from: int | None = None
    """The first generation from which what grows is only periodic sources, output and ash."""
    initial_population: int | None = field(default=None, compare=False)
    limit: Limit | None = field(default=None, compare=False)
    """What ended the run, if the outcome is unknown."""
    reached: int | None = field(default=None, compare=False)
    """How many generations had been run by then."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lifespan):
            return NotImplemented
        both_are_whole = None not in (self.initial_population, other.initial_population)
        names = [each.name for each in fields(self) if each.compare or both_are_whole]
        return all(getattr(self, name) == getattr(other, name) for name in names)

    def _repr_html_(self) -> str:
        from hashlife.reports import fates, notebook

        return notebook.render(fates.lifespan_report(asdict(self)))


@stored_as("Becomes")
@dataclass(frozen=True, repr=False)
class Becomes(Readable):
    """The still life, oscillator or spaceship that a methuselah turns into."""

    kind: Kind
    period: int


@stored_as("Identity")
@dataclass(frozen=True, repr=False)
class Identity(_Result):
    """What kind of thing a pattern is. A field that does not apply is None."""

    kind: Kind
    period: int | None = None
    displacement: tuple[int, int] | None = None
    """How far it moves in one period. For a puffer or a rake, how far the engine does."""
    apgcode: str | None = None
    speed: str | None = None
    """Its speed in words, such as "c/4 diagonal"."""
    lifespan: int | None = None
    """How many generations a methuselah takes to settle."""
    growth_order: float | None = None
    """The population rises as time to this power, as far as it was observed."""
    emits: tuple[str, ...] | None = None
    """The apgcodes of the spaceships that a gun, a rake or a puffer sends out."""
    becomes: Becomes | None = None
    """What a methuselah turns into, if that comes back as a whole."""
    final_population: int | None = None
    """A methuselah's population when it has settled. It is 0 if it dies."""
    # The rest are the details of a periodic object, which are filled in only on request.
    heat: float | None = None
    """How many cells change in a generation, on average."""
    volatility: float | None = None
    """The rotor's share of the rotor and the stator together."""
    rotor: int | None = None
    """How many cells change at some time. A spaceship has no rotor or stator."""
    stator: int | None = None
    """How many cells are live and never change."""
    mod: int | None = None
    """The generations until it is first itself again, perhaps turned or reflected."""
    min_rule: str | None = None
    """The rule with the fewest births and survivals in which it has the same phases.

    It has Hensel's letters only if the pattern's own rule does.
    """
    max_rule: str | None = None
    """The same, with the most."""
    min_isotropic_rule: str | None = None
    """As `min_rule`, among the rules with Hensel's letters."""
    max_isotropic_rule: str | None = None

    def _repr_html_(self) -> str:
        from hashlife.reports import fates, notebook

        return notebook.render(fates.identity_report(asdict(self)))
