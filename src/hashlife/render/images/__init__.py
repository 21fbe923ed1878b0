"""Pictures as image files. Start at bitmap.py, for PNG and GIF, or at svg.py.

shapes.py has the rectangles and labels of a caption, in both forms.
"""
