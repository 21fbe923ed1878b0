"""Each result is worded here once, and shown by the terminal, a notebook and the GUI's page.

Start with report.py, which says what a report is. summaries.py, fates.py, findings.py and
matches.py make reports, and terminal.py, notebook.py and page.py render them. A report is made from
a result's plain record, as `--json` prints it, so this package lies below those that find results.
"""
