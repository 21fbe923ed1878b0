"""History and Super rules, whose further states mark the cells of a two-state rule.

Odd states are live and even ones dead. Only state 6 changes which cells are live: it is never born,
and no live cell beside it survives. docs/reference/rules.md lists the states.
"""

from __future__ import annotations

from functools import cached_property

from hashlife import _native
from hashlife.cells.states import States
from hashlife.rules.families.extended import ExtendedRule
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.rule import Colour, Rule, check_plain
from hashlife.rules.symmetries import HEXAGONAL_SYMMETRIES, SQUARE_SYMMETRIES, Symmetry
from hashlife.support.errors import RuleError

BOUNDARY = 6
"""The state that kills its live neighbours."""

STATES = {"History": 7, "Super": 26}

# These are the colours by which the states are known, from Golly and LifeViewer.
_HISTORY_COLOURS = "000000 00ff00 000080 d8ffd8 ff0000 ffff00 606060"
_SUPER_COLOURS = """
    000000 00ff00 0000a0 ffd8ff ff0000 ffff00 606060 ff69b4 800080 00bfff 004080 40e0d0 008040
    ffffff ff6347 fa8072 db7093 ffa500 f5deb3 00ffff c0c0c0 c0ff80 ffb6c1 00ff7f 010101 ff007f
"""


class MarkedRule(ExtendedRule):
    has_markings = True

    def __str__(self) -> str:
        base = self.base.on(None)
        return f"{'Life' if base == LIFE else base.respelled()}{self.family}{self.board or ''}"

    @cached_property
    def family(self) -> str:
        return "History" if self.states == STATES["History"] else "Super"

    @cached_property
    def colours(self) -> tuple[Colour, ...]:
        codes = _HISTORY_COLOURS if self.states == STATES["History"] else _SUPER_COLOURS
        return tuple((red, green, blue) for red, green, blue in map(bytes.fromhex, codes.split()))

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """A MAP rule may ignore some of the neighbours that the markings heed."""
        kept = HEXAGONAL_SYMMETRIES if self.neighbourhood == "H" else SQUARE_SYMMETRIES
        return tuple(symmetry for symmetry in self.base.symmetries if symmetry in kept)

    @property
    def without_markings(self) -> Rule:
        return self.base

    def state_kernel(self, cells: States) -> _native.StateRule:
        # Under Super no higher state can then ever arise, and History needs fewer planes.
        if self.states == STATES["History"] or cells.highest <= BOUNDARY:
            return self._kernel(_native.StateFamily.HISTORY, STATES["History"])
        return self._kernel(_native.StateFamily.SUPER, self.states)


def extend(base: Rule, family: str) -> MarkedRule:
    """The rule that is spelled as `base` and then "History" or "Super"."""
    check_plain(base, family)
    if base.alternates:
        raise RuleError(f"{family} cannot follow a B0 rule whose background blinks")
    return MarkedRule(base.respelled(), STATES[family])
