"""Checks what a run starts from, and makes its first snapshot."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from hashlife.ants.road import Layers
from hashlife.ants.rule import AntRule, parse_rule
from hashlife.ants.walk import HEADINGS, Snapshot, Walker
from hashlife.ants.world import World
from hashlife.cells.box import Box, holds
from hashlife.cells.states import States
from hashlife.configuration import Configuration, check_fits, has_markings
from hashlife.rules.board import walled_board
from hashlife.support import limits
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief, quoted


def first_snapshot(
    rule: str,
    ants: Iterable[tuple[int, int, str]],
    size: tuple[int, int] | None,
    start: Configuration | None,
) -> Snapshot:
    """Step 0 of some ants, on a board of that size if any. The states of `start` are colours."""
    if not isinstance(rule, str):
        raise ArgumentError(f"a rule must be text, not {type(rule).__name__}")
    board = None if size is None else _board(size)
    walkers = tuple(_walker(ant, board) for ant in islice(ants, limits.ANTS + 1))
    if not walkers:
        raise ArgumentError("there must be at least one ant")
    if len(walkers) > limits.ANTS:
        raise LimitError(f"there may be at most {limits.ANTS:,} ants")
    parsed = parse_rule(rule)
    layers = {} if start is None else _layers(start, parsed, board)
    return Snapshot(parsed, board, World(layers), walkers, 0)


def _layers(start: Configuration, rule: AntRule, board: Box | None) -> Layers:
    """The colours that a pattern gives. Markings are only for show, so they give none."""
    states = States(start.states.odd()) if has_markings(start.rule) else start.states
    check_fits(states.cells, board and walled_board(board.width, board.height))
    if states.highest >= rule.colours:
        raise ArgumentError(
            f"the start has cells of colour {states.highest}, but the last colour of "
            f"{quoted(str(rule))} is {rule.colours - 1}. Give the ant a rule with more colours"
        )
    return states.layers()


def _board(size: tuple[int, int]) -> Box:
    try:
        width, height = size
    except (TypeError, ValueError):
        raise ArgumentError("a board must be a pair, (width, height)") from None
    width = whole(width, "a board's size")
    height = whole(height, "a board's size")
    if min(width, height) < 1:
        raise ArgumentError("a board must be at least 1 by 1")
    return Box(-(width // 2), -(height // 2), width, height)


def _walker(ant: tuple[int, int, str], board: Box | None) -> Walker:
    try:
        x, y, heading = ant
        pose = list(HEADINGS).index(heading)
    except (TypeError, ValueError):
        raise ArgumentError("an ant must be (x, y, heading), heading N, E, S or W") from None
    x = whole(x, "a coordinate")
    y = whole(y, "a coordinate")
    if max(x.bit_length(), y.bit_length()) > limits.COUNT_EXPONENT:
        raise LimitError(f"an ant's coordinates must be under 2^{limits.COUNT_EXPONENT}")
    if board and not holds(board, x, y):
        raise ArgumentError(
            f"the ant at ({brief(x)}, {brief(y)}) is off the board, which reaches from "
            f"({brief(board.x)}, {brief(board.y)}) to "
            f"({brief(board.x + board.width - 1)}, {brief(board.y + board.height - 1)})"
        )
    return Walker(x, y, pose)
