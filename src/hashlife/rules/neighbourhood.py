"""Arrangements of a cell's live neighbours: a byte, whose bits go clockwise from north."""

from functools import cache

MOORE = 0b11111111
HEXAGONAL = 0b11011101  # not north-east or south-west
VON_NEUMANN = 0b01010101

BY_SUFFIX = {"": MOORE, "H": HEXAGONAL, "V": VON_NEUMANN}
"""The neighbours that count, by the letter that ends a rule."""

# One arrangement for each of Hensel's letters. The others are its rotations and reflections.
_UP_TO_FOUR = {
    0: {"": 0},
    1: {"c": 2, "e": 1},
    2: {"a": 3, "c": 10, "e": 5, "i": 17, "k": 9, "n": 34},
    3: {"a": 7, "c": 42, "e": 21, "i": 14, "j": 13, "k": 37, "n": 11, "q": 35, "r": 19, "y": 41},
    4: {"a": 15, "c": 170, "e": 85, "i": 27, "j": 53, "k": 45, "n": 46, "q": 39, "r": 23, "t": 57,
        "w": 54, "y": 43, "z": 51},
}  # fmt: skip

LETTERS = _UP_TO_FOUR | {
    8 - count: {letter: MOORE - example for letter, example in _UP_TO_FOUR[count].items()}
    for count in range(4)
}
"""For each number of neighbours, its letters in order, each with an arrangement."""

_AROUND_A_HEXAGON = (0, 2, 3, 4, 6, 7)
# Ortho, meta and para, as on a benzene ring. The bits go clockwise around the hexagon.
_HEXAGONAL_LETTERS = {
    2: {"o": 0b000011, "m": 0b000101, "p": 0b001001},
    3: {"o": 0b000111, "m": 0b001011, "p": 0b010101},
    4: {"o": 0b111100, "m": 0b111010, "p": 0b110110},
}


def letters_of(count: int, suffix: str = "") -> tuple[str, ...]:
    """The letters of a count, in the neighbourhood with that suffix. A sole letter is ""."""
    if suffix == "H":
        return tuple(_HEXAGONAL_LETTERS.get(count, [""]))
    return tuple(LETTERS[count])


@cache
def letter_of(suffix: str = "") -> dict[int, str]:
    """The letter for every arrangement, in the neighbourhood with that suffix."""
    if suffix == "H":
        return dict.fromkeys(range(256), "") | {
            image: letter
            for letters in _HEXAGONAL_LETTERS.values()
            for letter, example in letters.items()
            for image in _hexagonal_images(example)
        }
    return {
        image: letter
        for letters in LETTERS.values()
        for letter, example in letters.items()
        for image in _images(example)
    }


def _images(arrangement: int) -> set[int]:
    """The rotations and reflections of an arrangement."""
    backwards = int(f"{arrangement:08b}"[::-1], 2)
    mirrored = _moved_on(backwards, 1)  # The first neighbour stays where it was.
    return {
        _moved_on(image, places)
        for image in (arrangement, mirrored)
        for places in (0, 2, 4, 6)  # A quarter turn moves each neighbour two places on.
    }


def _moved_on(arrangement: int, places: int) -> int:
    return (arrangement << places | arrangement >> (8 - places)) & MOORE


def _hexagonal_images(ring: int) -> set[int]:
    """The arrangements that a hexagon's six bits give when they are turned and reflected."""
    corners = [corner for corner in range(6) if ring >> corner & 1]
    return {
        sum(1 << _AROUND_A_HEXAGON[(turn + direction * corner) % 6] for corner in corners)
        for direction in (1, -1)
        for turn in range(6)
    }
