"""Ash is what a pattern settles into: periodic pieces that leave each other alone.

Start at `ash.py`. `pieces.py` finds and names the pieces, `encounters.py` tells when they come near
each other, and `on_boards.py` finds them on a bounded board.
"""
