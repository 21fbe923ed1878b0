"""Runs stacks of boards that are held as arrays, shaped (boards, height, width), of `uint8`.

An array holds the true state of each cell, also under a rule with B0, and beyond a dead edge all is
dead. So one run can go on from another, though an array has no generation.

Under a plain rule, the boards run side by side: see native/engines/stacks/stack.hpp. Otherwise each
becomes a configuration for the usual engines. Importing NumPy is slow, so this is imported only
when used.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from hashlife import _native
from hashlife.cells import arrays
from hashlife.configuration import Configuration
from hashlife.engine.running import advance
from hashlife.rules.board import Board, Side, Topology
from hashlife.rules.families.plain import PlainRule
from hashlife.rules.rule import Rule
from hashlife.support import settings
from hashlife.support.control import Control

Cells = NDArray[np.uint8]

_LARGE_BOARD = 2**22  # cells
_LONG_RUN = 256
"""A long run on a large board gains from the usual engines, which share it among threads and skip
what is empty or regular."""


def advance_stack(boards: Cells, rule: Rule, count: int, ends: Cells, control: Control) -> None:
    """Fill `ends` with the boards that much later. The rule has a board of their size."""
    is_long_and_large = count > _LONG_RUN and boards[0].size >= _LARGE_BOARD
    if _runs_side_by_side(rule) and (rule.has_b0 or not is_long_and_large):
        _run_side_by_side(boards, rule, count, control, ends=ends)
        return
    run = _by_single_steps if _needs_margin(rule) else _later
    for cells, end in zip(_each_board(boards, rule), ends, strict=True):
        end[...] = run(cells, rule, count, control)


def count_stack(boards: Cells, rule: Rule, curves: NDArray[np.int64], control: Control) -> None:
    """Fill each row of `curves` with a board's populations, from generation 0 on."""
    length = curves.shape[1]
    if _runs_side_by_side(rule):
        _run_side_by_side(boards, rule, length - 1, control, curves=curves)
        return
    for cells, curve in zip(_each_board(boards, rule), curves, strict=True):
        for time, (now, period) in enumerate(islice(_generations(cells, rule, control), length)):
            if period:
                curve[time:] = np.resize(curve[time - period : time], length - time)
                break
            curve[time] = np.count_nonzero(now)


def _board_of(rule: Rule) -> Board:
    assert rule.board
    return rule.board


def _runs_side_by_side(rule: Rule) -> bool:
    board = _board_of(rule)
    return rule.is_plain and (board.topology is Topology.PLANE or board.is_unshifted_torus)


def _run_side_by_side(
    boards: Cells,
    rule: Rule,
    count: int,
    control: Control,
    *,
    ends: Cells | None = None,
    curves: NDArray[np.int64] | None = None,
) -> None:
    assert isinstance(rule, PlainRule)
    _native.run_stack(
        boards,
        _board_of(rule).is_unshifted_torus,
        rule.compiled_as_spelled(),
        rule.has_b0,
        count,
        ends,
        curves,
        settings.memory(),
        control.native_run(0),
    )


def _each_board(boards: Cells, rule: Rule) -> Iterator[Cells]:
    for cells in boards:
        yield np.minimum(cells, np.uint8(rule.states - 1))


def _needs_margin(rule: Rule) -> bool:
    """Whether the usual engines must be shown what lies beyond the edges.

    With B0 they take a dead edge for background. They refuse a board that is small for its reach.
    """
    return bool(rule.refusal) or (rule.has_b0 and _board_of(rule).topology is Topology.PLANE)


def _later(cells: Cells, rule: Rule, count: int, control: Control) -> Cells:
    """One board, by the usual engines."""
    board = _board_of(rule)
    # With B0, a configuration has the cells that differ from the background: see PlainRule.
    starts_inverted = rule.keeps_live_background
    ends_inverted = starts_inverted or (rule.has_b0 and count % 2 == 1)
    states = arrays.to_states(cells ^ np.uint8(starts_inverted))
    start = Configuration.of_states(states.translate(*board.corner), rule)
    end = arrays.from_states(advance(start, count, control).states, board.box)
    return end ^ np.uint8(ends_inverted)


def _next(cells: Cells, rule: Rule, control: Control) -> Cells:
    if not _needs_margin(rule):
        return _later(cells, rule, 1, control)
    margin = rule.reach
    if _board_of(rule).topology is Topology.PLANE:
        padded = np.pad(cells, margin)
    else:
        rows, columns = (np.arange(-margin, side + margin) % side for side in cells.shape)
        padded = cells[np.ix_(rows, columns)]
    height, width = padded.shape
    torus = Board(Topology.TORUS, Side(width), Side(height))
    return _later(padded, rule.on(torus), 1, control)[margin:-margin, margin:-margin]


def _generations(cells: Cells, rule: Rule, control: Control) -> Iterator[tuple[Cells, int]]:
    """Each generation, with its period if it is seen to have come back, and otherwise 0."""
    yield cells, 0
    wait = 1
    while True:
        past = cells
        for since in range(1, wait + 1):
            cells = _next(cells, rule, control)
            yield cells, since if np.array_equal(cells, past) else 0
        wait *= 2


def _by_single_steps(cells: Cells, rule: Rule, count: int, control: Control) -> Cells:
    generations = _generations(cells, rule, control)
    now, _ = next(generations)
    while count:
        now, period = next(generations)
        count = (count - 1) % period if period else count - 1
    return now
