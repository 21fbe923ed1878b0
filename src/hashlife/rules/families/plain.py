"""What the rules of two states and a reach of 1 share: each is a table of 512 next states."""

from __future__ import annotations

from functools import cached_property, lru_cache

from hashlife import _native
from hashlife.rules.rule import Rule


class PlainRule(Rule):
    """A base class for the rules that the two-state kernel runs."""

    is_plain = True

    def spelled_table(self) -> bytes:
        """The next states as the rule is spelled, whatever becomes of the background."""
        raise NotImplementedError

    @cached_property
    def keeps_live_background(self) -> bool:
        return self.has_b0 and bool(self.spelled_table()[-1])

    @cached_property
    def alternates(self) -> bool:
        return self.table(0) != self.table(1)

    def table(self, parity: int) -> bytes:
        return self._tables[parity]

    def compiled(self, parity: int) -> _native.Rule:
        return _compiled(self._tables[parity], self._tables[1 - parity])

    def compiled_as_spelled(self) -> _native.Rule:
        """The kernel for true states. With B0 it gives the opposite of each, as a kernel must."""
        table = self.table(0)[::-1] if self.keeps_live_background else self.table(0)
        return _compiled(table, table)

    @cached_property
    def _tables(self) -> tuple[bytes, bytes]:
        return _tables_of(self.on(None))


_compiled = lru_cache(maxsize=64)(_native.Rule)


@lru_cache(maxsize=256)
def _tables_of(rule: PlainRule) -> tuple[bytes, bytes]:
    """The tables that the stored cells follow at even and at odd generations.

    With B0 the empty background comes alive. As in Golly, the stored cells are then those that
    differ from the background, which keeps them finite. If the background stays alive, it is
    taken to have been so from the start; otherwise it is alive at odd generations.
    """
    table = rule.spelled_table()
    background_is_born = table[0]
    background_survives = table[-1]
    if not background_is_born:
        return table, table
    # Negating a table inverts the states that it gives, and reversing it those that it reads.
    negated = bytes(1 - state for state in table)
    if background_survives:
        return negated[::-1], negated[::-1]
    return negated, table[::-1]
