"""The tables by which Jupyter shows a search's findings."""

from dataclasses import asdict

from hashlife.reports import findings, notebook
from hashlife.reports.report import Record


def of_findings(fields: Record) -> str:
    soups = {name: [*map(asdict, fields[name])] for name in ("longest", "rare", "unsettled")}
    return notebook.render(findings.findings_report({**fields, **soups}))
