"""Tools for putting patterns together, one to a file.

They are `finding.py`, which also replaces, `components.py`, `envelopes.py` and `rewinding.py`.
`joined_edges.py` lets them work across the edges of a board, and `reading_order.py` lists the
matches of a search without holding them all.
"""
