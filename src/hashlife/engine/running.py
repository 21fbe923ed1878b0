"""Advances a configuration, on its board or on the plane."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hashlife import _native
from hashlife.configuration import Configuration
from hashlife.engine import statistics
from hashlife.engine.algorithms import patches
from hashlife.engine.protocol import Budget
from hashlife.engine.scheduler import (
    Decision,
    Experience,
    branches_off,
    is_long,
    rounded_for_trunk,
    starts_in_a_patch,
)
from hashlife.rules.rule import check_runnable
from hashlife.support import settings
from hashlife.support.control import UNWATCHED, Control


class _Trunk(NamedTuple):
    """A run in round strides from the generation `origin`, and how far it has got."""

    origin: int
    tip: Configuration


class Series:
    """Runs that each go on from where the last ended, so that the scheduler can learn from them."""

    def __init__(
        self, start: Configuration, setting: str | None = None, every: int | None = None
    ) -> None:
        """`every` is the count that nearly all the runs will have, if there is one."""
        self.now = start
        """The latest generation that is known in full, even if a run has ended in an exception."""
        self._setting = setting
        self._experience: Experience | None = None
        self._trunk: _Trunk | None = None
        self._wants_cache = False
        """Whether the store is to keep all that the last run has left, as within one jump."""
        self._every = every
        self._is_stepping = False
        """Whether the cells have outgrown a patch, and taken a short step since."""

    def advance(self, count: int, control: Control = UNWATCHED) -> Configuration:
        """Go on by `count` generations."""
        if self._is_stepping and self._step(count):
            return self.now
        rule = self.now.rule
        check_runnable(rule)
        setting = self._setting or settings.engine()
        end = self.now.generation + count
        if rule.board is None and starts_in_a_patch(setting, count) and rule.is_plain:
            self.now = patches.run(self.now, count)
            control.reached(self.now.generation)
        if self.now.generation == end or self._step(end - self.now.generation):
            return self.now
        if rule.board is None and branches_off(count):
            self._branch_off(end, setting, control)
        else:
            self._trunk = None
            self._run(self.now, end, setting, control)
        self._wants_cache = is_long(count)
        return self.now

    def _step(self, count: int) -> bool:
        """Go on by a short step if that can be done. If it once fails, it is not tried again."""
        if count != self._every:
            return False
        from hashlife.engine.algorithms import steps

        outlines = None
        if self._is_stepping or steps.runs(self.now, count):
            self.now, outlines = steps.run(self.now, count, 1, 0)
        self._is_stepping = outlines is not None
        if not self._is_stepping:
            self._every = None
        return self._is_stepping

    def _branch_off(self, end: int, setting: str, control: Control) -> None:
        """Reach `end` by way of a round generation, from which the next run can go on.

        Going on from any other would meet each ship and oscillator in new phases and places, for
        which HashLife has no results. The branch is not wasted: the trunk finds it in the cache.
        But other engines would do it twice, so a trunk lasts only while HashLife does everything.
        """
        start = self.now
        others_before = statistics.generations_without_hashlife()
        trunk, self._trunk = self._trunk, None
        if trunk is None:
            origin, fork = start.generation, start
        else:
            origin = trunk.origin
            generation = origin + rounded_for_trunk(end - origin, end - start.generation)
            fork = self._run(trunk.tip, generation, setting, control)
            # The trunk has gone over the last branch, whose generations are to count only once.
            statistics.generations_by_engine["hashlife"] -= start.generation - trunk.tip.generation
        self._run(fork, end, setting, control)
        if statistics.generations_without_hashlife() == others_before:
            self._trunk = _Trunk(origin, fork)

    def _run(self, start: Configuration, end: int, setting: str, control: Control) -> Configuration:
        if start.rule.board is None:
            from hashlife.engine.unbounded import stretches
        else:
            from hashlife.engine.boards.runner import stretches
        if self._wants_cache:
            _native.postpone_trimming()
        self._experience = self._experience or Experience()
        later = start
        for later in stretches(start, end - start.generation, setting, control, self._experience):
            if later.generation > self.now.generation:
                self.now = later
        return later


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
    if count > 0:
        yield start
    if count > 1:
        series = Series(start)
        for _ in range(count - 1):
            yield series.advance(1)
