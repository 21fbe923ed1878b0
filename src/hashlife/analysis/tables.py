"""The tables by which Jupyter shows what analysis finds: each object with its name and picture."""

from hashlife.reports import fates, notebook
from hashlife.reports.report import Record


def of_lifespan(fields: Record) -> str:
    return notebook.render(fates.lifespan_report(fields))


def of_identity(fields: Record) -> str:
    return notebook.render(fates.identity_report(fields))
