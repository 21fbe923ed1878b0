"""Every request that the page may send, as a call of a command, and how failures get back to it."""

import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from hashlife.reports import page
from hashlife.reports.report import Numerals, Report
from hashlife.support.control import Stopped
from hashlife.support.counts import as_count
from hashlife.support.errors import HashlifeError, HashlifeWarning
from hashlife.support.text import brief, digits, inert, rounded
from hashlife.viewer.activity import Activity
from hashlife.viewer.commands import ants, editing, files, reports, running, selecting
from hashlife.viewer.page import choices, frames, minimap
from hashlife.viewer.page.messages import Message, strings
from hashlife.viewer.workspace import Workspace


class Call(NamedTuple):
    """A request, the workspace that it is for, and its activity."""

    workspace: Workspace
    request: Message
    activity: Activity


Handler = Callable[[Call], Message | None]
WarningRecorder = Callable[[], AbstractContextManager[list[warnings.WarningMessage]]]


def _frame(call: Call) -> Message:
    """A picture. Given a count, this steps first, so that a run takes one request a frame."""
    camera = frames.camera_of(call.request)
    theme = call.request.theme()
    finished = call.request.has("count") and _step_of_run(call)
    reply = frames.frame(call.workspace, call.request, camera, theme, call.activity)
    reply.fields["finished"] = finished
    return reply


def _step_of_run(call: Call) -> bool:
    """Take a step, though not past the end of the run if it has one. Say if that is reached."""
    if call.request.has("until"):
        left = call.request.integer("until") - call.workspace.shown.scene.time
        if 0 < left <= as_count(call.request.text("count")):
            running.step(call.workspace, left, call.activity)
            return True
    _step(call)
    return False


def _step(call: Call) -> None:
    count = as_count(call.request.text("count"))
    running.step(call.workspace, -count if call.request.has("back") else count, call.activity)


def _go_to(call: Call) -> None:
    """Go to a generation or step. A count with a sign is relative to now."""
    text = call.request.text("count").strip()
    if text.startswith("+"):
        running.go_to(call.workspace, as_count(text[1:]), call.activity, relative=True)
    elif text.startswith("-"):
        running.go_to(call.workspace, -as_count(text[1:]), call.activity, relative=True)
    else:
        running.go_to(call.workspace, as_count(text), call.activity)


def _draw(call: Call) -> None:
    state = 0 if call.request.has("erase") else _state(call.request)
    editing.draw(call.workspace, call.request.cells("cells"), state)


def _state(request: Message) -> int:
    return request.integer("state") if request.has("state") else 1


def _seed(request: Message) -> int | None:
    return as_count(request.text("seed")) if request.has("seed") else None


def _state_at(call: Call) -> Message:
    states = call.workspace.document.configuration.states
    return Message({"state": states.state_at(*call.request.cell("cell"))})


def _select(call: Call) -> None:
    selecting.select(call.workspace, call.request.box("box") if call.request.has("box") else None)


def _fill_selection(call: Call) -> None:
    request = call.request
    selecting.fill(call.workspace, request.integer("percent"), _state(request), _seed(request))


def _turn_selection(call: Call) -> None:
    selecting.turn(call.workspace, clockwise=not call.request.has("anticlockwise"))


def _flip_selection(call: Call) -> None:
    selecting.flip(call.workspace, vertically=call.request.has("vertically"))


def _locate(call: Call) -> Message:
    """The cell at the coordinates that the user has typed, which are counts with a sign."""
    texts = (call.request.text(name).strip().replace("\N{MINUS SIGN}", "-") for name in "xy")
    cell = [-as_count(text[1:]) if text.startswith("-") else as_count(text) for text in texts]
    return Message({"cell": strings(cell)})


def _map(call: Call) -> Message:
    scene = call.workspace.shown.scene
    return minimap.picture(scene, call.request.cell("size"), call.request.theme())


def _land(call: Call) -> Message:
    scene = call.workspace.shown.scene
    cell = minimap.landing(scene, call.request.box("box"), call.request.integer("pixel"))
    return Message({"cell": cell and strings(cell)})


def _soup(call: Call) -> None:
    request = call.request
    size = request.integer("width"), request.integer("height")
    editing.soup(call.workspace, size, request.integer("percent"), _seed(request))


def _paste(call: Call) -> None:
    editing.paste(call.workspace, call.request.data, call.request.optional_text("name"))


def _turn_clip(call: Call) -> None:
    editing.turn_clip(call.workspace, clockwise=not call.request.has("anticlockwise"))


def _flip_clip(call: Call) -> None:
    editing.flip_clip(call.workspace, vertically=call.request.has("vertically"))


def _place_clip(call: Call) -> None:
    mode = call.request.optional_text("mode") or "or"
    editing.place_clip(call.workspace, call.request.cell("cell"), mode)


def _ant_rule(call: Call) -> None:
    board = call.request.cell("board") if call.request.has("board") else None
    ants.set_rule(call.workspace, call.request.text("rule"), board)


