"""HashLife on the unbounded plane."""

from functools import lru_cache

from hashlife import _native
from hashlife.plane import Plane, level_for
from hashlife.rule import Rule


@lru_cache(maxsize=64)
def compiled(rule: Rule, parity: int) -> _native.Rule:
    """The rule as the kernels run it from a generation of that parity."""
    return _native.Rule(rule.transitions[parity], rule.transitions[1 - parity])


def advance(cells: Plane, rule: _native.Rule, count: int, run: _native.Run) -> Plane:
    if count == 0:
        return cells
    # The result is the middle half of the padded square. With the cells in its middle quarter,
    # they can spread an eighth of its side, at one cell a generation, and still be in the result.
    level = level_for(max(4 * cells.side, 8 * count))
    middle = _native.evolve_middle(_native.pad(cells.tree, level), rule, count, run)
    margin = ((1 << middle.level) - cells.side) // 2
    return Plane(middle, cells.x - margin, cells.y - margin).trim()
