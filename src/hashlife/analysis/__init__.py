"""What becomes of a pattern, and what it is. docs/proofs.md explains the methods.

Start at `lifespan.py` or `identity.py`, which choose a method and make the `results.py`. The
methods are in four folders, each of which builds on those before it:

- `periods/` finds that a pattern comes back as a whole, under any rule and on any board.
- `ash/` splits cells into periodic pieces, and tells whether those will ever meet.
- `growth/` recognises guns, puffers and breeders, and proves linear growth.
- `fate/` runs a pattern on the plane until one of those explains it.

`bulk.py` gives many small patterns their lifespans at once. `details.py` adds heat and the like to
an identity, and `growth_census.py` tells a search what a growing soup is made of.
"""
