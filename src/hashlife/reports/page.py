"""Renders a report for the GUI's page, as the fields of a reply that its script shows as text."""

from typing import Any

from hashlife.reports.objects import Census
from hashlife.reports.report import Numerals, Report, flattened, lines_of
from hashlife.support.text import brief, inert


def render(report: Report, numerals: Numerals = brief) -> dict[str, Any]:
    """A title, a label and a text for each fact, and the count, name and apgcode of each object."""
    rows = []
    census = []
    for label, value in flattened(report.facts):
        if isinstance(value, Census):
            cells = (row.cells for row in value.rows)
            census += [(*lines_of(count), name or "", code) for _, name, code, count in cells]
        elif text := "\n".join(map(inert, lines_of(value, numerals))):
            rows.append((label.capitalize(), text))
    return {"title": inert(report.title), "rows": rows, "census": census}
