"""The reports of what analysis finds: how long a pattern lasts, and what kind of thing it is."""

from collections.abc import Sequence

from hashlife.reports.objects import (
    COMMON_NAMES,
    OBJECT_HEADINGS,
    Census,
    Code,
    name_or_code,
    object_cells,
)
from hashlife.reports.report import Listing, Record, Report, Row
from hashlife.rules.rule import Rule, describe
from hashlife.support.text import brief

DETAILS = (
    "heat",
    "volatility",
    "rotor",
    "stator",
    "mod",
    "min_rule",
    "max_rule",
    "min_isotropic_rule",
    "max_isotropic_rule",
)
"""The fields of an identity that are filled in only on request."""

_LIMITS = {
    "generations": "generations: it had not settled by the last one allowed",
    "population": "population: it is too large to follow further",
    "memory": "memory: it no longer fits in the memory limit",
    "time": "time: it had not settled when the time was up",
}


def lifespan_report(record: Record) -> Report:
    """The report of a `Lifespan`."""
    escaping = record["escaping"] or ()
    headings = "ship", "speed", "direction", "count"
    listings = {
        "census": Census("Census", record["census"] or {}),
        "escaping": Listing("Escaping", headings, map(_ships_row, escaping), len(escaping)),
    }
    facts: dict[str, object] = {}
    for name, value in record.items():
        if name == "final_population":
            facts["initial_population"] = record["initial_population"]
        facts[name] = listings.get(name, value)
    facts["limit"] = _LIMITS.get(record["limit"])
    if record["reached"] is not None:
        facts["reached"] = f"generation {brief(record['reached'])}"
    return Report("Lifespan", facts)


def _ships_row(ships: Record) -> Row:
    # This has no picture, since an apgcode's ship would fly the wrong way for most rows.
    name = name_or_code(ships["apgcode"])
    line = f"{ships['count']} {name} {ships['direction']}, {ships['speed']}"
    return Row([line], (name, ships["speed"], ships["direction"], ships["count"]))


def identity_report(record: Record, rule: Rule | None = None) -> Report:
    """The report of an `Identity`. Given the rule that was run, it may say why it is unknown."""
    code = record["apgcode"]
    facts = {name: value for name, value in record.items() if name not in DETAILS}
    facts |= {
        "displacement": record["speed"] and record["displacement"],
        "apgcode": code and Code(code),
        "emits": _emitted(record["emits"] or ()),
        "becomes": record["becomes"] and _kind_and_period(record["becomes"]),
        "details": _details(record),
        "known_as": code and _known_as(code),
    }
    if record["lifespan"] and record["final_population"] == 0:
        fate = f"dies at generation {brief(record['lifespan'])}"
        facts |= {"kind": fate, "lifespan": None, "final_population": None}
    if record["kind"] == "unknown" and rule is not None and not rule.is_plain:
        family = describe(rule.family)
        facts["note"] = f"under {family}, only what comes back as a whole can be identified"
    return Report("Identity", facts)


def _emitted(codes: Sequence[str]) -> Listing:
    rows = (Row([name_or_code(code)], object_cells(code)) for code in codes)
    return Listing("Emits", OBJECT_HEADINGS, rows, len(codes))


def _known_as(code: str) -> Listing:
    # The picture goes with the apgcode, since the pattern itself may be turned another way.
    lines = [COMMON_NAMES[code]] if code in COMMON_NAMES else []
    return Listing("Known as", OBJECT_HEADINGS, [Row(lines, object_cells(code))], 1)


def _kind_and_period(becomes: Record) -> str:
    period = "" if becomes["kind"] == "still life" else f" of period {brief(becomes['period'])}"
    return f"{becomes['kind']}{period}"


def _details(record: Record) -> Report:
    facts = {name: record[name] for name in DETAILS}
    if record["heat"] is not None:
        facts["heat"] = f"{record['heat']:,.1f}"
    if record["volatility"] is not None:
        facts["volatility"] = f"{record['volatility']:.2f}"
    return Report("Details", facts)
