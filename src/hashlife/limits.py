"""Where the library draws the line. docs/limits.md explains each."""

FILE_BYTES = 2**30
"""Of a pattern file, before or after gunzip, read or written."""

COUNT_EXPONENT = 200_000
"""A count is at most two to this power."""

TREE_LEVELS = 250_000
"""A macrocell's depth, and the bits in a position or generation."""

RLE_RUNS = 250_000_000
"""Runs of live cells written as RLE."""

GRID_CELLS = 10**9
"""The area of a box written cell by cell: as plaintext, Life 1.05 or a NumPy array."""

LISTED_CELLS = 50_000_000
"""Live cells written as Life 1.06."""

RULE_LENGTH = 1000
"""Characters in a rule string."""

LEAST_MEMORY = 2**20
MOST_THREADS = 256
