"""Objects that lie across the joined edges of a board.

Such an object is whole in the plane that is tiled with copies of the board. It has many *images*
there, and *folding* any of them gives its cells on the board.
"""

from __future__ import annotations

from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import fits
from hashlife.engine.boards.tiling import tiled
from hashlife.rules.board import Board, Topology
from hashlife.rules.rule import Rule


def joined_board(rule: Rule) -> Board | None:
    """The rule's board, if its edges are joined."""
    board = rule.board
    return board if board and board.topology is not Topology.PLANE else None


def folded(cells: Plane, rule: Rule) -> Plane:
    """The cells of the board that these stand for. With no joined edges, they stay as they are."""
    board = joined_board(rule)
    return cells if board is None or fits(cells, board) else tiled(cells, board, 0)


def surrounded(states: States, board: Board, margin: int) -> States:
    """The cells of a board, and their images for that far around it."""
    return states.map(lambda plane: tiled(plane, board, margin))


def part_on(board: Board, cells: Plane) -> Plane:
    return cells.crop(board.area_around(cells))
