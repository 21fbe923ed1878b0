"""Commands that bring a pattern in from a file's bytes, or give those bytes out.

Text from a user must never be taken for a path on this machine, as `hashlife.load` would take it.
"""

import re
from io import BytesIO
from typing import NamedTuple

from hashlife import library
from hashlife.ants import writing
from hashlife.formats import registry, saving
from hashlife.formats.document import Document
from hashlife.render.animation import DEFAULT_DELAY, FilmOptions, animate
from hashlife.render.framing import Framing
from hashlife.render.picture import Picture
from hashlife.render.themes import Theme
from hashlife.rules.parsing import check_runnable, parse_rule
from hashlife.rules.protocol import Rule
from hashlife.rules.tables import finding
from hashlife.support import files
from hashlife.support.errors import RuleError
from hashlife.viewer.job import Job
from hashlife.viewer.workspace import Workspace

_MAY_BE_A_NAME = re.compile(r"[^\n/!$]{1,100}")
_RULE_HEADING = re.compile(r"\s*@RULE[ \t]+([^\s#:]+)")
_LONGEST_STEM = 80
_TYPED = "<text>"
"""What messages call text that came from no file."""


class Export(NamedTuple):
    """A file for the user to save."""

    name: str
    data: bytes


def read_pattern(data: bytes, file_name: str | None) -> Document:
    """The pattern in a named file, or else in typed text, which may be a name from the library."""
    return _decoded(_text_of(data, file_name), file_name)


def open_pattern(workspace: Workspace, data: bytes, file_name: str | None, job: Job) -> None:
    """Replace the pattern. One that has no name takes that of its file.

    A rule file has no cells, so it becomes the rule of those that are there.
    """
    job.title = "Reading"
    text = _text_of(data, file_name)
    if heading := _RULE_HEADING.match(text):
        document = workspace.document
        board = document.configuration.rule.board
        with finding.near(text, None, file_name or _TYPED):
            rule = parse_rule(f"{heading[1]}{board or ''}")
        workspace.put(under_rule(document, rule))
        return
    configuration, notes = _decoded(text, file_name)
    if file_name and not notes.name:
        notes = notes._replace(name=file_name)
    workspace.put(Document(configuration, notes))


def under_rule(document: Document, rule: Rule) -> Document:
    """The pattern under another rule. If that lacks its states, the refusal says what to do."""
    check_runnable(rule)
    try:
        return document.under(rule)
    except RuleError as error:
        raise RuleError(f"{error}. Clear the pattern first") from None


def export_cells(workspace: Workspace, format: str, job: Job) -> Export:
    """The selection, or else all that is shown, as a pattern file."""
    job.title = "Writing"
    if workspace.shown is workspace.ants:
        data = writing.encode(workspace.colony, format)
    else:
        data = saving.encode(workspace.selected_document, format)
    return Export(_stem(workspace) + saving.WRITERS[format].extension, data)


def export_picture(workspace: Workspace, format: str, theme: Theme, job: Job) -> Export:
    """The selection, or else all that is shown, as a "png" or "svg" picture."""
    job.title = "Writing"
    picture = Picture(workspace.shown.scene, _framing(workspace), theme, grid=True)
    data = picture.png() if format == "png" else picture.svg().encode()
    return Export(f"{_stem(workspace)}.{format}", data)


def export_animation(
    workspace: Workspace, frames: int | None, step: int, theme: Theme, job: Job, *, follow: bool
) -> Export:
    """A GIF of what comes next. Without `frames`, it lasts one period of whatever repeats."""
    scene = workspace.shown.scene
    follow = follow and workspace.selected_box is None
    options = FilmOptions(_framing(workspace), theme, True, follow, DEFAULT_DELAY)
    film = animate(scene, frames, step, options, job.progress("Animating", scene.unit))
    return Export(f"{_stem(workspace)}.gif", film.gif())


def _text_of(data: bytes, file_name: str | None) -> str:
    return files.read_stream(BytesIO(data), file_name or _TYPED)


def _decoded(text: str, file_name: str | None) -> Document:
    if not file_name and _MAY_BE_A_NAME.fullmatch(text.strip()):
        text = library.text_of(text) or text
    return registry.decode(text, file_name or _TYPED, markings=True).document


def _framing(workspace: Workspace) -> Framing:
    return Framing.of(workspace.selected_box, None, None)


def _stem(workspace: Workspace) -> str:
    """A file name for what is shown, without its extension."""
    name = workspace.shown.scene.name or ""
    words = re.findall(r"\w+", name.lower())
    unnamed = "ant" if workspace.shown is workspace.ants else "pattern"
    return "-".join(words)[:_LONGEST_STEM] or unnamed
