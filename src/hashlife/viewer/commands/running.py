"""Commands that move through time, or choose what is shown."""

from hashlife.viewer.job import Job
from hashlife.viewer.workspace import Workspace


def step(workspace: Workspace, count: int, job: Job) -> None:
    """Go on by `count`, or back if it is negative, though no further back than the start."""
    workspace.shown.step(count, job)


def go_to(workspace: Workspace, time: int, job: Job, *, relative: bool = False) -> None:
    """Go to a generation or step, which if `relative` is counted from the present one."""
    timeline = workspace.shown
    timeline.go_to(timeline.scene.time + time if relative else time, job)


def reset(workspace: Workspace, job: Job) -> None:
    """Go back to where the pattern was loaded or last edited."""
    go_to(workspace, workspace.shown.start.time, job)


def undo(workspace: Workspace, job: Job) -> None:
    """Take back the last change. What was pasted is dropped, since the rule may change too."""
    workspace.shown.undo(job)
    workspace.clip = None


def redo(workspace: Workspace, job: Job) -> None:
    workspace.shown.redo(job)
    workspace.clip = None


def colour_by_age(workspace: Workspace, aged: bool, job: Job) -> None:
    workspace.life.colour_by_age(aged, job)


def switch(workspace: Workspace, *, to_ants: bool) -> None:
    """Show the ants or the pattern. Whatever was pasted and not placed is dropped."""
    workspace.shown = workspace.ants if to_ants else workspace.life
    workspace.clip = None
