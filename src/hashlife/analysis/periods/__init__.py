"""Finds that a pattern comes back as a whole, with no need to split it.

Start at `cycles.py`, which has the search for a period. `any_rule.py`, `boards.py` and
`long_patterns.py` each say where to use it and when to give up. No clock is read, so the result is
the same on every machine.

A small object under a plain rule needs no search: `engine/periods.py` tries each period natively.
"""
