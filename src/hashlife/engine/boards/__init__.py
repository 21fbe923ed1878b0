"""Runs cells on a board. Start with runner.py.

Its scheduler races a bitmap, of the board or of a window on it, against strides. A stride across
joined edges runs on the plane, tiled with copies of the board.
"""
