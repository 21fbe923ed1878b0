"""Commands that move through time."""

from hashlife.count import as_count
from hashlife.gui.desk import Desk
from hashlife.gui.messages import Message
from hashlife.gui.worker import Job


def step(desk: Desk, request: Message, job: Job) -> None:
    count = as_count(request.text("count"))
    desk.shown.step(-count if request.has("back") else count, job)


def go_to(desk: Desk, request: Message, job: Job) -> None:
    """A count with a sign is relative to now."""
    text, now = request.text("count").strip(), desk.shown.scene.time
    if text.startswith("+"):
        time = now + as_count(text[1:])
    elif text.startswith("-"):
        time = now - as_count(text[1:])
    else:
        time = as_count(text)
    desk.shown.go_to(time, job)


def reset(desk: Desk, request: Message, job: Job) -> None:
    desk.shown.go_to(desk.shown.start.time, job)


def undo(desk: Desk, request: Message, job: Job) -> None:
    desk.shown.undo()


def redo(desk: Desk, request: Message, job: Job) -> None:
    desk.shown.redo()


def colour(desk: Desk, request: Message, job: Job) -> None:
    desk.life.colour_by_age(request.has("aged"))


def mode(desk: Desk, request: Message, job: Job) -> None:
    desk.shown, desk.clip = desk.ants if request.has("ants") else desk.life, None
