"""Commands that change a pattern's cells or rule."""

import warnings
from dataclasses import replace

from hashlife import soups
from hashlife.count import as_count
from hashlife.errors import ArgumentError, HashlifeWarning
from hashlife.gui.desk import Desk
from hashlife.gui.exchange import uploaded
from hashlife.gui.messages import Message
from hashlife.gui.worker import Job
from hashlife.pattern import Pattern
from hashlife.plane import Plane
from hashlife.rule import runnable_rule
from hashlife.text import digits


def draw(desk: Desk, request: Message, job: Job) -> None:
    """One stroke. A click on a live cell clears it, whatever the tool."""
    pattern, cells = desk.pattern, request.cells("cells")
    erasing = request.has("erase") or (len(cells) == 1 and cells[0] in pattern)
    stroke = Plane.of(cells)
    drawn = replace(pattern, _cells=pattern._cells - stroke if erasing else pattern._cells | stroke)
    if drawn != pattern:
        desk.put(drawn)


def clear(desk: Desk, request: Message, job: Job) -> None:
    desk.put(Pattern(Plane.of([]), desk.pattern._rule))


def set_rule(desk: Desk, request: Message, job: Job) -> None:
    """The pattern is centred on a new board, as with --board."""
    pattern, rule = desk.pattern, runnable_rule(request.text("rule"))
    cells = pattern._cells
    if rule.board and rule.board != pattern._rule.board:
        cells = _centred(cells)
    desk.put(replace(pattern, _cells=cells, _rule=rule))


def soup(desk: Desk, request: Message, job: Job) -> None:
    size = request.integer("width"), request.integer("height")
    percent = request.integer("percent")
    if not 0 <= percent <= 100:
        raise ArgumentError("a density must be from 0% to 100%")
    seed = as_count(request.text("seed")) if request.has("seed") else soups.new_seed()
    made = soups.soup(size, percent / 100, seed=seed, rule=desk.pattern.rule)
    desk.put(made.with_notes(name=f"Soup {digits(seed)}", comments=made.comments))


def paste(desk: Desk, request: Message, job: Job) -> None:
    """Pick up a pattern, to be turned and then placed."""
    rule, pasted = desk.pattern._rule.on(None), uploaded(request)
    if not pasted:
        raise ArgumentError("there are no live cells in that to place")
    if pasted._rule.on(None) != rule:
        message = f"this is a pattern of {pasted.rule}, and here it will run under {rule}"
        warnings.warn(message, HashlifeWarning, stacklevel=1)
    desk.clip = Pattern(_centred(pasted._cells), rule)


def turn_clip(desk: Desk, request: Message, job: Job) -> None:
    desk.clip = _clip(desk).rotate(90)


def flip_clip(desk: Desk, request: Message, job: Job) -> None:
    desk.clip = _clip(desk).flip("y" if request.has("vertically") else "x")


def place_clip(desk: Desk, request: Message, job: Job) -> None:
    cells = _clip(desk).translate(*request.cell("cell"))._cells
    desk.put(replace(desk.pattern, _cells=desk.pattern._cells | cells))


def drop_clip(desk: Desk, request: Message, job: Job) -> None:
    desk.clip = None


def _clip(desk: Desk) -> Pattern:
    if desk.clip is None:
        raise ArgumentError("nothing has been pasted")
    return desk.clip


def _centred(cells: Plane) -> Plane:
    x, y, width, height = cells.box or (0, 0, 0, 0)
    return cells.translate(-x - width // 2, -y - height // 2)
