"""Finds the fate of a soup, with only the tests that are worth making on each of millions.

A search's checkpoints hold counts of these fates, so the fate that a soup gets must never change.
"""

from __future__ import annotations

from hashlife.analysis.fate.run import LEAST_LARGE_STRETCH, LONG_SERIES, Fate, Look, Run
from hashlife.configuration import Configuration


class SoupFateFinder:
    """Finds out whether a soup settles or grows. Its `history` records the run."""

    def __init__(
        self, start: Configuration, limit: int | None, *, most_cells: int | None = None
    ) -> None:
        self._run = Run(start, limit, most_cells=most_cells)
        self.history = self._run.history

    @property
    def is_too_large(self) -> bool:
        return self._run.is_too_large

    def find(self) -> Fate | None:
        """The ash that the cells are from now on, or their growth, which is not proved."""
        return self._run.until_explained(self._look_further)

    def _look_further(self) -> Look:
        run = self._run
        stretch = run.stretch_length()
        if run.must_jump(stretch):
            run.jump_by(2 * stretch)
            stretch = min(stretch // 8, LONG_SERIES) + LEAST_LARGE_STRETCH
        is_calm = run.watch(stretch)
        if run.is_too_large:
            return Look(None, is_calm)
        return Look(run.explain(is_calm, prove_growth=False), is_calm)
