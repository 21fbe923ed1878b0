"""The kernel's side of the widget. static/widget.js is the browser's.

Each request runs on a thread of its own, one after another, so that the kernel stays free to run
cells, to say how far a request has got, and to cancel it.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import anywidget
import traitlets

from hashlife.render.picture import notebook_png
from hashlife.render.scenes.scene import Scene
from hashlife.render.themes import ThemeName
from hashlife.support import limits
from hashlife.support.errors import HashlifeError
from hashlife.support.text import digits
from hashlife.viewer.activity import Activity
from hashlife.viewer.notebook import bundle, thread_warnings
from hashlife.viewer.page.messages import Message
from hashlife.viewer.page.requests import REQUESTS, Call, answer, progress_of
from hashlife.viewer.workspace import Workspace


class Opening(NamedTuple):
    """How the page is set when it first appears."""

    height: int
    theme: ThemeName | None = None
    """None is the notebook's own."""
    step: int = 1
    pace: float = 30
    """Steps a second."""
    running: bool = False
    following: bool = False
    until: int | None = None
    """The time at which the run pauses by itself."""

    def for_page(self) -> dict[str, Any]:
        """These settings under the names of page/static/core/state.js."""
        settings = {
            "step": digits(self.step),
            "pace": self.pace,
            "running": self.running,
            "following": self.following,
            "until": None if self.until is None else digits(self.until),
        }
        return settings | ({"theme": self.theme} if self.theme else {})


class PageWidget(anywidget.AnyWidget):
    """The GUI's page, on a workspace of its own."""

    _esm = bundle.read("widget.js")
    _page = traitlets.Unicode().tag(sync=True)
    _height = traitlets.Int().tag(sync=True)
    _opening = traitlets.Dict().tag(sync=True)
    _upload_limit = traitlets.Int(limits.NOTEBOOK_UPLOAD_BYTES).tag(sync=True)
    _replacements = traitlets.Int().tag(sync=True)
    """How often the program has replaced the pattern. A request says how many it knew of."""

    def __init__(self, scene: Scene, opening: Opening) -> None:
        super().__init__(_page=bundle.page(), _height=opening.height, _opening=opening.for_page())
        self._workspace = Workspace(scene)
        self._turn = threading.Lock()
        """Held by whoever is using the workspace."""
        self._activity: Activity | None = None
        self.on_msg(self._receive)

    def close(self) -> None:
        """Remove the widget from the notebook, and stop its work."""
        self._cancel()
        super().close()

    def _replace(self, scene: Scene) -> None:
        """Show something else, at the program's wish and not the page's."""
        self._cancel()
        with self._turn:
            self._workspace.show(scene)
            self._workspace.shown.bookmark = None
            self._replacements += 1

    def _cancel(self) -> None:
        # A widget that failed to start is closed too.
        if activity := getattr(self, "_activity", None):
            activity.cancelled = True

    def _receive(self, _: object, content: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        match content["kind"]:
            case "request":
                request = content["id"], content["command"], bytes(buffers[0]), content["known"]
                threading.Thread(target=self._answer, args=request, daemon=True).start()
            case "progress":
                activity = self._activity
                self.send({"id": content["id"], "progress": activity and progress_of(activity)})
            case "cancel":
                self._cancel()
                self.send({"id": content["id"]})

    def _answer(self, id: str, command: str, body: bytes, known: int) -> None:
        """Carry out a request. The page waits for its reply, so it gets one whatever happens."""
        reply = Message({"error": "hashlife failed, and the kernel's log says how"})
        with self._turn:
            activity = self._activity = Activity()
            try:
                is_late = known < self._replacements and command == "frame"
                handler = _frame_without_step if is_late else REQUESTS[command]
                reply = answer(handler, self._workspace, body, activity, thread_warnings.recorded)
            finally:
                self._activity = None
                self.send({"id": id}, [reply.encode()])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget, and a picture for the readers of a saved notebook that has no kernel."""
        shown = super()._repr_mimebundle_(**options)
        if shown:
            with suppress(HashlifeError):
                shown[0]["image/png"] = notebook_png(self._workspace.shown.scene)
        return shown


def _frame_without_step(call: Call) -> Message | None:
    """The frame for a page that was running the last pattern, and must not step the new one."""
    call.request.fields.pop("count", None)
    return REQUESTS["frame"](call)
