"""Ways to look at patterns and ants. Start at picture.py.

What users get is a `Picture`, an `Animation` or a `Plot`. The first two are made in three steps:

1. A `Framing`, the user's options, chooses a `Camera`: what to show, and how large.
2. A `Scene` (scenes/) paints what the camera sees as a `Raster`: indices into a theme's palette.
3. images/ turns that into PNG, GIF or SVG, and text/ into lines for a terminal.

A `Panel` is one such view with its caption. A picture is one panel or a sheet of them, and an
animation is a series. A plot has no scene, and is drawn by charts/.
"""
