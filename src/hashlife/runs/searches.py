"""A search as a job, which starts from its checkpoint and saves it as it goes."""

from __future__ import annotations

from pathlib import Path

from hashlife.cells.seeds import Seed
from hashlife.runs.job import Job, read_checkpoint
from hashlife.search import checkpoint as checkpoints
from hashlife.search.plan import AnyPlan, BoxPlan, CandidatePlan, Plan
from hashlife.search.running import Search
from hashlife.search.tally import NOTHING, Tally
from hashlife.support import files
from hashlife.support.errors import ArgumentError
from hashlife.support.text import brief

_WHAT_IS_SEARCHED = {Plan: "random soups", BoxPlan: "a whole box", CandidatePlan: "candidates"}


class SavedSearch:
    """What a checkpoint holds. That is nothing if there is no checkpoint, or no such file yet."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.plan: AnyPlan | None = None
        self._tally = NOTHING
        if path and (text := read_checkpoint(path)):
            self.plan, self._tally = checkpoints.decode(text, path)

    @property
    def seed(self) -> Seed | None:
        return self.plan.seed if isinstance(self.plan, Plan) else None

    def tally_for(self, plan: AnyPlan, soups: int | None = None) -> Tally:
        """The tally to go on from, in a search of at most that many soups."""
        if self.plan is None:
            return NOTHING
        if type(self.plan) is not type(plan):
            saved, wanted = _WHAT_IS_SEARCHED[type(self.plan)], _WHAT_IS_SEARCHED[type(plan)]
            raise self.refusal(f"is of a search of {saved}, not of {wanted}")
        if self.plan != plan:
            raise self.refusal(f"was made with {_differences(self.plan, plan)}")
        if soups is not None and self._tally.soups > soups:
            raise self.refusal(f"already has {brief(self._tally.soups)} soups")
        return self._tally

    def refusal(self, reason: str) -> ArgumentError:
        return ArgumentError(f"{self.path}: this checkpoint {reason}")


class SearchJob(Job):
    """A search, which has started from what was `saved`."""

    run_seconds_per_save_second = 50

    def __init__(self, search: Search, saved: SavedSearch) -> None:
        super().__init__(saved.path)
        self.search = search
        if saved.path and saved.plan:
            if search.work_left:
                files.check_writable(saved.path)
            self.saved = self.done

    @property
    def done(self) -> int:
        return self.search.tally.soups

    def extent(self, done: int) -> str:
        total = "" if self.search.soups is None else f" of {brief(self.search.soups)}"
        return f"{brief(done)}{total} {self.search.noun}s"

    def encode(self) -> bytes:
        return checkpoints.encode(self.search.plan, self.search.tally)


def _differences(saved: AnyPlan, plan: AnyPlan) -> str:
    """The settings in which two plans differ, for a message."""
    return "; ".join(
        f"{name} {'default' if old is None else old}, not {'default' if new is None else new}"
        for name, old, new in zip(plan._fields, saved, plan, strict=True)
        if old != new
    )
