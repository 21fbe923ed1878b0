"""Finds and replaces the copies of an object, in all its orientations and phases.

A copy is one of the object's shapes with only dead cells around it. Native code slides a stencil of
each shape over the pattern, and gives all the places where it fits as one plane. So copies are
counted and replaced without being listed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from hashlife.analysis.markings import live_cells, live_states, without_markings
from hashlife.analysis.periods.any_rule import CycleFinder
from hashlife.building import joined_edges
from hashlife.cells import stencils
from hashlife.cells.box import Box, encloses
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration, check_fits
from hashlife.engine.running import advance, phases
from hashlife.rules import orientations
from hashlife.rules.board import Board, Topology
from hashlife.rules.rule import Rule
from hashlife.rules.symmetries import Symmetry
from hashlife.support.errors import ArgumentError

_FEW_PLACES = 1000
"""Up to this many places are checked one by one, and not in further passes over the pattern."""


class Copies(NamedTuple):
    """The copies of an object that are in one orientation and phase."""

    symmetry: Symmetry
    phase: int
    shape: States
    """The object after `phase` generations, and then the symmetry."""
    moves: Plane
    """Each is an (x, y) that takes the shape to one of the copies."""

    @property
    def corners(self) -> Plane:
        """The top-left corner of each copy's box."""
        assert self.shape.cells.box
        return self.moves.translate(self.shape.cells.box.x, self.shape.cells.box.y)


def as_object(cells: Configuration, rule: Rule) -> Configuration:
    """An object that is to be found in, or put into, a pattern under that rule. It has no board.

    Under a History or Super rule an object is its live cells and its boundary cells. With markings
    it would never be alone, and a spaceship would not be periodic, since it leaves a trail.
    """
    unbounded = cells.on(None)
    if cells.rule.has_markings and not rule.has_markings:
        unbounded = unbounded.with_cells(live_cells(unbounded))
    return without_markings(unbounded.under(rule.on(None)))


def phases_of(wanted: Configuration, count: int | None, parity: int) -> list[Configuration]:
    """An object's first generations: `count` of them, or else one period if it has one.

    If the background blinks, they go on until one has the parity of the pattern to be searched.
    """
    if not live_cells(wanted):
        raise ArgumentError("the object to find has no cells")
    if count is None:
        cycle = None if wanted.rule.refusal else CycleFinder().cycle_of(wanted)
        count = cycle.period if cycle else 1
    if wanted.parity != parity:
        count = max(count, 2)
    return list(phases(wanted, count))


def find(pattern: Configuration, wanted: Sequence[Configuration]) -> list[Copies]:
    """The copies of any of an object's phases. Each is under the first description that fits it."""
    neighbourhood = _touching_cells(pattern.rule)
    shapes = list(_different_shapes(wanted, pattern.parity))
    searched = live_states(pattern)
    board = joined_edges.joined_board(pattern.rule)
    if board:
        boxes = filter(None, (shape.cells.box for _, _, shape in shapes))
        margin = max((max(box.width, box.height) for box in boxes), default=0)
        searched = joined_edges.surrounded(searched, board, margin)
    found = [
        Copies(symmetry, phase, shape, _places_of(shape, searched, neighbourhood))
        for symmetry, phase, shape in shapes
    ]
    if board and board.topology is Topology.TORUS:
        found = [_once_on_a_torus(copies, pattern.rule, board) for copies in found if copies.moves]
    elif board:
        found = _once_on_a_twisted_board(found, pattern.rule, board)
    return [copies for copies in found if copies.moves]


def replaced(pattern: Configuration, found: Sequence[Copies], new: Configuration) -> States:
    """The pattern with `new` in place of each copy, advanced, turned and moved as that copy is."""
    states = pattern.states.without(cells_of(found, pattern.rule))
    if found and (new.parity + found[0].phase - pattern.parity) % 2 and pattern.rule.alternates:
        new = advance(new, 1)  # its cells must stand against the same background as the pattern's
    new_phases = list(phases(new, max((copies.phase for copies in found), default=0) + 1))
    for symmetry, phase, _, moves in found:
        shape = orientations.oriented(without_markings(new_phases[phase]).states, symmetry)
        for state, layer in shape.layers().items():
            cells = joined_edges.folded(stencils.stamped(layer, moves), pattern.rule)
            states = states.painted(cells, state)
    check_fits(states.cells, pattern.rule.board)
    return states


def cells_of(found: Sequence[Copies], rule: Rule) -> Plane:
    images = (stencils.stamped(copies.shape.cells, copies.moves) for copies in found)
    return joined_edges.folded(Plane.union_of(images), rule)


