"""What the pickle of each public value holds today.

A pickle is the call `hashlife._unpickle(name, version, *fields)`. Each field is a plain value or
another public one, so no file's name is stored. `FORMATS` says how each class becomes its fields
and comes back. To change one, raise its version and add a step to `migrations.UPGRADES`.

Each format imports what it needs, so that opening a Box does not load the pictures.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from hashlife.cells.box import Box
from hashlife.pickling import CLASSES
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError

if TYPE_CHECKING:
    from hashlife.api.ages import Ages
    from hashlife.api.ant import Ant
    from hashlife.api.building import Matches
    from hashlife.api.pattern import Pattern
    from hashlife.api.rule import Rule
    from hashlife.api.trails import Trail
    from hashlife.cells.plane import Plane
    from hashlife.render.framing import Framing
    from hashlife.render.picture import Picture
    from hashlife.render.plots import Plot
    from hashlife.render.scenes.scene import Scene
    from hashlife.render.themes import Theme
    from hashlife.search.findings import Findings

Fields = tuple[Any, ...]

_LOADED_WITH = {
    "Becomes": "Identity",
    "CallbackError": "HashlifeError",
    "Entries": "patterns",
    "Entry": "patterns",
    "LongLived": "Findings",
    "Position": "Ant",
    "Rare": "Findings",
    "Status": "search_soups",
    "Unsettled": "Findings",
}
"""Users are handed these classes, which have no public name. Each is loaded with one that has."""


class Format(NamedTuple):
    """How the values of one class are stored."""

    version: int
    pack: Callable[[Any], Fields]
    unpack: Callable[..., Any]


def packed(name: str, value: object) -> Fields:
    """The version and the fields of a value."""
    version, pack, _ = FORMATS[name]
    return version, *pack(value)


def class_named(name: str) -> Any:
    """The class that is stored under a name. Asking for a public name is what loads it."""
    getattr(import_module("hashlife"), _LOADED_WITH.get(name, name))
    return CLASSES[name]


# Records and errors


def _record(name: str) -> Format:
    """A dataclass is its fields by name. It may gain one with a default in the same version."""

    def pack(record: Any) -> Fields:
        return ({field.name: getattr(record, field.name) for field in dataclasses.fields(record)},)

    return Format(1, pack, lambda fields: class_named(name)(**fields))


def _named_tuple(name: str) -> Format:
    return Format(1, tuple, lambda *items: class_named(name)(*items))


def _error(name: str) -> Format:
    """An error is its arguments and its attributes, which hold any notes."""

    def pack(error: Any) -> Fields:
        _, arguments, *_ = error.__reduce__()
        return arguments, vars(error)

    def unpack(arguments: Fields, attributes: dict[str, Any]) -> Any:
        error = class_named(name)(*arguments)
        vars(error).update(attributes)
        return error

    return Format(1, pack, unpack)


def _pack_findings(found: Findings) -> Fields:
    """A record, whose diehards are None if an older release did not look for them."""
    names = [field.name for field in dataclasses.fields(found)]
    unknown = set() if "diehards" in vars(found) else {"diehards"}
    return ({name: None if name in unknown else getattr(found, name) for name in names},)


def _unpack_findings(fields: dict[str, Any]) -> Any:
    found = class_named("Findings")(**fields)
    if found.diehards is None:
        del vars(found)["diehards"]  # so that they are found when they are first asked for
    return found


# Patterns and ants


def _pack_rule(rule: Rule) -> Fields:
    return str(rule), rule._parsed.table_text


def _unpack_rule(spelling: str, table_text: str | None) -> Rule:
    from hashlife.api.rule import spelled
    from hashlife.rules.parsing import restored_rule

    return spelled(spelling, restored_rule(spelling, table_text))


def _pack_pattern(pattern: Pattern) -> Fields:
    """The nodes of a macrocell, their corner, the rule, the generation, the notes and any table."""
    from hashlife.api.pattern import document_of

    configuration, notes = document_of(pattern)
    cells, rule, generation, _ = configuration
    nodes = configuration.states.nodes()
    return nodes, cells.x, cells.y, str(rule), generation, *notes, rule.table_text


def _unpack_pattern(*fields: Any) -> Pattern:
    from hashlife.api.arguments import as_cell, as_notes
    from hashlife.api.pattern import Pattern
    from hashlife.cells.states import States
    from hashlife.configuration import Configuration, most_states
    from hashlife.formats.document import Document
    from hashlife.rules.parsing import restored_rule

    nodes, x, y, spelling, generation, name, author, comments, table_text = fields
    if whole(generation, "a generation") < 0:
        raise ArgumentError("a generation cannot be negative")
    rule = restored_rule(spelling, table_text)
    states = States.from_nodes(nodes, *as_cell((x, y)), most_states(rule))
    configuration = Configuration.of_states(states, rule, generation)
    return Pattern(Document(configuration, as_notes(name, author, comments)))


def _pack_ant(ant: Ant) -> Fields:
    """The rule, the board, and the snapshots at the start and now."""
    from hashlife.ants import packing
    from hashlife.api.ant import colony_of

    colony = colony_of(ant)
    board = ant.board and tuple(ant.board)
    return ant.rule, board, packing.pack(colony.origin.snapshot), packing.pack(colony.snapshot)


def _unpack_ant(spelling: str, edges: Any, origin: Any, current: Any) -> Ant:
    from hashlife.ants import packing
    from hashlife.ants.colony import Colony, Origin
    from hashlife.ants.rule import parse_rule
    from hashlife.api.ant import ant_of

    rule = parse_rule(spelling)
    board = edges and Box(*edges)
    first = packing.unpack(origin, rule, board)
    latest = packing.unpack(current, rule, board)
    return ant_of(Colony(latest, Origin(first)))


def _pack_matches(matches: Matches) -> Fields:
    """The arguments of `find`. The copies are found again."""
    return matches._arguments


def _unpack_matches(pattern: Pattern, wanted: Pattern, phases: int | None) -> Matches:
    from hashlife.api.building import find

    return find(pattern, wanted, phases=phases)


# Ages and trails


def _pack_planes(planes: Iterable[Plane]) -> list[Fields]:
    return [(plane.nodes(), plane.x, plane.y) for plane in planes]


def _unpack_planes(planes: Iterable[Fields]) -> tuple[Plane, ...]:
    from hashlife.api.arguments import as_cell
    from hashlife.cells.plane import Plane

    return tuple(Plane.from_nodes(nodes, *as_cell((x, y))) for nodes, x, y in planes)


def _pack_ages(ages: Ages) -> Fields:
    from hashlife.api.ages import ageing_of

    return ages.pattern, ages.cap, _pack_planes(ageing_of(ages).past)


def _unpack_ages(pattern: Pattern, cap: int, past: list[Fields]) -> Ages:
    from hashlife.api.ages import ages_after

    return ages_after(_unpack_planes(past), pattern, cap)


def _pack_trail(trail: Trail) -> Fields:
    from hashlife.api.scenes import thing_in
    from hashlife.api.trails import trail_scene_of

    scene = trail_scene_of(trail)
    return thing_in(scene.front), scene.length, _pack_planes(scene.past)


def _unpack_trail(front: Pattern | Ages, length: int, past: list[Fields]) -> Trail:
    from hashlife.api.trails import trail_after

    return trail_after(_unpack_planes(past), front, length)


# Pictures


def picture_fields(
    scenes: Iterable[Scene],
    framing: Framing,
    theme: Theme,
    grid: bool,
    titles: Sequence[str] | None = None,
    columns: int | None = None,
) -> Fields:
    """A Picture is the things that it shows, and the options of `draw` by name."""
    from hashlife.api.scenes import thing_in
    from hashlife.render.themes import THEMES

    options = {
        "region": framing.region and tuple(framing.region),
        "size": framing.size,
        "scale": framing.scale,
        "focus": framing.focus,
        "caption": framing.caption,
        "hexagons": framing.hexagons,
        "theme": next(name for name in THEMES if THEMES[name].background == theme.background),
        "grid": grid,
        "titles": titles,
        "columns": columns,
    }
    return [thing_in(scene) for scene in scenes], options


def _unpack_picture(things: list[Any], options: dict[str, Any]) -> Picture:
    from hashlife.api.showing.pictures import draw

    return draw(things, **options)


def _pack_plot(plot: Plot) -> Fields:
    return tuple((one.generations, one.populations, one.log, one.title) for one in plot.series)


def _unpack_plot(*series: Fields) -> Plot:
    from hashlife.render.plots import Plot

    return Plot.together([Plot(*one) for one in series])


def _call(name: str, *fields: Any) -> Any:
    return class_named(name)(*fields)


_RECORDS = (
    *("Becomes", "Entry", "Highway", "Identity", "Lifespan", "LongLived", "Rare"),
    *("AntCycle", "Ships", "Status", "Unsettled"),
)
_ERRORS = (
    *("ArgumentError", "CallbackError", "FileError", "HashlifeError", "HashlifeWarning"),
    *("LimitError", "MemoryLimitError", "ParseError", "RuleError"),
)

FORMATS = {
    **{name: _record(name) for name in _RECORDS},
    **{name: _named_tuple(name) for name in ("Box", "Match", "Position")},
    **{name: _error(name) for name in _ERRORS},
    "Ages": Format(1, _pack_ages, _unpack_ages),
    "Animation": Format(
        1, lambda film: (film.gif(), film.size, film.generations), partial(_call, "Animation")
    ),
    "Ant": Format(1, _pack_ant, _unpack_ant),
    "Entries": Format(1, lambda entries: (list(entries),), partial(_call, "Entries")),
    "Findings": Format(2, _pack_findings, _unpack_findings),
    "Matches": Format(1, _pack_matches, _unpack_matches),
    "Pattern": Format(3, _pack_pattern, _unpack_pattern),
    "Picture": Format(1, lambda picture: picture_fields(*picture._arguments), _unpack_picture),
    "Plot": Format(1, _pack_plot, _unpack_plot),
    "Rule": Format(1, _pack_rule, _unpack_rule),
    "Trail": Format(1, _pack_trail, _unpack_trail),
}
