"""Splits a pattern into the groups of cells that are connected."""

from __future__ import annotations

from collections import defaultdict

from hashlife import _native
from hashlife.building import joined_edges
from hashlife.cells.plane import Plane
from hashlife.cells.squeezing import Squeezed
from hashlife.cells.states import States
from hashlife.configuration import fits
from hashlife.engine.populations import has_room
from hashlife.rules.board import Board
from hashlife.rules.rule import Rule
from hashlife.support import limits, settings
from hashlife.support.errors import ArgumentError, LimitError, over_memory_limit

_HIGHEST_LEVEL = 58
"""Native code lists cells with 64-bit coordinates, so wider patterns are squeezed first."""
_BYTES_PER_CELL = 150
_WIDEST_OVERHANG = 256
"""An object is made whole if it reaches no further than this past an edge."""


def components(states: States, rule: Rule, distance: int) -> list[States]:
    """The groups in which each cell is within `distance` of another, in reading order."""
    if not 1 <= distance <= limits.COMPONENT_DISTANCE:
        raise ArgumentError(f"a distance must be from 1 to {limits.COMPONENT_DISTANCE:,}")
    if board := joined_edges.joined_board(rule):
        groups = _connected_across_edges(states.cells, rule, board, distance)
    else:
        groups = _connected(states.cells.trim(), distance, rule.is_hexagonal)
    if not states.bits:
        return list(map(States, groups))
    return [states.crop(group.box).within(group) for group in groups if group.box]


def unfolded(states: States, rule: Rule, distance: int) -> States:
    """A board's cells on the plane, with each group that lies across a joined edge made whole."""
    board = joined_edges.joined_board(rule)
    if board is None:
        return states
    around = joined_edges.surrounded(
        states, board, min(max(board.width, board.height), _WIDEST_OVERHANG)
    )
    images = _images_on(board, around.cells, rule, distance)
    whole = [image for image in images if fits(image, board)]
    taken = Plane.of([])
    # The margin may have cut some images short, so the largest come first.
    for image in sorted(images, key=lambda image: -image.population):
        if not fits(image, board) and not (cells := joined_edges.folded(image, rule)) & taken:
            whole.append(image)
            taken |= cells
    return around.within(Plane.union_of(whole))


def _images_on(board: Board, cells: Plane, rule: Rule, distance: int) -> list[Plane]:
    """The groups of a tiled plane that are at least partly on the board."""
    groups = _connected(cells.trim(), distance, rule.is_hexagonal)
    return [group for group in groups if fits(group, board) or joined_edges.part_on(board, group)]


def _connected_across_edges(cells: Plane, rule: Rule, board: Board, distance: int) -> list[Plane]:
    margin = min(distance, max(board.width, board.height))
    around = joined_edges.surrounded(States(cells), board, margin).cells
    images = _images_on(board, around, rule, distance)
    crossing = [image for image in images if not fits(image, board)]
    if not crossing:
        return images
    groups = [image for image in images if fits(image, board)]
    near_an_edge = joined_edges.folded(around - cells, rule)
    groups += _merged([joined_edges.folded(image, rule) for image in crossing], near_an_edge)
    return sorted(groups, key=lambda group: group.first_cell[::-1])


def _merged(parts: list[Plane], shared: Plane) -> list[Plane]:
    """The unions of the parts that are linked by having any of the `shared` cells in common."""
    links = [list(part & shared) for part in parts]
    holders = defaultdict(list)
    for number, cells in enumerate(links):
        for cell in cells:
            holders[cell].append(number)
    left = set(range(len(parts)))
    unions = []
    while left:
        linked = [left.pop()]
        for number in linked:  # the list grows as it is read
            others = {other for cell in links[number] for other in holders[cell] if other in left}
            left -= others
            linked += others
        unions.append(Plane.union_of(parts[number] for number in linked))
    return unions


def _connected(cells: Plane, distance: int, hexagonal: bool) -> list[Plane]:
    if cells.population > limits.SPLIT_CELLS:
        raise LimitError(
            f"at most {limits.SPLIT_CELLS:,} cells can be split into objects; crop it first"
        )
    if not has_room(cells.population * _BYTES_PER_CELL):
        raise over_memory_limit(settings.memory())
    if cells.tree.level <= _HIGHEST_LEVEL:
        found = _native.components(cells.tree, distance, hexagonal)
        return [Plane(tree, cells.x + x, cells.y + y) for tree, x, y in found]
    squeezed = Squeezed.of(cells)
    if squeezed is None:
        raise LimitError(
            f"a pattern over 2^{_HIGHEST_LEVEL} across can be split into objects only if it is in "
            f"at most {limits.STUDIED_FAR_PARTS:,} far parts"
        )
    groups = _connected(squeezed.cells.trim(), distance, hexagonal)
    return [Plane(group.tree, *squeezed.restore_cell(group.x, group.y)) for group in groups]
