"""Pictures as image files. Start at bitmap.py, for PNG and GIF, or at svg.py.

Both also draw the shapes of a caption (shapes.py), and the badges that point out ants (badges.py).
"""
