"""Searches: many patterns, each run to its end, and what they come to.

This folder says what is searched. There are three kinds of search, in `soups.py`, `boxes.py` and
`candidates.py`. Each has a plan, and cuts its patterns into batches, which `counting.py` adds up
into a `Tally`. Users get the last tally as `Findings`. `workers/` says how batches are run, and
knows nothing of patterns. Start with `running.py`, which joins the two.
"""
