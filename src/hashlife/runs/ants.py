"""A run of ants that can be kept at any moment, and taken up again."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

from hashlife.ants import running
from hashlife.ants.colony import Colony
from hashlife.ants.jumps.simulation import Mark, Simulation
from hashlife.ants.walk import Snapshot
from hashlife.runs.job import Job, read_checkpoint, refusal
from hashlife.runs.signals import signals_delayed
from hashlife.support.control import UNWATCHED, Control
from hashlife.support.text import brief, quoted

# An error may come in the middle of a step, and then what is kept is the latest mark. Marks are
# spaced so as to take about a hundredth of the run.
_LEAST_SECONDS_BETWEEN_MARKS = 1.0
_RUN_SECONDS_PER_MARK_SECOND = 100
_SECONDS_TO_COPY_A_TILE = 30e-6


class AntRun(Job):
    """The `count` steps that follow `start`."""

    run_seconds_per_save_second = 60

    def __init__(self, start: Colony, count: int, checkpoint: Path | None) -> None:
        super().__init__(checkpoint)
        self._start = start
        self._end = start.snapshot.steps + count
        self._stages = {start.snapshot.steps: start.snapshot}
        """The start and what `reach` has given or may give, by step."""
        self._latest = Mark(start.snapshot)
        self._last_mark_time = perf_counter()
        self._mark_seconds = 0.0
        self._was_nearly_full = False
        self._resumed: list[Snapshot] = []
        if checkpoint and (text := read_checkpoint(checkpoint)):
            self._resumed = self._read(checkpoint, text)
            self._latest = Mark(self._resumed[-1])
            self.saved = self.done

    @property
    def done(self) -> int:
        return self._latest.steps

    def extent(self, done: int) -> str:
        return f"step {brief(done)} of {brief(self._end)}"

    def encode(self) -> bytes:
        from hashlife.ants import checkpoint

        snapshots = self._stages | {self.done: self._latest.snapshot()}
        return checkpoint.encode([snapshots[step] for step in sorted(snapshots)])

    def reach(self, count: int, control: Control = UNWATCHED) -> Colony:
        """The ants `count` steps after the start. Checkpoints keep this stage from now on."""
        step = self._start.snapshot.steps + count
        known = (*self._stages.values(), *self._resumed)
        nearest = max((one for one in known if one.steps <= step), key=lambda one: one.steps)
        with signals_delayed() as let_signal_in:
            between_looks = partial(self._between_looks, let_signal_in, control)
            later = running.advance(nearest, step - nearest.steps, between_looks=between_looks)
            self._stages[step] = later
            self._note(Mark(later))
        self.save_if_due()
        return Colony(later, self._start.origin)

    def _between_looks(
        self, let_signal_in: Callable[[], None], control: Control, run: Simulation
    ) -> None:
        """Give the user a chance to stop the run here, where it can be kept exactly."""
        try:
            let_signal_in()
            control.reached(run.walk.steps)
        except BaseException:
            self._note(run.mark())
            raise
        if self._is_mark_due(run):
            began = perf_counter()
            self._was_nearly_full = run.is_nearly_full
            self._note(run.mark())
            self._mark_seconds = perf_counter() - began
            self.save_if_due()
            self._last_mark_time = perf_counter()

    def _is_mark_due(self, run: Simulation) -> bool:
        if self.checkpoint and self.is_save_due() and run.walk.steps > self.done:
            return True
        if run.is_nearly_full and not self._was_nearly_full:
            return True
        cost = self._mark_seconds + run.written_tiles * _SECONDS_TO_COPY_A_TILE
        pause = max(_RUN_SECONDS_PER_MARK_SECOND * cost, _LEAST_SECONDS_BETWEEN_MARKS)
        return perf_counter() - self._last_mark_time >= pause

    def _note(self, mark: Mark) -> None:
        if mark.steps > self.done:
            self._latest = mark

    def _read(self, path: Path, text: str) -> list[Snapshot]:
        """The snapshots in a checkpoint, which must be of this run."""
        from hashlife.ants import checkpoint

        try:
            snapshots = checkpoint.decode(text)
        except checkpoint.UnusableError as error:
            raise refusal(path, str(error)) from None
        if difference := _difference(snapshots[0], self._start):
            raise refusal(path, f"this checkpoint was made {difference}")
        if snapshots[-1].steps > self._end:
            reached = brief(snapshots[-1].steps)
            raise refusal(path, f"this checkpoint is at step {reached}, past {brief(self._end)}")
        return snapshots


def _difference(saved: Snapshot, start: Colony) -> str | None:
    """How the start of a checkpoint's run is not this one, in words."""
    rule, board, _, walkers, steps = start.snapshot
    if saved.rule != rule:
        return f"under the rule {quoted(str(saved.rule))}, not {quoted(str(rule))}"
    if saved.board != board:
        return "with another board"
    if (saved.walkers, saved.steps) != (walkers, steps):
        return "from other ants, or from another step"
    if saved.world.layers() != start.layers:
        return "from other cells"
    return None
