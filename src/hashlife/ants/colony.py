"""Ants at one step of a run, as the rest of the program sees them.

`first_snapshot` checks what a run starts from. A `Colony` of that can be advanced, and works out
its cells and its highway on demand.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from hashlife.ants import highway, running
from hashlife.ants.ground.roads import Layers
from hashlife.ants.ground.world import World
from hashlife.ants.highway import AntCycle, Highway
from hashlife.ants.rule import AntRule, parse_rule
from hashlife.ants.walk import HEADINGS, Snapshot, Walker
from hashlife.cells.box import Box, Cell, holds
from hashlife.cells.plane import Plane
from hashlife.cells.states import States
from hashlife.configuration import Configuration, check_fits
from hashlife.rules.board import walled_board
from hashlife.support import limits
from hashlife.support.control import UNWATCHED, Control
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError, LimitError
from hashlife.support.text import brief, quoted


class Origin:
    """Step 0 of a run, and the onset of its highway or cycle once known. All its steps share it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.onset: int | None = None


class Colony:
    """A snapshot that remembers where its run began. It never changes."""

    def __init__(self, snapshot: Snapshot, origin: Origin | None = None) -> None:
        self.snapshot = snapshot
        self.origin = origin or Origin(snapshot)

    def advance(self, count: int, control: Control = UNWATCHED) -> Colony:
        return Colony(running.advance(self.snapshot, count, control), self.origin)

    @property
    def positions(self) -> list[tuple[int, int, str]]:
        """Each ant's x, y and heading."""
        return [(x, y, HEADINGS[pose % 4]) for x, y, pose, _ in self.snapshot.walkers]

    @cached_property
    def layers(self) -> Layers:
        """The cells of each colour but 0, in order. A colour that has no cells is left out."""
        return self.snapshot.world.layers()

    def highway(self, control: Control = UNWATCHED) -> Highway | None:
        """The highway that a lone ant is proved to follow for ever, now or a little later."""
        match self._endless_motion:
            case period, displacement if any(displacement):
                return Highway(self._onset(period, control), period, displacement)
        return None

    def cycle(self, control: Control = UNWATCHED) -> AntCycle | None:
        """The same for a lone ant that repeats on the spot."""
        match self._endless_motion:
            case period, (0, 0):
                return AntCycle(self._onset(period, control), period)
        return None

    def _onset(self, period: int, control: Control) -> int:
        if self.origin.onset is None:
            self.origin.onset = highway.onset(self.origin.snapshot, period, control)
        return self.origin.onset

    @cached_property
    def _endless_motion(self) -> tuple[int, Cell] | None:
        return highway.endless_motion(self.snapshot)

    def cells(self, colour: int | None = None) -> Plane:
        """The cells of one colour, or by default of all but colour 0."""
        return Plane.union_of(plane for own, plane in self.layers.items() if colour in (None, own))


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
    states = States(start.states.odd()) if start.rule.has_markings else start.states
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
