"""Checks the cells, states, boxes and notes that users give to a Pattern."""

from collections.abc import Iterable
from typing import Any

from hashlife.cells.box import Cell
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.formats.document import Notes
from hashlife.support import arguments
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError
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


def as_box(box: Any) -> tuple[Any, Any, Any, Any]:
    try:
        x, y, width, height = box
    except (TypeError, ValueError):
        raise ArgumentError("a box must be four numbers, (x, y, width, height)") from None
    return x, y, width, height
