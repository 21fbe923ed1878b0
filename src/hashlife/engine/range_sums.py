"""The kernel of a Larger than Life rule."""

from hashlife import _native
from hashlife.rules.rule import Rule


def compiled(rule: Rule, parity: int) -> _native.RangeRule:
    return rule.range_kernel(parity)
