"""Commands that answer with a report on what is shown."""

from dataclasses import asdict

from hashlife.analysis.identity import identity_of
from hashlife.analysis.lifespan import lifespan_of
from hashlife.analysis.markings import without_markings
from hashlife.ants.colony import Colony
from hashlife.formats.document import Document
from hashlife.reports import fates, summaries
from hashlife.reports.report import Report
from hashlife.rules.rule import check_runnable
from hashlife.support.text import brief, digits
from hashlife.viewer.activity import Activity
from hashlife.viewer.workspace import Workspace


def details(workspace: Workspace) -> Report:
    """The summary of the pattern or the ants. Its numbers are there to be shown in full."""
    scene = workspace.shown.scene
    subject = workspace.subject
    facts: dict[str, object] = {
        "rule": scene.rule,
        scene.unit: scene.time,
        "population": scene.population,
    }
    if isinstance(subject, Document):
        notes = subject.notes
        facts |= {"bounding_box": scene.box, "author": notes.author, "comments": [*notes.comments]}
    else:
        facts |= {"bounding_box": subject.snapshot.world.box, "ants": _ant_lines(subject)}
    return Report(scene.name or "Details", facts)


def lifespan(workspace: Workspace, activity: Activity) -> Report:
    """The lifespan from the start, so that it does not depend on how long the pattern has run.

    That of a selection is from the present generation.
    """
    document = workspace.selected_document if workspace.selected_box else workspace.first_document
    start = document.configuration
    check_runnable(start.rule)
    control = activity.control("Finding the lifespan", "generation", start.generation)
    with control.in_force():
        result = lifespan_of(start, None, control)
    report = fates.lifespan_report(asdict(result))
    facts = {"counted_from": f"generation {brief(start.generation)}", **report.facts}
    return Report(_title(report, workspace), facts)


def identify(workspace: Workspace, activity: Activity) -> Report:
    """What kind of object the selection, or else the pattern, is in the present generation."""
    start = workspace.selected_document.configuration
    check_runnable(start.rule)
    control = activity.control("Identifying", "generation", start.generation)
    with control.in_force():
        found = identity_of(start, None, control)
    report = fates.identity_report(asdict(found), without_markings(start).rule)
    return Report(_title(report, workspace), report.facts)


def highway(workspace: Workspace, activity: Activity) -> Report:
    """The highway that a lone ant keeps to, or else its cycle."""
    control = activity.control("Finding the highway's onset", "step", 0)
    if cycle := workspace.colony.cycle(control):
        return Report("Highway", {"highway": "none", "cycle": summaries.cycle_line(asdict(cycle))})
    if found := workspace.colony.highway(control):
        line = summaries.highway_line(asdict(found))
    elif len(workspace.colony.positions) == 1:
        line = "none is in sight"
    else:
        line = "only a lone ant's is reported"
    return Report("Highway", {"highway": line})


def _ant_lines(colony: Colony) -> list[str]:
    can_halt = colony.snapshot.rule.can_halt
    ants = (
        {"x": x, "y": y, "heading": heading, "state": walker.pose // 4, "stopped": walker.stopped}
        for (x, y, heading), walker in zip(colony.positions, colony.snapshot.walkers, strict=True)
    )
    return [summaries.ant_line(ant, can_halt=can_halt, numerals=digits) for ant in ants]


def _title(report: Report, workspace: Workspace) -> str:
    return f"{report.title} of the selection" if workspace.selected_box else report.title