def _once_on_a_torus(copies: Copies, rule: Rule, board: Board) -> Copies:
    """Of the images of each copy, the one whose corner is on the board."""
    cells = copies.shape.cells
    if joined_edges.folded(cells, rule).population < cells.population:
        return copies._replace(moves=Plane.of([]))  # it goes right round, and onto itself
    assert cells.box
    corners = joined_edges.part_on(board, copies.corners)
    return copies._replace(moves=corners.translate(-cells.box.x, -cells.box.y))


def _once_on_a_twisted_board(found: list[Copies], rule: Rule, board: Board) -> list[Copies]:
    """One image of each copy. Those of a copy that lies across an edge differ in orientation.

    The first whose corner is on the board is taken. If there is none, any that is partly on it is.
    """
    kept = []
    crossing = []
    for number, copies in enumerate(found):
        assert copies.shape.cells.box
        x, y, width, height = copies.shape.cells.box
        corners = Box(*board.corner, board.width - width + 1, board.height - height + 1)
        inside = copies.corners.crop(corners)
        kept.append([inside.translate(-x, -y)])
        for left, top in copies.corners.crop(corners.grown(width - 1, height - 1)) - inside:
            is_off_the_board = left < corners.x or top < corners.y
            crossing.append((is_off_the_board, number, left - x, top - y))
    seen = set()
    for _, number, dx, dy in sorted(crossing):
        image = found[number].shape.cells.translate(dx, dy)
        cells = joined_edges.folded(image, rule)
        if cells.population == image.population and cells not in seen:
            seen.add(cells)
            kept[number].append(Plane.of([(dx, dy)]))
    return [
        copies._replace(moves=Plane.union_of(filter(None, moves)))
        for copies, moves in zip(found, kept, strict=True)
    ]


def _different_shapes(
    wanted: Sequence[Configuration], parity: int
) -> Iterator[tuple[Symmetry, int, States]]:
    """All the phases of one orientation come first, so that a ship's tells which way it flies."""
    seen = set()
    for symmetry in orientations.orientations(wanted[0].rule):
        for index, phase in enumerate(wanted):
            shape = orientations.oriented(live_states(phase), symmetry)
            if shape.cells.box is None or phase.parity != parity:
                continue
            cornered = shape.cornered()
            if cornered not in seen:
                seen.add(cornered)
                yield symmetry, index, shape


def _touching_cells(rule: Rule) -> Plane:
    """The cell (0, 0) and those that touch it."""
    square = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    if rule.is_hexagonal:
        return Plane.of((x, y) for x, y in square if x * y != -1)
    return Plane.of(square)


class _Demand(NamedTuple):
    """What a copy of the shape needs of one of the pattern's planes."""

    plane: Plane
    live: Plane
    dead: Plane


def _places_of(shape: States, pattern: States, neighbourhood: Plane) -> Plane:
    """The moves that put the shape on a copy of it. `neighbourhood` is the cells around (0, 0)."""
    footprint = stencils.stamped(shape.cells, neighbourhood)
    if len(shape.bits) > len(pattern.bits):
        return Plane.of([])
    border = footprint - shape.cells

    # Most objects fit in this first box, and any other is seldom mistaken for what lies in it.
    box = _first_box(shape.cells, footprint)
    places = stencils.fitting_places(pattern.cells, shape.cells.crop(box), border.crop(box))
    demands = []
    if footprint.box and not encloses(box, footprint.box):
        demands.append(_Demand(pattern.cells, shape.cells, border))
    for plane, bit in zip_longest(pattern.bits, shape.bits, fillvalue=Plane.of([])):
        demands.append(_Demand(plane, bit, shape.without(bit).cells))

    for plane, live, dead in _pieces(demands):
        if places.population <= _FEW_PLACES:
            return Plane.of(move for move in places if _is_copy(shape, footprint, pattern, *move))
        if live:
            places &= stencils.fitting_places(plane, live, dead)
        else:
            places -= stencils.touching_places(plane, dead)
    return places


def _first_box(cells: Plane, footprint: Plane) -> Box:
    """A box that native code can take, which has some of the cells."""
    assert footprint.box
    if max(footprint.box.width, footprint.box.height) <= stencils.SIDE:
        return footprint.box
    x, y = cells.first_cell
    return Box(max(x - stencils.SIDE // 2, footprint.box.x), y - 1, stencils.SIDE, stencils.SIDE)


def _pieces(demands: list[_Demand]) -> Iterator[_Demand]:
    for plane, live, dead in demands:
        for box in stencils.piece_boxes(Plane.union_of(filter(None, [live, dead]))):
            yield _Demand(plane, live.crop(box), dead.crop(box))


def _is_copy(shape: States, footprint: Plane, pattern: States, dx: int, dy: int) -> bool:
    mask = footprint.translate(dx, dy)
    assert mask.box
    return pattern.crop(mask.box).within(mask) == shape.translate(dx, dy)
