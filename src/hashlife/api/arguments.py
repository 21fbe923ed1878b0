"""Checks the cells, states, boxes, notes and lists of things that users give."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from hashlife.cells.box import Box, Cell
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.formats.document import Notes
from hashlife.support import arguments, limits
from hashlife.support.arguments import Item
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief


def as_notes(name: str | None, author: str | None, comments: Iterable[str] | None) -> Notes:
    if comments is None:
        comments = ()
    lines = [comments] if isinstance(comments, str) else arguments.items(comments, "the comments")
    return Notes(
        arguments.optional_text(name, "a name"),
        arguments.optional_text(author, "an author"),
        tuple(arguments.text(line, "a comment") for line in lines),
    )


def as_cell(cell: Any) -> Cell:
    try:
        x, y = cell
    except (TypeError, ValueError):
        raise ArgumentError("a cell must be a pair, (x, y)") from None
    if type(x) is int and type(y) is int:
        return x, y
    return whole(x, "a coordinate"), whole(y, "a coordinate")


def as_states(cells: Iterable[Any], states: int) -> States:
    """Cells that are each (x, y) or (x, y, state), under a rule with that many states."""
    listed = list(cells)
    try:
        pairs = [as_cell(cell) for cell in listed]
    except ArgumentError:
        return States.of(_as_cell_with_state(cell, states) for cell in listed)
    return States(Plane.of(pairs))


def _as_cell_with_state(cell: Any, states: int) -> tuple[int, int, int]:
    try:
        x, y, state = (*cell, 1) if len(cell) == 2 else cell
    except (TypeError, ValueError):
        raise ArgumentError("a cell must be a pair, (x, y), or (x, y, state)") from None
    return *as_cell((x, y)), as_state(state, states, lowest=0)


def as_state(value: int, states: int, lowest: int) -> int:
    state = whole(value, "a state")
    if not lowest <= state < states:
        raise ArgumentError(f"a state must be from {lowest} to {states - 1}, not {brief(state)}")
    return state


def as_box(box: Any) -> Box:
    try:
        x, y, width, height = box
    except (TypeError, ValueError):
        raise ArgumentError("a box must be four numbers, (x, y, width, height)") from None
    checked = Box(*(whole(value, "a position or size") for value in (x, y, width, height)))
    if checked.width < 0 or checked.height < 0:
        raise ArgumentError("a width or height cannot be negative")
    return checked


def listed(things: Iterable[Item], verb: str) -> list[Item]:
    """The things to draw or plot. They may come from an endless iterator, which is refused."""
    found = list(islice(arguments.items(things, f"the things to {verb}"), limits.COMPARED + 1))
    if not found:
        raise ArgumentError(f"there is nothing to {verb}: the list is empty")
    if len(found) > limits.COMPARED:
        raise LimitError(f"one picture or plot may hold at most {limits.COMPARED:,} patterns")
    return found


def as_titles(titles: Iterable[str], count: int) -> list[str]:
    """One title for each of `count` things. A lone title need not be in a list."""
    given = [titles] if isinstance(titles, str) else arguments.items(titles, "the titles")
    found = [arguments.text(title, "a title") for title in islice(given, count + 1)]
    if len(found) != count:
        raise ArgumentError(f"there must be as many titles as patterns, which is {count:,}")
    return found
