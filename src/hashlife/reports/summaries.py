"""The facts of where a run has got to: a pattern, some ants and their highway, and the cost."""

from hashlife.cells.box import Box
from hashlife.reports.report import Facts, Numerals, Record
from hashlife.support.text import brief


def pattern_facts(rule: str, generation: int, population: int, box: Box | None) -> Facts:
    """A pattern's summary, which needs no wording, and so is also its record."""
    return {"rule": rule, "generation": generation, "population": population, "bounding_box": box}


def ant_facts(record: Record, *, can_halt: bool) -> Facts:
    ants = [ant_line(ant, can_halt=can_halt) for ant in record["ants"]]
    highway = record["highway"] and highway_line(record["highway"])
    cycle = record["cycle"] and cycle_line(record["cycle"])
    return {**record, "ants": ants, "highway": highway, "cycle": cycle}


def ant_line(ant: Record, *, can_halt: bool, numerals: Numerals = brief) -> str:
    """An ant that has stopped has met a board's edge, unless the rule can halt it as well."""
    line = f"({numerals(ant['x'])}, {numerals(ant['y'])}) facing {ant['heading']}"
    if ant["state"]:
        line += f" in state {ant['state']}"
    if ant["stopped"]:
        where = "" if can_halt else " at the edge"
        line += f", stopped{where} in step {numerals(ant['stopped'])}"
    return line


def highway_line(highway: Record) -> str:
    motion = f"moving {highway['displacement']} every {brief(highway['period'])} steps"
    return f"from step {brief(highway['onset'])}, {motion}"


def cycle_line(cycle: Record) -> str:
    return f"from step {brief(cycle['onset'])}, on the spot every {brief(cycle['period'])} steps"


def statistics_facts(record: Record) -> Facts:
    """What the engines did in a run."""
    engines = [f"{name}, {brief(count)} generations" for name, count in record["engines"].items()]
    return {
        **record,
        "engines": engines,
        "hit_rate": record["hit_rate"] and f"{record['hit_rate']:.1%}",
        "peak_memory": f"{record['peak_memory'] / 2**20:,.0f} MiB",
    }