def _open(call: Call) -> None:
    file_name = call.request.optional_text("name")
    files.open_pattern(call.workspace, call.request.data, file_name, call.activity)


def _turn_to(call: Call) -> None:
    """Open the pattern with that `number`, or else the one that is `by` so many further on."""
    relative = call.request.has("by")
    number = call.request.integer("by") if relative else as_count(call.request.text("number"))
    files.turn_to(call.workspace, number, call.activity, relative=relative)


def _export(call: Call) -> Message:
    workspace, request, activity = call
    format = request.text("format")
    if format in ("png", "svg"):
        file = files.export_picture(workspace, format, request.theme(), activity)
    elif format == "gif":
        count = request.integer("frames") if request.has("frames") else None
        step = as_count(request.text("count"))
        follow = request.has("follow")
        file = files.export_animation(
            workspace, count, step, request.theme(), activity, follow=follow
        )
    else:
        file = files.export_cells(workspace, format, activity, is_saved=request.has("download"))
    return Message({"name": file.name}, file.data)


def _search(call: Call) -> Message:
    request = call.request
    return choices.search(request.text("query"), request.text("kind") or None, request.theme())


def _reply_with(report: Report, numerals: Numerals = brief) -> Message:
    return Message(page.render(report, numerals))


REQUESTS: dict[str, Handler] = {
    "frame": _frame,
    "step": _step,
    "go-to": _go_to,
    "reset": lambda call: running.reset(call.workspace, call.activity),
    "undo": lambda call: running.undo(call.workspace, call.activity),
    "redo": lambda call: running.redo(call.workspace, call.activity),
    "colour": lambda call: running.colour_by_age(
        call.workspace, call.request.has("aged"), call.activity
    ),
    "mode": lambda call: running.switch(call.workspace, to_ants=call.request.has("ants")),
    "draw": _draw,
    "clear": lambda call: editing.clear(call.workspace),
    "rule": lambda call: editing.set_rule(call.workspace, call.request.text("rule")),
    "soup": _soup,
    "paste": _paste,
    "turn-clip": _turn_clip,
    "flip-clip": _flip_clip,
    "place-clip": _place_clip,
    "drop-clip": lambda call: editing.drop_clip(call.workspace),
    "state-at": _state_at,
    "select": _select,
    "select-all": lambda call: selecting.select_all(call.workspace),
    "shrink-selection": lambda call: selecting.shrink(call.workspace),
    "clear-selection": lambda call: selecting.clear(call.workspace),
    "clear-outside": lambda call: selecting.clear_outside(call.workspace),
    "fill-selection": _fill_selection,
    "advance-selection": lambda call: selecting.advance(
        call.workspace, call.activity, outside=call.request.has("outside")
    ),
    "move-selection": lambda call: selecting.move(call.workspace, call.request.cell("by")),
    "turn-selection": _turn_selection,
    "flip-selection": _flip_selection,
    "locate": _locate,
    "map": _map,
    "land": _land,
    "ant-rule": _ant_rule,
    "place-ant": lambda call: ants.place(call.workspace, call.request.cell("cell")),
    "remove-ant": lambda call: ants.remove(call.workspace, call.request.cell("cell")),
    "clear-ants": lambda call: ants.clear(call.workspace),
    "open": _open,
    "turn-to": _turn_to,
    "export": _export,
    "choices": lambda call: choices.lists(),
    "search": _search,
    "details": lambda call: _reply_with(reports.details(call.workspace), digits),
    "lifespan": lambda call: _reply_with(reports.lifespan(call.workspace, call.activity)),
    "identify": lambda call: _reply_with(reports.identify(call.workspace, call.activity)),
    "highway": lambda call: _reply_with(reports.highway(call.workspace, call.activity)),
}


def _all_warnings() -> AbstractContextManager[list[warnings.WarningMessage]]:
    return warnings.catch_warnings(record=True, action="always", category=HashlifeWarning)


def answer(
    handler: Handler,
    workspace: Workspace,
    body: bytes,
    activity: Activity,
    record_warnings: WarningRecorder = _all_warnings,
) -> Message:
    """Carry out a request. The reply tells of any error, cancellation or warnings."""
    with record_warnings() as caught:
        try:
            reply = handler(Call(workspace, Message.decode(body), activity)) or Message()
        except Stopped:
            return Message({"cancelled": True})
        except (HashlifeError, HashlifeWarning) as error:  # a filter can make a warning an error
            return Message({"error": inert(str(error))})
        except MemoryError:
            return Message({"error": "the system has no more memory to give"})
    reply.fields["warnings"] = [inert(str(warning.message)) for warning in caught]
    return reply


def progress_of(activity: Activity) -> dict[str, Any]:
    """What the page shows of a request that is still running."""
    goal = f" of {rounded(activity.total)}" if activity.total else ""
    counted = f"{activity.unit} {rounded(activity.done)}{goal}, " if activity.unit else ""
    return {
        "title": activity.title,
        "detail": f"{counted}{activity.seconds:.0f} s",
        "share": min(activity.done, activity.total) / activity.total if activity.total else None,
        "cancellable": activity.is_cancellable,
    }
