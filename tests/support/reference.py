"""A plain, slow Life that shares no code with the library. A pattern is a set of (x, y) cells."""

import random
from collections import Counter

MOORE = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def step(cells, births=(3,), survivals=(2, 3), neighbours=MOORE):
    """The next generation, under a rule without B0."""
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in neighbours)
    born = {cell for cell, count in counts.items() if count in births and cell not in cells}
    return born | {cell for cell in cells if counts[cell] in survivals}


def run(cells, generations, *rule):
    cells = set(cells)
    for _ in range(generations):
        cells = step(cells, *rule)
    return cells


def box(cells):
    if not cells:
        return None
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def spell(births, survivals):
    return f"B{''.join(map(str, sorted(births)))}/S{''.join(map(str, sorted(survivals)))}"


def soup(width, height, seed, x=0, y=0, density=0.5):
    chance = random.Random(seed).random
    return {(x + i, y + j) for j in range(height) for i in range(width) if chance() < density}


def run_board(cells, generations, width, height, wrap):
    """Life on a board that is centred on the origin: a torus, or else one with dead edges."""
    left, top = width // 2, height // 2
    for _ in range(generations):
        around = [(x + dx + left, y + dy + top) for x, y in cells for dx, dy in MOORE]
        counts = Counter(
            (i % width - left, j % height - top)
            for i, j in around
            if wrap or (0 <= i < width and 0 <= j < height)
        )
        cells = {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}
    return cells
