"""Reads cells back out of pictures and text, without the library's help."""

import numpy as np

_BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
_HALVES = {"▀": [0], "▄": [1], "█": [0, 1]}


def colours_in(image, region):
    """The colour in the middle of each cell, of an image that shows just that region."""
    left, top, width, height = region
    scale = image.width // width
    assert image.size == (width * scale, height * scale)
    middles = np.asarray(image.convert("RGB"))[scale // 2 :: scale, scale // 2 :: scale].tolist()
    return {
        (left + x, top + y): tuple(colour)
        for y, row in enumerate(middles)
        for x, colour in enumerate(row)
    }


def cells_in(image, region, theme="light"):
    colours = colours_in(image, region)
    return {cell for cell, colour in colours.items() if (sum(colour) < 384) == (theme == "light")}


def cells_in_text(lines):
    """The dots of plain text, half blocks or braille, measured from the top left."""
    cells = set()
    for y, line in enumerate(lines):
        for x, character in enumerate(line):
            if character == "o":
                cells.add((x, y))
            elif character in _HALVES:
                cells |= {(x, 2 * y + half) for half in _HALVES[character]}
            elif 0 <= (bits := ord(character) - 0x2800) < 256:
                dots = (dot for bit, dot in enumerate(_BRAILLE_DOTS) if bits >> bit & 1)
                cells |= {(2 * x + dx, 4 * y + dy) for dx, dy in dots}
    return cells


def at_origin(cells):
    left, top = min((x for x, _ in cells), default=0), min((y for _, y in cells), default=0)
    return {(x - left, y - top) for x, y in cells}
