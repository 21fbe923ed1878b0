"""Commands that set up ants. Each starts the run again from step 0."""

from collections.abc import Iterable

from hashlife.ant import Ant, Position
from hashlife.ant.walk import HEADINGS
from hashlife.gui.desk import Desk
from hashlife.gui.messages import Message
from hashlife.gui.worker import Job


def set_rule(desk: Desk, request: Message, job: Job) -> None:
    board = request.cell("board") if request.has("board") else None
    desk.put(Ant(request.text("rule"), ants=desk.first_ant.ants, board=board))


def place(desk: Desk, request: Message, job: Job) -> None:
    """Add an ant that faces north, or turn the one that is there to its right."""
    cell, ants = request.cell("cell"), list(desk.first_ant.ants)
    for index, (x, y, heading) in enumerate(ants):
        if (x, y) == cell:
            ants[index] = Position(x, y, HEADINGS[(HEADINGS.index(heading) + 1) % 4])
            break
    else:
        ants.append(Position(*cell, "N"))
    _restart(desk, ants)


def remove(desk: Desk, request: Message, job: Job) -> None:
    """The ants that are on a cell now."""
    cell = request.cell("cell")
    pairs = zip(desk.first_ant.ants, desk.ant.ants, strict=True)
    kept = [first for first, now in pairs if (now.x, now.y) != cell]
    if len(kept) < len(desk.ant.ants):
        _restart(desk, kept)


def clear(desk: Desk, request: Message, job: Job) -> None:
    _restart(desk, Ant().ants)


def _restart(desk: Desk, ants: Iterable[Position]) -> None:
    board = desk.ant.board
    desk.put(Ant(desk.ant.rule, ants=ants, board=board and (board.width, board.height)))
