"""Bounded boards: the part of a rule string after the colon."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from hashlife.cells.box import Box
from hashlife.cells.plane import Plane
from hashlife.support.errors import RuleError


class Topology(Enum):
    PLANE = "P"
    TORUS = "T"
    KLEIN_BOTTLE = "K"
    CROSS_SURFACE = "C"
    SPHERE = "S"


class Side(NamedTuple):
    """A board's width or height, and how the two edges of that length are joined."""

    size: int
    """The length in cells, where 0 means infinite."""
    twisted: bool = False
    shift: int = 0

    def __str__(self) -> str:
        twist = "*" if self.twisted else ""
        shift = f"{self.shift:+}" if self.shift else ""
        return f"{self.size}{twist}{shift}"


@dataclass(frozen=True)
class Board:
    """A rectangle or a strip of cells, centred on (0, 0), and how its edges are joined."""

    topology: Topology
    across: Side
    down: Side

    def __str__(self) -> str:
        if self.topology is Topology.SPHERE:
            return f":S{self.across}"
        return f":{self.topology.value}{self.across},{self.down}"

    @property
    def width(self) -> int:
        return self.across.size

    @property
    def height(self) -> int:
        return self.down.size

    @property
    def corner(self) -> tuple[int, int]:
        """The top-left cell. An infinite side gives 0."""
        return -(self.width // 2), -(self.height // 2)

    @property
    def box(self) -> Box:
        """The board's cells. An infinite side has a length of 0."""
        return Box(*self.corner, self.width, self.height)

    @property
    def is_unshifted_torus(self) -> bool:
        return self.topology is Topology.TORUS and not (self.across.shift or self.down.shift)

    @property
    def free_axes(self) -> tuple[bool, bool]:
        """Whether cells act the same wherever they are along the x axis, and along the y axis."""
        is_torus = self.topology is Topology.TORUS
        return is_torus or self.width == 0, is_torus or self.height == 0

    def area_around(self, cells: Plane) -> Box:
        """The board's box, with any infinite side made just long enough to hold the cells."""
        x, y, width, height = self.box
        if width == 0:
            x, width = cells.x, cells.side
        if height == 0:
            y, height = cells.y, cells.side
        return Box(x, y, width, height)

    def cell_at(self, i: int, j: int) -> tuple[int, int] | None:
        """The cell that a place just off a finite board stands for. (0, 0) is the corner."""
        width, height = self.width, self.height
        # Each of these is -1 before the board, 1 beyond it, and otherwise 0.
        past_side = i // width
        past_end = j // height
        if self.topology is Topology.PLANE:
            return None
        if self.topology is Topology.SPHERE:
            i, j = i - past_side, j - past_end
            return (i, j) if past_side and past_end else (j, i)
        both = self.topology is Topology.CROSS_SURFACE
        if past_end:
            twisted = both or self.across.twisted
            i = width - 1 - self.across.shift - i if twisted else i + past_end * self.across.shift
        if past_side:
            twisted = both or self.down.twisted
            j = height - 1 - self.down.shift - j if twisted else j + past_side * self.down.shift
        return i % width, j % height


def make_board(topology: Topology, across: Side, down: Side | None = None) -> Board | None:
    """The board in its one canonical form, or None if it is the unbounded plane."""
    if down is None:
        down = Side(across.size)
    if topology is Topology.KLEIN_BOTTLE and not across.twisted:
        down = down._replace(twisted=True)
    _check(topology, across, down)
    if across.size == down.size == 0:
        return None
    return Board(topology, _with_least_shift(across), _with_least_shift(down))


def walled_board(width: int, height: int) -> Board | None:
    """A board whose edges are dead."""
    return make_board(Topology.PLANE, Side(width), Side(height))


def _with_least_shift(side: Side) -> Side:
    if not side.shift:
        return side
    least = abs(side.shift) % side.size
    if side.twisted:
        # As in Golly, a twisted side of even length is shifted by 1 or 0, and an odd one never.
        return side._replace(shift=int(least > 0 and side.size % 2 == 0))
    return side._replace(shift=least if side.shift > 0 else -least)


def _check(topology: Topology, across: Side, down: Side) -> None:
    sides = (across, down)
    shifted = [side for side in sides if side.shift]
    infinite = any(side.size == 0 for side in sides)
    if infinite and topology not in (Topology.PLANE, Topology.TORUS):
        raise RuleError("only a plane (P) or a torus (T) can have a side of 0, meaning infinite")
    if topology is Topology.SPHERE and across.size != down.size:
        raise RuleError("a sphere (S) must be square")
    if across.twisted + down.twisted != (topology is Topology.KLEIN_BOTTLE):
        raise RuleError("only a Klein bottle (K) has a '*', on one of its sides")
    if not shifted:
        return
    if len(shifted) > 1:
        raise RuleError("only one side can have a shift")
    if topology is Topology.KLEIN_BOTTLE:
        if not shifted[0].twisted:
            raise RuleError("a Klein bottle can have a shift only on its twisted side")
    elif topology is not Topology.TORUS or infinite:
        raise RuleError("only a finite torus (T) or a Klein bottle (K) can have a shift")


def board_from_tree(tree: Any) -> Board | None:
    """The board that was parsed by formats/rule.lark."""
    topology, *sides = tree.children
    return make_board(Topology(str(topology).upper()), *map(_side, sides))


def _side(tree: Any) -> Side:
    size, twist, shift = tree.children
    return Side(int(size), bool(twist), int(shift or 0))
