"""Advances a configuration. running.py is the way in.

The engines are in algorithms/. On the plane, scheduler.py decides which one runs next, and
unbounded.py carries that out. boards/ does both for a board.

populations.py, islands.py, periods.py and soups.py give analysis what only a kernel can tell.
"""
