"""Progress through a run that is made of shorter ones."""

from hashlife.engine.clock import Progress


def offset(progress: Progress | None, done: int) -> Progress | None:
    """For a run that starts when `done` generations are over."""
    return progress and (lambda more: progress(done + more))
