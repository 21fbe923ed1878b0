"""Random Generations, History and Super rules, and patterns under them."""

import re

from hashlife import Pattern
from tests.support.random_rules import FAMILIES
from tests.support.reference_maps import random_map

BASES = ["Life-like", "hexagonal", "von Neumann", "isotropic"]
MAPS = {"MAP": 9, "hexagonal MAP": 7, "von Neumann MAP": 5}


def random_base(base, rng):
    if base in MAPS:
        return random_map(rng, MAPS[base])
    if base == "Wolfram":
        return f"W{rng.randrange(2, 256, 2)}"
    return FAMILIES[base](rng)


def random_rule(kind, base, rng):
    """A rule, and states for a soup. `kind` is "History", "Super" or a number of states."""
    text = random_base(base, rng)
    if kind == "History":
        return text + kind, [0, 0, 1, 1, 2, 3, 4, 5] * 4 + [6]
    if kind == "Super":
        return text + kind, [0] * 12 + list(range(26))
    dying = [rng.randrange(2, kind), rng.randrange(2, kind), max(kind - 3, 2), kind - 1]
    states = [0, 1] * 6 + dying
    if base in MAPS:
        return f"{text}/{kind}", states
    births, survivals, suffix = re.fullmatch(r"B(.*)/S(.*?)([HV]?)", text).groups()
    return f"{survivals}/{births}/{kind}{suffix}", states


def pattern_of(cells, rule):
    return Pattern.from_cells([(*cell, state) for cell, state in cells.items()], rule)


def listed(pattern):
    return {(x, y): state for x, y, state in pattern.cells_with_states()}
