"""Patterns that grow for ever: guns, puffers, rakes, breeders and spacefillers.

Start at `regularity.py`, which recognises such growth. `proof.py` proves it if it is linear, with
the help of `geometry.py`. `sources.py` then tells what makes what, and `onset.py` when it began.
"""
