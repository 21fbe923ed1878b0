"""Runs a board for a stride, at a cost that follows the activity on it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter

from hashlife.cells.box import Box
from hashlife.configuration import Configuration
from hashlife.engine import unbounded
from hashlife.engine.algorithms.registry import carry_out, fits, has
from hashlife.engine.boards import tiling
from hashlife.engine.scheduler import Decision, Experience
from hashlife.rules.board import Board
from hashlife.support.control import Control, Part
from hashlife.support.errors import MemoryLimitError

_LEAST_MARGIN = 64
"""With less than this around a board, making the copies takes longer than running them."""


def longest_stride(start: Configuration) -> int | None:
    """The longest stride that is exact and worth taking, if there is a longest.

    On a finite board, strides of one length come round to an earlier state, which ends the run.
    """
    board = start.rule.board
    assert board
    is_walled = fits("walled", start)
    if not is_walled and not tiling.copies_stay_alike(start.rule):
        return max(free_generations(start), 1)
    if not (board.width and board.height):
        return None
    if not has(start.rule, "hashlife"):
        # Every copy around the board is then run cell by cell, so their margin must be narrow.
        margin = max(min(board.width, board.height) // 16, _LEAST_MARGIN)
        return max(margin // start.rule.reach, 1)
    side = max(board.width, board.height)
    return 1 << (4 * side).bit_length() if is_walled else side


def take_stride(
    start: Configuration,
    decision: Decision,
    setting: str,
    control: Control,
    experience: Experience,
) -> Iterator[Configuration]:
    """The generations that become known in full. A stride that is over its budget gives none."""
    if decision.budget.seconds == math.inf:
        yield from _stride(start, decision.generations, setting, control, experience)
        return
    deadline = perf_counter() + decision.budget.seconds
    end = start.generation + decision.generations

    part = Part(control, start.generation, lambda now: now < end and perf_counter() > deadline)
    stride = _stride(start, decision.generations, setting, part, experience)
    with suppress(MemoryLimitError):
        if known := part.attempt(lambda: list(stride)):
            yield known[-1]


def _stride(
    start: Configuration, count: int, setting: str, control: Control, experience: Experience
) -> Iterator[Configuration]:
    board = start.rule.board
    assert board
    if count <= free_generations(start):
        yield from unbounded.stretches(start, count, setting, control, experience)
        return
    if fits("walled", start):
        yield carry_out(Decision("walled", count), start, control).end
        return

    margin = count * start.rule.reach
    if margin > min(side for side in (board.width, board.height) if side):
        setting = "hashlife"  # there are many copies, and only HashLife runs them as one
    copies = start.with_states(start.states.map(lambda plane: tiling.tiled(plane, board, margin)))
    for later in unbounded.stretches(copies, count, setting, control, experience):
        if done := later.generation - start.generation:
            yield start.with_states(later.states.crop(board.area_around(later.cells)), after=done)


def free_generations(start: Configuration) -> int:
    """For how long the cells cannot reach an edge."""
    assert start.rule.board
    assert start.cells.box
    return _gap_to_edge(start.cells.box, start.rule.board) // start.rule.reach


def _gap_to_edge(box: Box, board: Board) -> int:
    """The fewest empty rows or columns between a box and an edge of the board."""
    left, top = board.corner
    gaps = []
    if board.width:
        gaps += [box.x - left, left + board.width - box.x - box.width]
    if board.height:
        gaps += [box.y - top, top + board.height - box.y - box.height]
    return min(gaps)
