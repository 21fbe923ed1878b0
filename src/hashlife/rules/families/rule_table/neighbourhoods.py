"""The neighbourhoods that a rule table may have, and the symmetries of each."""

from __future__ import annotations

from typing import NamedTuple

from hashlife.rules.symmetries import SQUARE_SYMMETRIES, Symmetry

NW, N, NE, W, CENTRE, E, SW, S, SE = range(9)
"""The places around a cell, in reading order."""

Order = tuple[int, ...]
"""A rearrangement of a table's neighbours: the index that each one is taken from."""


class Neighbourhood(NamedTuple):
    neighbours: tuple[int, ...]
    """Their places, as a transition lists them after the centre."""
    symmetries: dict[str, list[Order] | None]
    """The orders in which a transition also holds, by name. None stands for every order."""


def _rotations(neighbours: int, count: int) -> list[Order]:
    starts = range(0, neighbours, neighbours // count)
    return [tuple((start + index) % neighbours for index in range(neighbours)) for start in starts]


def _with_reflections(orders: list[Order]) -> list[Order]:
    """Also their mirror images, in the line through the first neighbour."""
    return orders + [(first, *reversed(others)) for first, *others in orders]


def _of_a_square(neighbours: int) -> dict[str, list[Order] | None]:
    return {
        "none": _rotations(neighbours, 1),
        "reflect_horizontal": _with_reflections(_rotations(neighbours, 1)),
        "rotate4": _rotations(neighbours, 4),
        "rotate4reflect": _with_reflections(_rotations(neighbours, 4)),
        "permute": None,
    }


NEIGHBOURHOODS = {
    "vonNeumann": Neighbourhood((N, E, S, W), _of_a_square(4)),
    "Moore": Neighbourhood(
        (N, NE, E, SE, S, SW, W, NW),
        _of_a_square(8)
        | {"rotate8": _rotations(8, 8), "rotate8reflect": _with_reflections(_rotations(8, 8))},
    ),
    "hexagonal": Neighbourhood(
        (N, E, SE, S, W, NW),
        {
            "none": _rotations(6, 1),
            "rotate2": _rotations(6, 2),
            "rotate3": _rotations(6, 3),
            "rotate6": _rotations(6, 6),
            "rotate6reflect": _with_reflections(_rotations(6, 6)),
            "permute": None,
        },
    ),
    "oneDimensional": Neighbourhood(
        (W, E), {"none": _rotations(2, 1), "reflect": _rotations(2, 2), "permute": None}
    ),
}


def plane_symmetries(neighbours: tuple[int, ...], orders: list[Order] | None) -> list[Symmetry]:
    """The rotations and reflections of the plane that put the neighbours in one of the orders."""
    kept = []
    cells = [(place % 3 - 1, place // 3 - 1) for place in neighbours]
    for symmetry in SQUARE_SYMMETRIES:
        images = symmetry.apply(cells)
        if set(images) != set(cells):
            continue
        if orders is None or tuple(map(cells.index, images)) in orders:
            kept.append(symmetry)
    return kept
