"""Commands that answer with a table of facts, as (label, text) rows."""

from typing import Any

import hashlife
from hashlife.analysis.names import COMMON_NAMES
from hashlife.gui.desk import Desk
from hashlife.gui.messages import Message
from hashlife.gui.worker import Job
from hashlife.text import brief, digits, inert


def details(desk: Desk, request: Message, job: Job) -> Message:
    """The numbers here are in full, however long."""
    scene, subject = desk.shown.scene, desk.subject
    box = subject.bounding_box
    rows: dict[str, str | None] = {
        "Rule": scene.rule,
        scene.unit.capitalize(): digits(scene.time),
        "Population": digits(scene.population),
        "Bounding box": box and "{2} x {3} at ({0}, {1})".format(*map(digits, box)),
    }
    if isinstance(subject, hashlife.Pattern):
        rows["Author"] = subject.author and inert(subject.author)
        rows["Comments"] = "\n".join(map(inert, subject.comments))
    else:
        ants = (f"({digits(x)}, {digits(y)}) facing {heading}" for x, y, heading in subject.ants)
        rows["Ants"] = "\n".join(ants)
    return _report(inert(scene.name or "Details"), rows)


def lifespan(desk: Desk, request: Message, job: Job) -> Message:
    """From the start, so that the answer does not depend on how long the pattern has run."""
    pattern = desk.first_pattern
    result = hashlife.lifespan(pattern, progress=job.progress("Finding the lifespan", "generation"))
    escaping = (
        f"{ships.count:,} {COMMON_NAMES.get(ships.apgcode, ships.apgcode)} "
        f"{ships.direction}, {ships.speed}"
        for ships in result.escaping or ()
    )
    rows = {
        "Counted from": f"generation {brief(pattern.generation)}",
        "Outcome": result.outcome + (" (proved)" if result.proved else ""),
        "Lifespan": result.lifespan,
        "Final population": result.final_population,
        "Peak population": result.peak_population,
        "Peak generation": result.peak_generation,
        "Escaping": "\n".join(escaping),
    }
    census = [
        (brief(count), COMMON_NAMES.get(code, ""), code)
        for code, count in (result.census or {}).items()
    ]
    return _report("Lifespan", rows, census=census)


def identify(desk: Desk, request: Message, job: Job) -> Message:
    found = hashlife.identify(desk.pattern, progress=job.progress("Identifying", "generation"))
    rows = {
        "Kind": found.kind,
        "Known as": COMMON_NAMES.get(found.apgcode or ""),
        "Period": found.period,
        "Displacement": found.speed and found.displacement,
        "Speed": found.speed,
        "Lifespan": found.lifespan,
        "Growth order": found.growth_order,
        "Apgcode": found.apgcode,
    }
    return _report("Identity", rows)


def highway(desk: Desk, request: Message, job: Job) -> Message:
    found = desk.ant._highway(job.progress("Finding the highway's onset", "step"))
    if found is None:
        reason = "none is in sight" if len(desk.ant.ants) == 1 else "only a lone ant's is reported"
        return _report("Highway", {"Highway": reason})
    rows = {"Onset": found.onset, "Period": found.period, "Displacement": found.displacement}
    return _report("Highway", rows)


def _report(title: str, rows: dict[str, Any], **more: object) -> Message:
    shown = [
        (label, brief(value) if isinstance(value, int) else str(value))
        for label, value in rows.items()
        if value not in (None, "")
    ]
    return Message({"title": title, "rows": shown, **more})
