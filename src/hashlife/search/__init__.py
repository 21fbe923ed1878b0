"""Searches: many patterns, each run to its end, and what they come to.

This folder says what is searched. A `Plan` names the soups, a `SoupBatch` counts some of them into
a `Tally`, and users get the last tally as `Findings`. `workers/` says how batches are run, and
knows nothing of soups. Start with `running.py`, which joins the two.
"""
