"""The public functions that run many boards at once, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from hashlife.cells.arrays import as_bytes, as_stack
from hashlife.engine.stacks import Cells, advance_stack, count_stack
from hashlife.rules.board import Board, Side, Topology
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.parsing import runnable_rule
from hashlife.rules.rule import Rule
from hashlife.support import arguments, settings
from hashlife.support.control import UNWATCHED
from hashlife.support.counts import as_count
from hashlife.support.errors import ArgumentError, MemoryLimitError
from hashlife.support.text import brief, quoted

_CELLS_FOR_A_THREAD = 2**23
"""Boards are converted to bytes in batches, of about this many cells for each thread."""
_COPIES_OF_A_BATCH = 4


def advance_arrays(
    arrays: ArrayLike, count: SupportsIndex | str, rule: str = str(LIFE), *, wrap: bool = False
) -> NDArray[Any]:
    """Boards shaped (..., height, width), `count` generations later, in the same shape and type.

    Their edges are dead, or with `wrap` are joined as a torus. A cell is live where it is not zero.
    Under a rule with more than two states, that is its state. The count may be of any size, since a
    board that repeats is not run any further.

    `arrays` is anything that NumPy can view as numbers or booleans, and is never changed. It may be
    one board, or empty, or not contiguous. Its type must be able to hold the rule's states. In
    place of `wrap`, the rule may bring a board of the arrays' size, such as "B3/S23:K32*,32".

    Rules with two states and a reach of 1 are the fast ones: their boards run side by side on every
    core. Under any other, the boards run one at a time.

    An array holds the true cells, and beyond a dead edge all is dead. Under a B0 rule that differs
    from a `Pattern`, which holds the cells that are unlike the background.

    A stack is run a batch at a time, so it may be larger than the memory limit. A single board must
    fit, or else the call raises `MemoryLimitError`.
    """
    stack, generations, parsed = _checked(arrays, count, rule, wrap)
    if not _can_hold(stack.dtype, parsed.states - 1):
        raise ArgumentError(
            f"an array of {stack.dtype} cannot hold the {parsed.states} states of {quoted(rule)}. "
            "Convert it with astype('uint8')"
        )
    result = _new_array(stack.shape, stack.dtype)
    for place, boards in _batches(stack, parsed):
        ends = result.reshape(-1, *stack.shape[-2:])[place]
        if ends.itemsize == 1:
            advance_stack(boards, parsed, generations, ends.view(np.uint8), UNWATCHED)
        else:
            advance_stack(boards, parsed, generations, boards, UNWATCHED)
            ends[...] = boards
    return result


def population_curves(
    arrays: ArrayLike, count: SupportsIndex | str, rule: str = str(LIFE), *, wrap: bool = False
) -> NDArray[np.int64]:
    """Each board's population in the generations from 0 to `count`, shaped (..., count + 1).

    The arguments are those of `advance_arrays`. The result must fit in the memory limit.
    """
    stack, generations, parsed = _checked(arrays, count, rule, wrap)
    shape = (*stack.shape[:-2], generations + 1)
    populations = max(prod(shape), generations + 1)
    if populations * np.dtype(np.int64).itemsize > settings.memory():
        raise MemoryLimitError(
            f"{brief(populations)} populations do not fit in the memory limit of "
            f"{settings.memory() / 2**20:,.0f} MiB. Ask for fewer boards or generations at a time"
        )
    result = _new_array(shape, np.int64)
    for place, boards in _batches(stack, parsed):
        count_stack(boards, parsed, result.reshape(-1, generations + 1)[place], UNWATCHED)
    return result


def _checked(
    arrays: ArrayLike, count: SupportsIndex | str, rule: str, wrap: bool
) -> tuple[NDArray[Any], int, Rule]:
    """The boards, the count, and the rule on a board of their size."""
    stack = as_stack(arrays)
    height, width = stack.shape[-2:]
    parsed = runnable_rule(rule)
    wraps = arguments.flag(wrap, "wrap")
    board = parsed.board
    if board is None:
        if stack.size:
            topology = Topology.TORUS if wraps else Topology.PLANE
            parsed = parsed.on(Board(topology, Side(width), Side(height)))
    elif (board.width, board.height) != (width, height):
        raise ArgumentError(
            f"the arrays are {width:,} wide and {height:,} high, which is not the board of "
            f"{quoted(rule)}. Leave the board out of the rule"
        )
    elif wraps and not board.is_unshifted_torus:
        raise ArgumentError(f"wrap=True asks for a plain torus, but the rule is {quoted(rule)}")
    return stack, as_count(count), parsed


def _can_hold(dtype: np.dtype[Any], state: int) -> bool:
    return bool(np.array(state).astype(dtype) == state)


def _new_array(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    try:
        return np.zeros(shape, dtype)
    except MemoryError:
        raise MemoryLimitError("the system has no memory to give for the result") from None


def _batches(stack: NDArray[Any], rule: Rule) -> Iterator[tuple[slice, Cells]]:
    """The boards in order, a few at a time, as contiguous bytes. Wider types are always copied."""
    if stack.size == 0:
        return
    *leading, height, width = stack.shape
    affordable = settings.memory() // (_COPIES_OF_A_BATCH * stack.itemsize)
    cells = min(_CELLS_FOR_A_THREAD * settings.threads(), affordable)
    length = max(cells // (height * width), 1)
    total = prod(leading)
    for first in range(0, total, length):
        place = slice(first, min(first + length, total))
        if len(leading) <= 1 or stack.flags.c_contiguous:
            boards = stack.reshape(total, height, width)[place]
        else:
            # To reshape this would be to copy it whole.
            boards = stack[np.unravel_index(np.arange(place.start, place.stop), leading)]
        yield place, np.ascontiguousarray(as_bytes(boards, rule.states))
