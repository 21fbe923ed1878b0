"""Advances a configuration, on its board or on the plane."""

from __future__ import annotations

from collections.abc import Iterator

from hashlife.configuration import Configuration
from hashlife.engine.algorithms import patches
from hashlife.engine.protocol import Budget
from hashlife.engine.scheduler import Decision, Races, starts_in_a_patch
from hashlife.rules.rule import check_runnable
from hashlife.support import settings
from hashlife.support.control import UNWATCHED, Control


class Series:
    """Runs that each go on from where the last ended, so that the scheduler can learn from them."""

    def __init__(self, start: Configuration, setting: str | None = None) -> None:
        self.now = start
        """The latest generation that is known in full, even if a run has ended in an exception."""
        self._setting = setting
        self._races: Races = {}

    def advance(self, count: int, control: Control = UNWATCHED) -> Configuration:
        """Go on by `count` generations."""
        rule = self.now.rule
        check_runnable(rule)
        setting = self._setting or settings.engine()
        end = self.now.generation + count
        if rule.board is None and starts_in_a_patch(setting, count) and rule.is_plain:
            self.now = patches.run(self.now, count)
            control.reached(self.now.generation)
        if self.now.generation == end:
            return self.now
        if rule.board is None:
            from hashlife.engine.unbounded import stretches
        else:
            from hashlife.engine.boards.runner import stretches
        for later in stretches(self.now, end - self.now.generation, setting, control, self._races):
            self.now = later
        return self.now


def advance(start: Configuration, count: int, control: Control = UNWATCHED) -> Configuration:
    """The configuration `count` generations later."""
    return Series(start).advance(count, control)


def leap(start: Configuration, count: int, control: Control = UNWATCHED) -> Configuration:
    """Like `advance`, for a count that analysis has chosen and that may be vast.

    The tiles run every generation and might never finish, so they cannot be forced here.
    """
    setting = "auto" if settings.engine() == "tiles" else settings.engine()
    return Series(start, setting).advance(count, control)


def leap_if_regular(start: Configuration, count: int, squares: int) -> Configuration | None:
    """A leap on the plane, or None if HashLife would have to work out over that many squares."""
    from hashlife.engine.algorithms.registry import carry_out, has

    if not has(start.rule, "hashlife"):
        return None
    decision = Decision("hashlife", count, Budget(squares=squares, chaos=0))
    later = carry_out(decision, start, UNWATCHED).end
    return later if later.generation > start.generation else None


def phases(start: Configuration, count: int) -> Iterator[Configuration]:
    """That many generations in a row, of which `start` is the first."""
    series = Series(start)
    for index in range(count):
        yield series.advance(1) if index else start
