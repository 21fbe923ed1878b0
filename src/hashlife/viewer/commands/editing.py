"""Commands that change a pattern's cells or rule."""

import warnings

from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.cells.soups import Soups
from hashlife.cells.states import States
from hashlife.configuration import Configuration, check_fits, check_states, most_states
from hashlife.formats.document import Document, Notes
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.orientations import oriented
from hashlife.rules.rule import Rule, check_runnable
from hashlife.rules.symmetries import Symmetry
from hashlife.support.errors import ArgumentError, HashlifeWarning
from hashlife.support.text import digits, quoted
from hashlife.viewer.commands.files import read_pattern, read_rule, under_rule
from hashlife.viewer.workspace import Workspace, clipped


def draw(workspace: Workspace, touched: list[Cell], state: int = 1) -> None:
    """Put one stroke's cells in a state, which may be 0. A click on a cell in it clears that."""
    check_state(workspace, state)
    states = workspace.document.configuration.states
    if len(touched) == 1 and states.state_at(*touched[0]) == state:
        state = 0
    workspace.change(states.painted(Plane.of(touched), state))


def check_state(workspace: Workspace, state: int) -> None:
    """Refuse a state that the pattern's rule does not have."""
    rule = workspace.document.configuration.rule
    if not 0 <= state < rule.states:
        raise ArgumentError(f"the states of {rule} are 0 to {rule.states - 1}")


def clear(workspace: Workspace) -> None:
    """Start again with no cells, under the same rule."""
    rule = workspace.document.configuration.rule
    workspace.begin(Document(Configuration(Plane.of([]), rule)))


def set_rule(workspace: Workspace, rule_text: str) -> None:
    """Change the rule. The pattern is centred on a new board, as with --board."""
    document = workspace.document
    rule = read_rule(workspace, rule_text)
    start = document.configuration
    if rule.board and rule.board != start.rule.board:
        start = start.on(None).with_states(start.states.centred())
    check_fits(start.cells, rule.board)
    workspace.put(under_rule(Document(start, document.notes), rule))


def soup(workspace: Workspace, size: tuple[int, int], percent: int, seed: int | None) -> None:
    """Replace the pattern with a random soup under the same rule. A seed of None is a new one."""
    rule = workspace.document.configuration.rule
    soups = random_soups(size, percent, seed)
    check_runnable(rule)
    cells = soups.centred_cells(0) if rule.board else soups.cells(0)
    notes = Notes(name=f"Soup {digits(soups.seed)}", comments=(soups.describe(0),))
    workspace.begin(Document(Configuration.of_states(clipped(States(cells), rule), rule), notes))


def random_soups(size: tuple[int, int], percent: int, seed: int | None) -> Soups:
    if not 0 <= percent <= 100:
        raise ArgumentError("a density must be from 0% to 100%")
    return Soups.checked(size, percent / 100, seed, "C1")


def paste(workspace: Workspace, data: bytes, file_name: str | None) -> None:
    """Pick up a pattern, to be turned and then placed."""
    present = workspace.document.configuration
    pasted = read_pattern(data, file_name, workspace.tables).configuration
    if not pasted.cells:
        raise ArgumentError("there are no live cells in that to place")
    rule = _rule_for_both(present, pasted)
    if rule != present.rule:
        _warn(f"placing this changes the rule to {rule}")
    elif pasted.rule.without_markings.on(None) != rule.without_markings.on(None):
        _warn(f"this is a pattern of {pasted.rule}, and here it will run under {rule.on(None)}")
    workspace.clip = pasted._replace(rule=rule).with_states(pasted.states.centred())


def turning(rule: Rule, *, clockwise: bool) -> Symmetry:
    """The least turn of the rule's grid: a quarter, or for hexagons a sixth."""
    if rule.is_hexagonal:
        return Symmetry((1, 1), (-1, 0)) if clockwise else Symmetry((0, -1), (1, 1))
    return Symmetry((0, 1), (-1, 0)) if clockwise else Symmetry((0, -1), (1, 0))


def flipping(rule: Rule, *, vertically: bool) -> Symmetry:
    """The reflection that swaps top and bottom, or left and right, as the rule's grid is drawn."""
    if rule.is_hexagonal:
        return Symmetry((1, 0), (-1, -1)) if vertically else Symmetry((-1, 0), (1, 1))
    return Symmetry((1, 0), (0, -1)) if vertically else Symmetry((-1, 0), (0, 1))


def turn_clip(workspace: Workspace, *, clockwise: bool = True) -> None:
    """Turn what was pasted."""
    clip = _clip(workspace)
    turned = oriented(clip.states, turning(clip.rule, clockwise=clockwise))
    workspace.clip = clip.with_states(turned)


def flip_clip(workspace: Workspace, *, vertically: bool) -> None:
    """Mirror what was pasted."""
    clip = _clip(workspace)
    flipped = oriented(clip.states, flipping(clip.rule, vertically=vertically))
    workspace.clip = clip.with_states(flipped)


def place_clip(workspace: Workspace, cell: Cell, mode: str = "or") -> None:
    """Add what was pasted to the pattern, centred on a cell.

    With "or", its cells cover those that are there. With "copy", so does the empty space in its
    bounding box. With "xor", the two states of each cell are combined.
    """
    clip = _clip(workspace)
    present = workspace.document.configuration.states
    moved = clip.states.translate(*cell)
    placed = clipped(moved, clip.rule)
    if mode == "or":
        both = present.overlaid(placed)
    elif mode == "copy":
        assert moved.cells.box
        both = present.without(present.cells.crop(moved.cells.box)).overlaid(placed)
    elif mode == "xor":
        both = _xor(present, placed, clip.rule)
    else:
        raise ArgumentError(f"{quoted(mode)} is not one of the paste modes or, xor and copy")
    workspace.show(workspace.edited(both, clip.rule))


def drop_clip(workspace: Workspace) -> None:
    """Forget what was pasted."""
    workspace.clip = None


def _clip(workspace: Workspace) -> Configuration:
    if workspace.clip is None:
        raise ArgumentError("nothing has been pasted")
    return workspace.clip


def _xor(present: States, placed: States, rule: Rule) -> States:
    """As in Golly, a cell is left alone if it would get a state that the rule does not have."""
    for state, cells in present.within(placed.cells).xor(placed).layers().items():
        if state >= most_states(rule):
            placed = placed.without(cells)
    return present.xor(placed)


def _rule_for_both(present: Configuration, pasted: Configuration) -> Rule:
    """The present rule, or the pasted one if that is needed and no cell minds the change.

    Text that names no rule is read as Life, so Life never displaces a rule that the user chose.
    """
    if not present.cells and pasted.rule.on(None) != LIFE and not pasted.rule.refusal:
        return pasted.rule.on(present.rule.board)
    if pasted.states.highest < present.rule.states:
        return present.rule
    if not present.cells or pasted.rule.without_markings.on(None) == present.rule.on(None):
        return pasted.rule.on(present.rule.board)
    check_states(pasted.states, present.rule)
    return present.rule


def _warn(message: str) -> None:
    warnings.warn(message, HashlifeWarning, stacklevel=2)
