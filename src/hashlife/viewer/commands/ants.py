"""Commands that set up ants. Each starts the run again from step 0."""

from collections.abc import Iterable

from hashlife.ants.colony import Colony, first_snapshot
from hashlife.ants.walk import HEADINGS
from hashlife.cells.box import Cell
from hashlife.viewer.workspace import LONE_ANT, Workspace


def set_rule(workspace: Workspace, rule: str, board: tuple[int, int] | None) -> None:
    """Give the same ants another rule, and a board of that width and height or none."""
    ants = workspace.first_colony.positions
    workspace.put(Colony(first_snapshot(rule, ants, board, None)))


def place(workspace: Workspace, cell: Cell) -> None:
    """Add an ant that faces north, or turn the one that starts on that cell to its right."""
    ants = workspace.first_colony.positions
    for index, (x, y, heading) in enumerate(ants):
        if (x, y) == cell:
            turned = HEADINGS[(HEADINGS.index(heading) + 1) % 4]
            ants[index] = (x, y, turned)
            break
    else:
        ants.append((*cell, "N"))
    _restart(workspace, ants)


def remove(workspace: Workspace, cell: Cell) -> None:
    """Remove the ants that are on a cell now, wherever they started."""
    starts = workspace.first_colony.positions
    places = [(x, y) for x, y, _ in workspace.colony.positions]
    if cell in places:
        kept = [start for start, place in zip(starts, places, strict=True) if place != cell]
        _restart(workspace, kept)


def clear(workspace: Workspace) -> None:
    """Go back to one ant, at the origin."""
    _restart(workspace, LONE_ANT)


def _restart(workspace: Workspace, ants: Iterable[tuple[int, int, str]]) -> None:
    rule = workspace.colony.snapshot.rule
    board = workspace.colony.snapshot.board
    size = board and (board.width, board.height)
    workspace.put(Colony(first_snapshot(str(rule), ants, size, None)))
