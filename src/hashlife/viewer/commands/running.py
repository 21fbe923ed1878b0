"""Commands that move through time, or choose what is shown."""

from hashlife.viewer.activity import Activity
from hashlife.viewer.workspace import Workspace


def step(workspace: Workspace, count: int, activity: Activity) -> None:
    """Go on by `count`, or back if it is negative, though no further back than the start."""
    workspace.shown.step(count, activity)


def go_to(workspace: Workspace, time: int, activity: Activity, *, relative: bool = False) -> None:
    """Go to a generation or step, which if `relative` is counted from the present one."""
    timeline = workspace.shown
    timeline.go_to(timeline.scene.time + time if relative else time, activity)


def reset(workspace: Workspace, activity: Activity) -> None:
    """Go back to where the pattern was loaded or last edited."""
    go_to(workspace, workspace.shown.start.time, activity)


def undo(workspace: Workspace, activity: Activity) -> None:
    """Take back the last change. What was pasted is dropped, since the rule may change too."""
    workspace.shown.undo(activity)
    workspace.clip = None


def redo(workspace: Workspace, activity: Activity) -> None:
    workspace.shown.redo(activity)
    workspace.clip = None


def colour_by_age(workspace: Workspace, aged: bool, activity: Activity) -> None:
    workspace.life.colour_by_age(aged, activity)


def switch(workspace: Workspace, *, to_ants: bool) -> None:
    """Show the ants or the pattern. Whatever was pasted and not placed is dropped."""
    workspace.shown = workspace.ants if to_ants else workspace.life
    workspace.clip = None
