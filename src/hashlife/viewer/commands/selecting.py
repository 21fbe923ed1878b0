"""Commands that select a rectangle of a pattern, and change the cells in it."""

from hashlife.cells.box import Box, Cell
from hashlife.cells.states import States
from hashlife.engine import running
from hashlife.rules.orientations import oriented
from hashlife.rules.rule import check_runnable
from hashlife.rules.symmetries import Symmetry
from hashlife.support.errors import ArgumentError
from hashlife.viewer.activity import Activity
from hashlife.viewer.commands.editing import check_state, flipping, random_soups, turning
from hashlife.viewer.timeline import Lifted, Selection
from hashlife.viewer.workspace import Workspace


def select(workspace: Workspace, box: Box | None) -> None:
    """Select as much of a box as is on the board, or with None, nothing."""
    board = workspace.document.configuration.rule.board
    if box and (box.width < 1 or box.height < 1):
        raise ArgumentError("a selection must be at least 1 by 1")
    if box and board:
        box = _on_board(box, board.box)
    workspace.life.selection = Selection(box) if box else None


def select_all(workspace: Workspace) -> None:
    """Select the pattern's bounding box."""
    select(workspace, workspace.document.configuration.cells.box)


def shrink(workspace: Workspace) -> None:
    """Make the selection the bounding box of its cells."""
    box = _selected(workspace).cells.box
    if box is None:
        raise ArgumentError("there are no live cells in the selection")
    select(workspace, box)


def clear(workspace: Workspace) -> None:
    """Remove the selected cells."""
    workspace.change(_unselected(workspace))


def clear_outside(workspace: Workspace) -> None:
    """Remove all but the selected cells."""
    workspace.change(_selected(workspace))


def fill(workspace: Workspace, percent: int, state: int, seed: int | None) -> None:
    """Replace the selected cells with a random soup in one state. A seed of None is a new one."""
    x, y, width, height = _selection(workspace).box
    check_state(workspace, state)
    soup = random_soups((width, height), percent, seed).cells(0).translate(x, y)
    workspace.change(_unselected(workspace).painted(soup, state))


def advance(workspace: Workspace, activity: Activity, *, outside: bool = False) -> None:
    """Run the selected cells, or else the others, alone for a generation. The clock stands still.

    As in Golly, what is born across the selection's edge is dropped. A rule whose background
    blinks runs for two generations, since after one the two parts would have unlike backgrounds.
    """
    whole = workspace.document.configuration
    check_runnable(whole.rule)
    moving, still = _selected(workspace), _unselected(workspace)
    if outside:
        moving, still = still, moving
    count = 1 if whole.keeps_parity(1) else 2
    control = activity.control("Advancing", "generation", whole.generation, count)
    later = running.advance(whole.with_states(moving), count, control).states
    inside = later.crop(_selection(workspace).box)
    workspace.change(still.overlaid(later.without(inside.cells) if outside else inside))


def move(workspace: Workspace, by: Cell) -> None:
    """Move the selection and its cells."""
    x, y, width, height = _selection(workspace).box
    dx, dy = by
    if dx or dy:
        _put_down(
            workspace, lift(workspace).part.translate(dx, dy), Box(x + dx, y + dy, width, height)
        )


def turn(workspace: Workspace, *, clockwise: bool) -> None:
    """Turn the selection and its cells about its middle, by a quarter or on hexagons a sixth."""
    rule = workspace.document.configuration.rule
    if rule.is_hexagonal:
        _orient_hexagons(workspace, turning(rule, clockwise=clockwise))
        return
    x, y, width, height = _selection(workspace).box
    # Rounding towards zero makes the next turn undo this one's half cell, so nothing drifts.
    shift = abs(width - height) // 2 * (1 if width > height else -1)
    box = Box(x + shift, y - shift, height, width)
    _orient(workspace, box, transpose=True, flip_x=clockwise, flip_y=not clockwise)


def flip(workspace: Workspace, *, vertically: bool) -> None:
    """Mirror the selected cells within the selection."""
    rule = workspace.document.configuration.rule
    if rule.is_hexagonal:
        _orient_hexagons(workspace, flipping(rule, vertically=vertically))
        return
    box = _selection(workspace).box
    _orient(workspace, box, transpose=False, flip_x=not vertically, flip_y=vertically)


def lift(workspace: Workspace) -> Lifted:
    """The cells that a move or a turn takes along, and those that it leaves.

    In a series of such edits they stay the same cells, so that the selection can cross others
    without picking them up.
    """
    lifted = _selection(workspace).lifted
    configuration = workspace.document.configuration
    if lifted and lifted.whole is configuration:
        return lifted
    return Lifted(_selected(workspace), _unselected(workspace), configuration)


def _orient(workspace: Workspace, box: Box, *, transpose: bool, flip_x: bool, flip_y: bool) -> None:
    """Turn or mirror the selected cells so that they fill `box`."""
    old = _selection(workspace).box
    at_origin = lift(workspace).part.translate(-old.x, -old.y)
    oriented = at_origin.orient(transpose=transpose, flip_x=flip_x, flip_y=flip_y)
    x = box.x + box.width - 1 if flip_x else box.x
    y = box.y + box.height - 1 if flip_y else box.y
    _put_down(workspace, oriented.translate(x, y), box)


def _orient_hexagons(workspace: Workspace, symmetry: Symmetry) -> None:
    """Turn or mirror the selected cells about the middle one.

    The image of a box is no box, so the selection becomes the least that holds the cells and has
    the same middle.
    """
    old = _selection(workspace).box
    x, y = old.x + old.width // 2, old.y + old.height // 2
    image = oriented(lift(workspace).part.translate(-x, -y), symmetry)
    if image.cells.box:
        left, top, width, height = image.cells.box
        box = Box(x, y, 1, 1).grown(max(-left, left + width - 1), max(-top, top + height - 1))
        _put_down(workspace, image.translate(x, y), box)


def _put_down(workspace: Workspace, part: States, box: Box) -> None:
    """Lay the lifted cells over the rest in their new place, and select that."""
    rest = lift(workspace).rest
    workspace.change(rest.overlaid(part))
    workspace.life.selection = Selection(box, Lifted(part, rest, workspace.document.configuration))


def _selection(workspace: Workspace) -> Selection:
    if workspace.shown.selection is None:
        raise ArgumentError("nothing is selected")
    return workspace.shown.selection


def _selected(workspace: Workspace) -> States:
    return workspace.document.configuration.states.crop(_selection(workspace).box)


def _unselected(workspace: Workspace) -> States:
    return workspace.document.configuration.states.without(_selected(workspace).cells)


def _on_board(box: Box, board: Box) -> Box | None:
    x, width = _shared_span(box.x, box.width, board.x, board.width)
    y, height = _shared_span(box.y, box.height, board.y, board.height)
    return Box(x, y, width, height) if width > 0 and height > 0 else None


def _shared_span(start: int, length: int, board_start: int, board_length: int) -> tuple[int, int]:
    """The start and length of the part of a span that is on the board. A length of 0 is endless."""
    if not board_length:
        return start, length
    first = max(start, board_start)
    return first, min(start + length, board_start + board_length) - first
