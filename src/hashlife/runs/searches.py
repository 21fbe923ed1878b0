"""A search of soups as a job, which starts from its checkpoint and saves it as it goes."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from hashlife.cells.seeds import Seed
from hashlife.runs.job import Job, read_checkpoint
from hashlife.search import checkpoint as checkpoints
from hashlife.search.plan import Plan
from hashlife.search.running import Search
from hashlife.support import files
from hashlife.support.errors import ArgumentError
from hashlife.support.text import brief


class SearchJob(Job):
    """The first `soups` soups of the plan that `plan_for` makes from the checkpoint's seed."""

    run_seconds_per_save_second = 50

    def __init__(
        self, plan_for: Callable[[Seed | None], Plan], soups: int, checkpoint: Path | None
    ) -> None:
        super().__init__(checkpoint)
        text = None if checkpoint is None else read_checkpoint(checkpoint)
        if checkpoint is None or text is None:
            self.search = Search(plan_for(None), soups)
            return
        saved_plan, tally = checkpoints.decode(text, checkpoint)
        plan = plan_for(saved_plan.seed)
        if saved_plan != plan:
            differences = _differences(saved_plan, plan)
            raise ArgumentError(f"{checkpoint}: this checkpoint was made with {differences}")
        if tally.soups > soups:
            raise ArgumentError(
                f"{checkpoint}: this checkpoint already has {brief(tally.soups)} soups"
            )
        if tally.soups < soups:
            files.check_writable(checkpoint)
        self.search = Search(plan, soups, tally)
        self.saved = self.done

    @property
    def done(self) -> int:
        return self.search.tally.soups

    def extent(self, done: int) -> str:
        return f"{brief(done)} of {brief(self.search.soups)} soups"

    def encode(self) -> bytes:
        return checkpoints.encode(self.search.plan, self.search.tally)


def _differences(saved: Plan, plan: Plan) -> str:
    """The settings in which two plans differ, for a message."""
    return "; ".join(
        f"{name} {'default' if old is None else old}, not {'default' if new is None else new}"
        for name, old, new in zip(Plan._fields, saved, plan, strict=True)
        if old != new
    )
