"""Runs a pattern on the plane until it is ash, grows regularly or comes back as a whole.

Start at `run.py`, which keeps the limits and the `history.py` of a run. `soups.py` drives a run for
a search, and `patterns.py` for `identify` and `lifespan`. Both take hints from `populations.py`.
`escapes.py` makes long runs cheap. History and Super rules go by `boundary_cells.py` instead.
"""
