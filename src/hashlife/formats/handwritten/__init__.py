"""Patterns as people type them: grids of 0 and 1, lists of coordinates, and drawings.

No line names these formats, so detection.py tells them apart by their look. Start at layout.py,
which has what they share: sizes, headings and comments around the cells.
"""
